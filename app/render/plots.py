"""A plot as pieces of a frame: data for the Bokeh figure, and the HTML around and over it."""

from functools import lru_cache
from typing import Any

import numpy as np
import orjson

from app.kit.scene.axes import Axis, digits_wide
from app.kit.scene.describe import describe
from app.kit.scene.formatting import number
from app.kit.scene.marks import Label, Line, Points, Shape
from app.kit.scene.scene import Handle, Plot
from app.kit.scene.styles import STYLES
from app.render.markup import macro

SPAN = 4000
"""Data travel as whole numbers from 0 to SPAN across the frame: finer than any screen's pixels,
short in JSON, and as exact for timestamps or a log axis as for anything else."""
LAYERS = ("areas", "hatched", "lines", "points")


def parts(plot: Plot, *, small: bool, shares_x: bool) -> dict[str, str]:
    """The plot as separate pieces of text, so that only those that change are sent."""
    if small:
        return layers(plot) | {"overlay": ""}
    return layers(plot) | {
        "overlay": _overlay(plot),
        "axes": _axes(plot.name, plot.x, plot.y, square=plot.square, shares_x=shares_x),
        "legend": _legend(tuple((type(s).__name__, s.style, s.name) for s in plot.legend)),
        "description": describe(plot),
    }


def moving(plot: Plot) -> dict[str, str]:
    """Return the pieces of a plot that can visibly change during a drag.

    The handles of points are invisible, so they alone do not need the overlay to be sent.
    """
    if plot.labels or any(handle.look != "point" for handle in plot.handles):
        return layers(plot) | {"overlay": _overlay(plot)}
    return layers(plot)


def layers(plot: Plot) -> dict[str, str]:
    """Return the JSON of each of the plot's layers.

    A layer is a list of marks, and a mark is a style, the rows of x and of y, and a name.
    """
    found: dict[str, list[Any]] = {name: [] for name in LAYERS}
    for placed in plot.placed:
        xy = np.rint(np.array((placed.u, placed.v)) * SPAN).astype(np.int32, order="C")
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
def _axes(name: str, x: Axis, y: Axis, *, square: bool, shares_x: bool) -> str:
    """Render a plot's axes as HTML.

    If Bokeh drew them, it would lay out its whole figure again for each new tick or label.
    """

    def ticks(axis: Axis) -> list[tuple[float, str, float]]:
        places = (100 * axis.place([value for value, _ in axis.ticks])).round(2).tolist()
        every = zip(places, (text for _, text in axis.ticks), axis.tick_room, strict=True)
        return [tick for tick in every if 0 <= tick[0] <= 100]

    across, up = ((axis.brief_label, ticks(axis)) for axis in (x, y))
    digits = max((digits_wide(text) for _, text in y.ticks), default=0)
    return str(macro("plots", "axes")(name, *across, *up, digits, square, shares_x))


@lru_cache(maxsize=256)
def _legend(entries: tuple[tuple[str, str, str], ...]) -> str:
    return str(macro("plots", "legend")(entries))


def _overlay(plot: Plot) -> str:
    """Labels and handles, which are HTML over the canvas."""
    items: list[Label | Handle] = [*plot.labels, *plot.handles]
    if not items:
        return ""
    x, y, in_frame = np.array([(item.x, item.y, item.in_frame) for item in items]).T
    places = np.array([plot.x.place(x), np.where(in_frame, y, plot.y.place(y))])
    places = (100 * places.clip(0, 1)).round(2)
    split = len(plot.labels)
    labels = zip(plot.labels, *places[:, :split].tolist(), strict=True)
    parts = [str(macro("plots", "labels")(labels))]
    for h, left, bottom in zip(plot.handles, *places[:, split:].tolist(), strict=True):
        at = number(h.x, places=2) + ("" if h.in_frame else f", {number(h.y, places=2)}")
        width = round(100 * h.width / (plot.x.high - plot.x.low), 2)
        blank = _handle(h.id, h.label, h.look, h.style, *map(bool, (*h.step, h.remove)))
        parts.append(blank.format(at=at, left=left, bottom=bottom, width=width))
    return "".join(parts)


@lru_cache(maxsize=1024)
def _handle(id: str, label: str, *look: str | bool) -> str:
    """Return a handle's HTML as a format string, with fields for its position.

    Cached, because a plot may have 200 handles that differ only in position.
    """
    id, label = (text.replace("{", "{{").replace("}", "}}") for text in (id, label))
    return str(macro("plots", "handle")(id, label, *look))
