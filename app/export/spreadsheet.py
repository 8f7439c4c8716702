"""Write plots and tables as CSV, at full precision."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from app.kit.scene.marks import Area, Line, Points, Shape
from app.kit.scene.scene import Scene, Table


def plots(scene: Scene) -> bytes:
    """Return a CSV row for each point of each named mark. `piece` numbers the lines of one mark."""
    rows: list[Sequence[object]] = [("plot", "series", "piece", "x", "y", "x_axis", "y_axis")]
    for plot in scene.plots:
        axes = [as_text(axis.fitted_as or axis.label) for axis in (plot.x, plot.y)]
        for shape in (part for mark in plot.legend for part in _parts(plot.marks, mark.name)):
            for piece, (xs, ys) in enumerate(zip(*shape.vertices(), strict=True), 1):
                if shape.in_frame:
                    ys = np.vectorize(plot.y.value, otypes=[float])(ys)
                defined = ~np.isnan(ys)
                pairs = zip(xs[defined].tolist(), ys[defined].tolist(), strict=True)
                rows += [(plot.name, as_text(shape.name), piece, x, y, *axes) for x, y in pairs]
    return as_csv(rows)


def table(source: Table) -> bytes:
    return as_csv(
        [[source.corner, *source.columns], *zip_longest(source.rows, *source.columns.values())]
    )


def _parts(marks: Iterable[object], name: str) -> Iterator[Shape]:
    """Yield the shapes with this name, with all their points, and an area as its two edges."""
    for mark in marks:
        if not isinstance(mark, Shape) or mark.name != name:
            continue
        if isinstance(mark, Area):
            yield Line(mark.x, mark.lower, style=mark.style, name=f"{name}, lower edge")
            yield Line(mark.x, mark.upper, style=mark.style, name=f"{name}, upper edge")
        else:
            yield replace(mark, drawn=None) if isinstance(mark, Points) else mark


def as_text(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would otherwise run as a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig")  # Excel needs the mark to read π and λ
