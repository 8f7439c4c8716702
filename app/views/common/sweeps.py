"""Plots against a parameter, which a press or a drag anywhere on them sets."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import core
from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.marks import Label, Line, Mark, Points, horizontal, vertical
from app.scene.scene import Handle, Plot
from app.views.fitting.shared.training import Training

ORDERS = np.arange(core.MAX_ORDER + 1)
ORDER_AXIS = Axis("order M", -0.5, core.MAX_ORDER + 0.5, tuple(range(0, 16, 3)))
_RMS_AXIS = Axis("RMS error", -0.03, 1.3, (0, 0.3, 0.6, 0.9, 1.2))


class Cursor(NamedTuple):
    """The parameter along the x axis, where it stands, and how far an arrow key moves it."""

    name: str
    at: float
    step: float


def series(style: str, x: ArrayLike, y: ArrayLike, name: str) -> list[Mark]:
    """A line through markers."""
    return [Line(style, x, y, name), Points(style, x, y)]


def sweep_plot(
    name: str, x: Axis, y: Axis, marks: Sequence[Mark], cursor: Cursor | None, *, size: float = 1
) -> Plot:
    if cursor is None:
        return Plot(name, x, y, marks, size=size)

    def move(value: float, _: float) -> Values:
        return {cursor.name: value}

    knob = Handle(x.label, cursor.at, y.value(0.95), move, (cursor.step, 0))
    marks = [vertical("cursor", cursor.at, y.low, y.high), *marks]
    return Plot(name, x, y, marks, [knob], drag=move, size=size)


def error_plot(
    p: Training, x: Axis, marks: Sequence[Mark], cursor: Cursor | None, *, size: float = 1
) -> Plot:
    """Errors against a parameter, over the floor that the noise sets."""
    if p.own:
        return sweep_plot("errors", x, p.own.error_axis, marks, cursor, size=size)
    floor: list[Mark] = [
        horizontal("guide", p.noise, x),
        Label("guide", x.low, p.noise, "noise σ", "below"),
    ]
    return sweep_plot("errors", x, _RMS_AXIS, [*floor, *marks], cursor, size=size)


def held_out_name(p: Training) -> str:
    return "cross-validation" if p.own else "test"
