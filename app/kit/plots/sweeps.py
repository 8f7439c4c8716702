"""Plots against a parameter, which a press or a drag anywhere on them sets."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from numpy.typing import ArrayLike

from app.kit.scene.axes import Axis
from app.kit.scene.marks import Line, Mark, Points, vertical
from app.kit.scene.scene import Plot
from app.kit.setters import handle_for


@dataclass(frozen=True)
class Cursor:
    """The parameter along the x axis, where it stands, and how far an arrow key moves it."""

    name: str
    _: KW_ONLY
    at: float
    step: float


def series(x: ArrayLike, y: ArrayLike, *, style: str, name: str) -> list[Mark]:
    """A line through markers."""
    return [Line(x, y, style=style, name=name), Points(x, y, style=style)]


def sweep_plot(
    name: str,
    *,
    x: Axis,
    y: Axis,
    marks: Sequence[Mark],
    cursor: Cursor | None,
    tab: str = "",
    size: float = 1,
) -> Plot:
    if cursor is None:
        return Plot(name, x=x, y=y, marks=marks, tab=tab, size=size)
    knob = handle_for(
        cursor.name, label=x.label, x=cursor.at, y=0.95, step=cursor.step, in_frame=True
    )
    marks = [vertical(cursor.at, style="cursor"), *marks]
    return Plot(name, x=x, y=y, marks=marks, handles=[knob], drag=knob.move, tab=tab, size=size)
