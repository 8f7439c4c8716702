"""The index page: every preset and every figure as a card with its picture."""

import numpy as np

from app.export.figures import figures
from app.hosts.shell import shared_variables
from app.render.markup import TEMPLATES, macro
from app.scene.marks import Line, Points
from app.scene.placing import Placed
from app.scene.scene import Plot, Table
from app.scene.styles import STYLES
from app.state import catalogue, scenes
from app.state.entry import Entry
from app.state.state import State
from app.views.view import APPS

_WIDTH, _HEIGHT, _GAP = 300, 170, 10


def page() -> str:
    sections: dict[str, list[tuple[Entry, str]]] = {name: [] for name in APPS.values()}
    sections |= {"From this course": [], "More from the chapter": []}
    for entry in catalogue.entries():
        ours = APPS[entry.app] if entry.preset.number else "More from the chapter"
        plot = scenes.draw(State.of(entry, {}, {})).plots[0]
        sections[ours if entry.built_in else "From this course"].append(
            (entry, _picture([plot], 1))
        )
    gallery = [(figure, _picture(figure.items(), figure.columns)) for figure in figures()]
    template = TEMPLATES.get_template("index.html")
    return template.render(shared=shared_variables(), sections=sections, figures=gallery)


def _picture(items: list[Plot | Table], columns: int) -> str:
    if isinstance(items[0], Table):
        return macro("plots", "table_picture")(items[0])
    columns = min(columns, len(items))
    width, height = (
        (_WIDTH + _GAP) / columns - _GAP,
        (_HEIGHT + _GAP) / (len(items) // columns) - _GAP,
    )
    panels = [
        (
            (i % columns * (width + _GAP), i // columns * (height + _GAP)),
            [(type(p.shape).__name__, p.shape.style, _path(p, width, height)) for p in plot.placed],
        )
        for i, plot in enumerate(items)
        if isinstance(plot, Plot)
    ]
    return macro("plots", "picture")(panels, width, height)


def _path(placed: Placed, width: float, height: float) -> str:
    rows = np.stack([placed.u * width, (1 - placed.v) * height], axis=-1).round(1).tolist()
    if isinstance(placed.shape, Points):
        r = round(STYLES[placed.shape.style].size / 2.8, 1)
        return "".join(f"M{x} {y}m{-r} 0a{r} {r} 0 1 0 0-.01z" for x, y in rows[0])
    close = "" if isinstance(placed.shape, Line) else "z"
    return "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in row) + close for row in rows)
