"""Plots for the browser: one Bokeh figure serves them all, and a scene sets its data and ticks."""

from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
import orjson
from bokeh.embed import json_item
from bokeh.models import (
    ColumnDataSource,
    FixedTicker,
    Grid,
    LinearAxis,
    MultiLine,
    Patches,
    Range1d,
    Scatter,
)
from bokeh.models import Plot as BokehPlot

from app.render.markup import macro
from app.scene.axes import Axis
from app.scene.describe import describe
from app.scene.marks import Label, Line, Points, Shape
from app.scene.scene import Handle, Plot
from app.scene.styles import STYLES

SPAN = 4000
"""Data travel as whole numbers from 0 to SPAN across the frame: finer than any screen's pixels,
short in JSON, and as exact for timestamps or a log axis as for anything else."""

_STROKE = {"line_color": "colour", "line_width": "width", "line_alpha": "opacity"}
_AREA = {"xs": "x", "ys": "y", "fill_color": "colour", "fill_alpha": "fill"} | _STROKE
_GLYPHS: dict[str, tuple[Any, dict[str, str]]] = {
    "areas": (Patches, _AREA | {"line_dash": "dash"}),
    "hatched": (Patches, _AREA | {"hatch_pattern": "hatch", "hatch_color": "colour"}),
    "lines": (MultiLine, _STROKE | {"xs": "x", "ys": "y", "line_dash": "dash"}),
    "points": (
        Scatter,
        _STROKE
        | {"x": "x", "y": "y", "fill_color": "inside", "fill_alpha": "solid"}
        | {"marker": "marker", "size": "size"},
    ),
}


@cache
def figure() -> dict[str, Any]:
    """The figure, serialised once for all visitors, with what the browser needs to fill it."""
    plot = BokehPlot(
        x_range=Range1d(start=0, end=SPAN),
        y_range=Range1d(start=0, end=SPAN),
        sizing_mode="stretch_both",
        toolbar_location=None,
        title=None,
        outline_line_color=None,
        background_fill_color=None,
        border_fill_color=None,
        context_menu=None,
    )
    for name, side in (("x", "below"), ("y", "left")):
        axis = LinearAxis(
            name=name,
            level="overlay",  # a canvas of their own, which new data does not repaint
            major_tick_line_color=None,
            major_tick_out=2,
            axis_label_standoff=3,
            axis_label_text_font="Inter",
            axis_label_text_font_style="normal",
            major_label_text_font="Inter",
        )
        axis.update(ticker=FixedTicker(ticks=[]))
        plot.add_layout(axis, side)  # type: ignore[arg-type]
    plot.add_layout(Grid(name="grid", dimension=1, ticker=axis.ticker, level="image"))
    for name, (glyph, fields) in _GLYPHS.items():
        source = ColumnDataSource({column: [] for column in fields.values()}, name=name)
        extra = {"hatch_alpha": 0.22, "hatch_scale": 14} if name == "hatched" else {}
        plot.add_glyph(
            source,
            glyph(**{key: {"field": f} for key, f in fields.items()}, line_join="round", **extra),
        )
    styles = {
        name: style._asdict()
        | {"inside": style.colour if style.fill else "paper", "solid": style.fill or 1}
        | {"opacity": style.opacity if style.width else 0}
        for name, style in STYLES.items()
    }
    return {"item": json_item(plot), "styles": styles, "layers": list(_GLYPHS)}


def parts(plot: Plot, *, small: bool, x_label: bool) -> dict[str, str]:
    """The plot as separate pieces of text, so that only those that change are sent."""
    layers: dict[str, list[Any]] = {name: [] for name in _GLYPHS}
    for placed in plot.placed:
        xy = np.multiply((placed.u, placed.v), SPAN).round().astype(np.int32)
        layers[_layer(placed.shape)].append((placed.shape.style, xy))
    pieces = {
        k: orjson.dumps(v, option=orjson.OPT_SERIALIZE_NUMPY).decode() for k, v in layers.items()
    }
    if small:
        return pieces | {"axes": "null", "overlay": ""}
    return pieces | {
        "axes": _axes(plot.x if x_label else replace(plot.x, label=""), plot.y),
        "overlay": _overlay(plot),
        "legend": _legend(tuple((type(s).__name__, s.style, s.name) for s in plot.legend)),
        "description": describe(plot),
    }


def _layer(shape: Shape) -> str:
    if isinstance(shape, Points | Line):
        return "points" if isinstance(shape, Points) else "lines"
    return "hatched" if STYLES[shape.style].hatch else "areas"


@lru_cache(maxsize=64)
def _axes(x: Axis, y: Axis) -> str:
    def ticks(axis: Axis) -> list[tuple[int, str]]:
        return [(round(float(axis.place(value)) * SPAN), text) for value, text in axis.ticks]

    axes = {name: {"label": a.label, "ticks": ticks(a)} for name, a in (("x", x), ("y", y))}
    return orjson.dumps(axes).decode()


@lru_cache(maxsize=256)
def _legend(entries: tuple[tuple[str, str, str], ...]) -> str:
    return str(macro("plots", "legend")(entries))


def _overlay(plot: Plot) -> str:
    """Labels and handles, which are HTML over the canvas."""
    items: list[Label | Handle] = [*plot.labels, *plot.handles]
    left = (100 * plot.x.place([item.x for item in items]).clip(0, 1)).round(2).tolist()
    bottom = (100 * plot.y.place([item.y for item in items]).clip(0, 1)).round(2).tolist()
    placed = list(zip(items, left, bottom, strict=True))
    split = len(plot.labels)
    return str(macro("plots", "overlay")(plot, placed[:split], placed[split:]))
