"""A frame: everything on the page for one state, as named pieces of text.

The browser puts each piece in the element whose `data-slot` has its name.
"""

import math
from functools import lru_cache
from itertools import pairwise

from app.render import controls, plots
from app.render.markup import macro
from app.scene.scene import Scene, Table
from app.state import catalogue, steps
from app.state.catalogue import Demo
from app.state.state import State
from app.views.view import APPS

Frame = dict[str, str]


def render(state: State, scene: Scene) -> Frame:
    demo, values = state.demo, state.values
    modes = [name for name in ("present", "embed") if values[name]]
    modes += ["guessing"] * (not values["readouts"])
    frame = _constant(demo, tuple(modes), bool(values["pin"])) | controls.parts(state, scene)
    frame |= {
        "query": state.query,
        "guide": _guide(demo, values["step"], steps.revealed(state)) if steps.steps(state) else "",
        "readouts": macro("scene", "readouts")(scene.readouts, values["readouts"]),
        "plots": macro("scene", "plots")(scene.rows),
        "thumbnails": macro("scene", "thumbnails")(scene),
        "remarks": macro("scene", "remarks")(scene.remarks or [_hint(scene)], bool(scene.remarks)),
        "equations": _equations(tuple((e.title, e.tag, e.tex) for e in scene.equations)),
        "tables": "".join(_table(table, scene) for table in scene.tables if table.on_page),
    }
    for i, equation in enumerate(scene.equations):
        frame[f"numbers:{i}"] = macro("scene", "text")(equation.numbers)
    large = len(scene.plots) - len(scene.thumbnails)
    # A plot directly over another with the same x axis shares its label.
    upper = [a[0] for a, b in pairwise(scene.rows) if len(a) == len(b) == 1 and a[0].x == b[0].x]
    for i, plot in enumerate(scene.plots):
        for name, text in plots.parts(plot, small=i >= large, x_label=plot not in upper).items():
            frame[f"{name}:{i}"] = text
    return {name: str(text) for name, text in frame.items()}


def notices(problems: list[str]) -> str:
    return str(macro("scene", "notices")(problems)) if problems else ""


@lru_cache(maxsize=256)
def _constant(demo: Demo, modes: tuple[str, ...], pinned: bool) -> Frame:
    return {
        "title": f"{demo.preset.title} · PRML chapter 1",
        "modes": " ".join(modes),
        "apps": macro("chrome", "apps")(APPS, demo.app, modes),
        "actions": macro("chrome", "actions")(modes, pinned),
        "menu": macro("chrome", "menu")(catalogue.demos(demo.app), demo),
        "heading": macro("chrome", "heading")(demo),
        "text": macro("scene", "text")(demo.preset.text),
    }


@lru_cache(maxsize=256)
def _guide(demo: Demo, step: int, revealed: bool) -> str:
    return macro("chrome", "guide")(demo.preset.steps, step, revealed, steps.following(demo))


@lru_cache(maxsize=64)
def _equations(equations: tuple[tuple[str, str, str], ...]) -> str:
    return macro("scene", "equations")(equations)


def _table(table: Table, scene: Scene) -> str:
    def cell(column: list[float], row: int) -> tuple[str, int]:
        if row >= len(column):
            return "", 0
        size = math.log10(1 + 10 * abs(column[row])) / 7.3 if table.bars else 0
        return table.text(column[row]), round(100 * min(size, 1))

    columns = [list(column) for column in table.columns.values()]
    cells = [[cell(column, row) for column in columns] for row in range(len(table.rows))]
    readout = next((r for r in scene.readouts if r.meter.table == table.name), None)
    return macro("scene", "table")(table, cells, readout)


def _hint(scene: Scene) -> str:
    hints = []
    if any(handle.remove for plot in scene.plots for handle in plot.handles):
        hints.append("Drag a point, click to add one, double-click to delete.")
    if any(not handle.remove for plot in scene.plots for handle in plot.handles):
        hints.append("Drag a handle, or use the arrow keys on it.")
    return " ".join(hints)
