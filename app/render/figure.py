"""The one Bokeh figure that serves every plot. A frame sets its data; its axes are HTML."""

from dataclasses import asdict
from functools import cache
from typing import Any

from bokeh.embed import json_item
from bokeh.models import (
    ColumnDataSource,
    MultiLine,
    Patches,
    Range1d,
    Scatter,
)
from bokeh.models import Plot as BokehPlot

from app.kit.scene.styles import STYLES
from app.render.plots import LAYERS, SPAN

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
        min_border=2,  # Bokeh never quite clears the outermost pixels of its canvas
        context_menu=None,
    )
    for name, (glyph, fields) in _GLYPHS.items():
        source = ColumnDataSource({column: [] for column in fields.values()}, name=name)
        extra = {"hatch_alpha": 0.22, "hatch_scale": 14} if name == "hatched" else {}
        plot.add_glyph(
            source,
            glyph(**{key: {"field": f} for key, f in fields.items()}, line_join="round", **extra),
        )
    styles = {
        name: asdict(style)
        | {"inside": style.colour if style.fill else "paper", "solid": style.fill or 1}
        | {"opacity": style.opacity if style.width else 0}
        for name, style in STYLES.items()
    }
    return {"item": json_item(plot), "styles": styles, "layers": LAYERS, "span": SPAN}
