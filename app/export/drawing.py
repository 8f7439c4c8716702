"""Draw plots and tables with matplotlib, for the SVG, PDF and PNG exports."""

import io
import warnings
from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import zip_longest
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text

from app.export.fonts import font_families, wrapped
from app.kit.scene.marks import Label, Line, Points
from app.kit.scene.placing import Placed
from app.kit.scene.scene import Plot, Table
from app.kit.scene.styles import PALETTES, STYLES

_COLOURS = PALETTES["light"]
_POINTS_PER_PIXEL = 0.6
_MARKERS = {"circle": "o", "square": "s", "diamond": "d", "triangle": "^", "inverted_triangle": "v"}
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, 1), "below": (0, -1)}
_SETTINGS: Any = {
    "font.size": 8.5,
    "axes.titlesize": 9.5,
    "hatch.linewidth": 0.4,
    "text.parse_math": False,  # a column named $x$ stays text
    "svg.fonttype": "none",
    "svg.hashsalt": "prml-demos",
}
_LEGEND: dict[str, Any] = {
    "frameon": False,
    "fontsize": 7.5,
    "columnspacing": 1,
    "borderaxespad": 0,
}
_NO_FONT = "No font here has all the letters of these names. The SVG export keeps them."
_LETTERS_AN_INCH, _SHORTEST_LINE = 12, 30
_NO_DATES = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def draw(
    rows: Sequence[Sequence[Plot | Table]],
    heading: Sequence[str] = (),
    *,
    small_last: bool = False,
    for_svg: bool = False,
) -> Figure:
    """Draw rows of plots under a heading. With `small_last`, the last row is of thumbnails.

    With `for_svg`, the heading does not warn of missing letters, since an SVG file holds text as
    text and needs no font on this computer.
    """
    rows = [row for row in rows if row]
    columns = max(map(len, rows[: len(rows) - small_last]))
    heights = [3.3 if len(rows) == 1 + small_last and columns == 1 else 2.6] * len(rows)
    if small_last or len(rows[-1]) > 2 or isinstance(rows[-1][0], Table):
        heights[-1] = 1.9
    width = 7.0 if columns > 1 or len(heading) > 1 else 4.8
    axes_shown = [axis for row in rows for p in row if isinstance(p, Plot) for axis in (p.x, p.y)]
    families, lacks_letters = font_families([*heading, *(axis.label for axis in axes_shown)])
    if lacks_letters and not for_svg:
        heading = [*heading, _NO_FONT]
    lines = [line for text in heading for line in wrapped(text, round(15 * width))]
    with _style({"font.family": families}):
        figure = Figure((width, sum(heights) + 0.17 * len(lines)), layout="constrained")
        if lines:
            figure.suptitle("\n".join(lines), fontsize=8.5, linespacing=1.5)
        bands = figure.subfigures(len(rows), squeeze=False, height_ratios=heights)[:, 0]
        shared: dict[str, Artist] = {}
        for band, row in zip(bands, rows, strict=True):
            for axes, item in zip(band.subplots(1, len(row), squeeze=False)[0], row, strict=True):
                if isinstance(item, Table):
                    _table(axes, item)
                elif item.title:  # small multiples have the same marks, and so one legend
                    shared = _plot(axes, item, small=small_last and row is rows[-1])
                elif named := _plot(axes, item):
                    ncols = 2 if len(row) > 1 else 3 if len(named) in (5, 6) else 4
                    above = {"loc": "lower center", "bbox_to_anchor": (0.5, 1), "ncols": ncols}
                    axes.legend(named.values(), named, **above | _LEGEND)
        if len(shared) > 1 and not small_last:
            figure.legend(shared.values(), shared, loc="outside lower center", ncols=4, **_LEGEND)
    return figure


def encode(figure: Figure, kind: str) -> bytes:
    """Return the figure as an "svg", "pdf" or "png" file, with the same bytes on every run."""
    buffer = io.BytesIO()
    with _style({"pdf.fonttype": _pdf_font_type(figure)}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(buffer, format=kind, dpi=200, metadata=_NO_DATES[kind])
    figure.set_layout_engine("none")  # another format reuses this layout
    return buffer.getvalue()


def _style(more: dict[str, Any]) -> AbstractContextManager[None]:
    """Apply matplotlib's defaults and then ours, so that a user's matplotlibrc changes nothing."""
    return matplotlib.style.context(["default", _SETTINGS | more])


def _pdf_font_type(figure: Figure) -> int:
    """Choose TrueType (42), or Type 3 if an installed font is used, which may not be TrueType."""
    return 3 if any(len(text.get_fontfamily()) > 1 for text in figure.findobj(Text)) else 42


def _plot(axes: Axes, plot: Plot, *, small: bool = False) -> dict[str, Artist]:
    """Draw `plot`, and return the artists of its named marks."""
    artists = {placed.shape.name: _shape(axes, placed) for placed in plot.placed}
    for label in plot.labels:
        _label(axes, plot, label)
    axes.set(xlim=(0, 1), ylim=(0, 1), title=plot.title)
    for axis, ours, spine, pixels in (
        (axes.xaxis, plot.x, "bottom", axes.bbox.width),
        (axes.yaxis, plot.y, "left", axes.bbox.height),
    ):
        room = round(pixels / axes.figure.dpi * _LETTERS_AN_INCH)
        # A thumbnail has no room for a long name, and the plot above it gives the name.
        if not (small and len(wrapped(ours.label, room)) > 1):
            axis.set_label_text("\n".join(wrapped(ours.label, max(room, _SHORTEST_LINE))))
        ticks = ours.ticks_within(room) if axis is axes.xaxis else ours.ticks
        axis.set_ticks(ours.place([at for at, _ in ticks]), [text for _, text in ticks])
        axes.spines[spine].set_visible(bool(ours.ticks))
    axes.spines[["top", "right"]].set_visible(False)
    if plot.square:
        axes.set_aspect(1)
    elif not (plot.x.ticks or plot.y.ticks):  # a picture, whose squares must stay square
        axes.set_aspect(abs((plot.y.high - plot.y.low) / (plot.x.high - plot.x.low)))
    artists.pop("", None)
    return artists


def _shape(axes: Axes, placed: Placed) -> Artist:
    style = STYLES[placed.shape.style]
    colour, width = _COLOURS[style.colour], style.width * _POINTS_PER_PIXEL
    stroke = to_rgba(colour, style.opacity)
    if isinstance(placed.shape, Points):
        inside = (placed.v[0] >= 0) & (placed.v[0] <= 1)
        (markers,) = axes.plot(
            placed.u[0, inside],
            placed.v[0, inside],
            linestyle="none",
            marker=_MARKERS.get(style.marker, style.marker),
            markersize=style.size * _POINTS_PER_PIXEL * 0.9,
            markeredgewidth=width,
            markeredgecolor=stroke,
            markerfacecolor=to_rgba(colour, style.fill) if style.fill else _COLOURS["paper"],
            zorder=3,
        )
        return markers
    pieces = list(np.stack([placed.u, placed.v], axis=-1))
    dash: Any = (0, [length / style.width for length in style.dash]) if style.dash else "solid"
    look: dict[str, Any] = {"linewidths": width, "linestyles": [dash], "edgecolors": [stroke]}
    if isinstance(placed.shape, Line):
        return axes.add_collection(LineCollection(pieces, zorder=2, **look), autolim=False)
    if style.hatch:
        look |= {"hatch": style.hatch * 4, "edgecolors": [to_rgba(colour, 0.45)]}
    area = PolyCollection(pieces, facecolors=[to_rgba(colour, style.fill)], **look)
    return axes.add_collection(area, autolim=False)


def _label(axes: Axes, plot: Plot, label: Label) -> None:
    u, v = (min(max(place, 0), 1) for place in plot.place(label))
    dx, dy = _SIDES[label.side]
    dx = 1 if u < 0.08 else -1 if u > 0.92 else dx
    backing = 0.7 if label.style == "thin" else 0
    axes.annotate(
        label.text,
        (u, v),
        (3 * dx, 3 * dy),
        textcoords="offset points",
        ha=("center", "left", "right")[dx],
        va=("center", "bottom", "top")[dy],
        color=_COLOURS[STYLES[label.style].colour],
        fontsize=8,
        bbox={"facecolor": "white", "alpha": backing, "pad": 1, "lw": 0},
        in_layout=False,
    )


def _table(axes: Axes, table: Table) -> None:
    columns = (map(table.text, column) for column in table.columns.values())
    rows = zip_longest(table.rows, *columns, fillvalue="")
    cells = [[table.corner, *table.columns], *map(list, rows)]
    axes.axis("off")
    axes.table(cells, loc="center", cellLoc="center").scale(1, 2)
