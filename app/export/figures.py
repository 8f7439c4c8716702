"""Reproduce the chapter's figures and tables, each from the plots of a list of links."""

import importlib.util
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from importlib import metadata
from pathlib import Path

import numpy as np

import presets
from app.export import spreadsheet
from app.export.writing import write_file
from app.kit.scene.axes import Axis
from app.kit.scene.marks import Boxes
from app.kit.scene.scene import Plot, Table
from app.state import links, scenes
from core import Array

NEEDS_DIGITS = "Figure 1.1 needs scikit-learn: install the package with its [digits] extra"
_DIGITS_CREDIT = (
    "Optical Recognition of Handwritten Digits (E. Alpaydin and C. Kaynak; UCI Machine Learning "
    "Repository, CC BY 4.0), as shipped with scikit-learn."
)


@dataclass(frozen=True)
class Panel:
    """The plots or tables named in `take`, from the scene of `link`."""

    link: str
    take: list[str]

    def items(self) -> list[Plot | Table]:
        scene = scenes.scene_of(links.read_strictly(self.link)).with_plots(_without_cursor)
        named: dict[str, Plot | Table] = {table.name: table for table in scene.tables}
        named |= {plot.name: plot for plot in scene.plots}
        for small in scene.thumbnails:
            title = "; ".join(filter(None, [small.plot.title, small.caption]))
            named[small.plot.name] = replace(small.plot, title=title)
        return [named[name] for name in self.take]


def _without_cursor(plot: Plot) -> Plot:
    """Remove the mark of the current value, since the book's figures show no readouts."""
    return replace(plot, marks=[mark for mark in plot.marks if mark.style != "cursor"])


@dataclass(frozen=True)
class Figure:
    """One numbered figure or table of the book, and the panels that it is drawn from."""

    number: str
    title: str
    panels: list[Panel]
    """Empty for Figure 1.1, which has no view."""
    columns: int = 2
    note: str = ""

    @property
    def stem(self) -> str:
        return "fig" + self.number.replace(".", "_")

    @property
    def live(self) -> str:
        return self.panels[0].link if self.panels else ""

    def items(self) -> list[Plot | Table]:
        return [item for panel in self.panels for item in panel.items()] or [_digits()]

    def files(self, *kinds: str) -> list[bytes]:
        from app.export import drawing  # matplotlib is slow to import

        items = self.items()
        rows = [items[i : i + self.columns] for i in range(0, len(items), self.columns)]
        figure = drawing.draw(rows, [self.note] if self.note else [])
        # The layout comes from the first format written, so it is always the same one.
        svg = drawing.encode(figure, "svg")
        return [svg if kind == "svg" else drawing.encode(figure, kind) for kind in kinds]


@cache
def _listing() -> dict[str, list[Figure]]:
    return {
        kind: [
            Figure(**entry | {"panels": [Panel(**panel) for panel in entry["panels"]]})
            for entry in entries
        ]
        for kind, entries in tomllib.loads(presets.FIGURES.read_text(encoding="utf-8")).items()
    }


def figures() -> list[Figure]:
    """Return the figures in the book's order, with Figure 1.1 if scikit-learn is installed."""
    if not importlib.util.find_spec("sklearn"):
        return _listing()["figure"]
    return [Figure("1.1", "Handwritten digits", [], note=_DIGITS_CREDIT), *_listing()["figure"]]


def write_all(folder: Path, progress: Callable[[str], None]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    wanted = figures()
    if wanted[0].panels:
        progress(NEEDS_DIGITS)
    for done, figure in enumerate(wanted, 1):
        for kind, content in zip(("svg", "pdf"), figure.files("svg", "pdf"), strict=True):
            write_file(folder / f"{figure.stem}.{kind}", content)
        progress(f"[{done}/{len(wanted)}] Figure {figure.number}: {figure.title}")
    for entry in _listing()["table"]:
        (table,) = entry.items()
        assert isinstance(table, Table)
        write_file(folder / f"table{entry.number.replace('.', '_')}.csv", spreadsheet.table(table))
        progress(f"Table {entry.number}: {entry.title}")


def digit_images() -> Array:
    """Return one image of each digit, as an array of shape (10, 8, 8).

    They are read from scikit-learn's data file, as importing it would double a server's start-up
    time.
    """
    file = metadata.distribution("scikit-learn").locate_file("sklearn/datasets/data/digits.csv.gz")
    return np.loadtxt(str(file), delimiter=",", max_rows=10)[:, :-1].reshape(10, 8, 8)


def _digits() -> Plot:
    images = np.pad(digit_images(), ((0, 0), (1, 1), (1, 1)))
    sheet = np.block([list(images[:5]), list(images[5:])])
    marks = []
    for level in range(1, 17):
        y, x = np.nonzero(sheet == level)
        marks.append(Boxes(left=x, right=x + 1, bottom=y, top=y + 1, style=f"grey{level}"))
    return Plot("digits", x=Axis("", 0, 50, marked=()), y=Axis("", 22, -2, marked=()), marks=marks)
