"""A plot as pieces of a frame: data for the Bokeh figure, and the HTML around and over it."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import orjson

from app.render.markup import macro
from app.scene.axes import Axis
from app.scene.describe import describe
from app.scene.marks import Label, Line, Points, Shape
from app.scene.scene import Handle, Plot
from app.scene.styles import STYLES

SPAN = 4000
"""Data travel as whole numbers from 0 to SPAN across the frame: finer than any screen's pixels,
short in JSON, and as exact for timestamps or a log axis as for anything else."""
LAYERS = ("areas", "hatched", "lines", "points")


def parts(plot: Plot, *, small: bool, shares_x: bool) -> dict[str, str]:
    """The plot as separate pieces of text, so that only those that change are sent."""
    if small:
        return layers(plot) | {"axes": "null", "overlay": ""}
    return contents(plot) | {
        "axes": _axes(plot.x, plot.y, shares_x=shares_x),
        "legend": _legend(tuple((type(s).__name__, s.style, s.name) for s in plot.legend)),
        "description": describe(plot),
    }


def contents(plot: Plot) -> dict[str, str]:
    """The pieces that move within its axes."""
    return layers(plot) | {"overlay": _overlay(plot)}


def layers(plot: Plot) -> dict[str, str]:
    """Each is a list of marks: a style, the rows of x and of y, and a name."""
    found: dict[str, list[Any]] = {name: [] for name in LAYERS}
    for placed in plot.placed:
        xy = np.multiply((placed.u, placed.v), SPAN).round().astype(np.int32)
        found[_layer(placed.shape)].append((placed.shape.style, xy, placed.shape.name))
    return {
        name: orjson.dumps(marks, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        for name, marks in found.items()
    }


def _layer(shape: Shape) -> str:
    if isinstance(shape, Points | Line):
        return "points" if isinstance(shape, Points) else "lines"
    return "hatched" if STYLES[shape.style].hatch else "areas"


@lru_cache(maxsize=64)
def _axes(x: Axis, y: Axis, *, shares_x: bool) -> str:
    def ticks(axis: Axis) -> list[tuple[int, str]]:
        return [(round(float(axis.place(value)) * SPAN), text) for value, text in axis.ticks]

    axes = {name: {"label": a.brief_label, "ticks": ticks(a)} for name, a in (("x", x), ("y", y))}
    return orjson.dumps(axes | {"sharesX": shares_x}).decode()


@lru_cache(maxsize=256)
def _legend(entries: tuple[tuple[str, str, str], ...]) -> str:
    return str(macro("plots", "legend")(entries))


def _overlay(plot: Plot) -> str:
    """Labels and handles, which are HTML over the canvas."""
    items: list[Label | Handle] = [*plot.labels, *plot.handles]
    y = [item.y for item in items]
    up = np.where([item.in_frame for item in items], y, plot.y.place(y))
    places = (100 * np.clip([plot.x.place([item.x for item in items]), up], 0, 1)).round(2)
    split = len(plot.labels)
    labels = zip(plot.labels, *places[:, :split].tolist(), strict=True)
    parts = [str(macro("plots", "labels")(labels))]
    for h, left, bottom in zip(plot.handles, *places[:, split:].tolist(), strict=True):
        knob = _Knob(h.id, h.label, h.x, h.y, h.step, h.in_frame, h.look, h.style, bool(h.remove))
        width = round(100 * h.width / (plot.x.high - plot.x.low), 2)
        parts.append(_handle(knob, left, bottom, width))
    return "".join(parts)


class _Knob(NamedTuple):
    """What can be seen of a handle."""

    id: str
    label: str
    x: float
    y: float
    step: tuple[float, float]
    in_frame: bool
    look: str
    style: str
    removable: bool


@lru_cache(maxsize=4096)
def _handle(knob: _Knob, left: float, bottom: float, width: float) -> str:
    """A drag moves one handle of many."""
    return str(macro("plots", "handle")(knob, left, bottom, width))
