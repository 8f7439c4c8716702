"""A frame: everything on the page for one state, as named pieces of text.

The browser puts each piece in the element whose `data-slot` has its name.
"""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from app.render import controls, plots
from app.render.markup import macro
from app.scene import holding
from app.scene.scene import Scene, Table
from app.state import catalogue, scenes, steps
from app.state.entry import BOOK_URL, Entry
from app.state.scenes import Draw
from app.state.state import State
from app.views.view import APPS

Frame = dict[str, str]
_MOST_NOTICES = 5


def render(state: State, *, draw: Draw = scenes.draw, hold: str = "") -> Frame:
    """With `hold`, the axes stay at the `limits` of an earlier frame."""
    scene = scenes.scene_of(state, draw=draw)
    fitted = holding.limits(scene)
    if hold:
        scene = holding.held(scene, hold)
    limits = holding.limits(scene) if hold else fitted
    frame = _frame(state, scene, steps.card(state, draw=draw))
    return frame | {"limits": limits, "held": "" if limits == fitted else "yes"}


def without_picture(state: State) -> Frame:
    """The controls alone, for a view that has failed."""
    return _frame(state, Scene(rows=[]), None) | {"limits": "", "held": ""}


def notices(problems: Sequence[str], *, discarded: Sequence[str] = (), undo: str = "") -> str:
    if not (problems or discarded):
        return ""
    lost = " and ".join(dict.fromkeys(discarded))
    return str(macro("scene", "notices")(list(dict.fromkeys(problems))[:_MOST_NOTICES], lost, undo))


def _frame(state: State, scene: Scene, card: steps.Card | None) -> Frame:
    modes = [name for name in ("present", "embed") if state.values[name]]
    if not state.shows_numbers:
        modes.append("guessing")
    heading = [r for r in scene.readouts if not (r.display.table or r.display.aside)]
    aside = [r for r in scene.readouts if r.display.aside]
    frame = _chrome(state.entry, tuple(modes), pinned=bool(state.values["pin"])) | {
        "link": state.link,
        "base": state.base,
        "guide": _guide(card) if card else "",
        "readouts": macro("scene", "readouts")(heading, state.shows_numbers),
        "aside": macro("scene", "readouts")(aside, state.shows_numbers) if aside else "",
        "plots": macro("scene", "plots")(scene.rows),
        "thumbnails": macro("scene", "thumbnails")(scene),
        "remarks": macro("scene", "remarks")(scene.remarks, _hint(scene)),
        "equations": _equations(tuple((e.title, e.tag, e.tex) for e in scene.equations)),
        "tables": "".join(_table(table, scene) for table in scene.tables if table.on_page),
    }
    frame |= controls.parts(state, scene)
    for i, equation in enumerate(scene.equations):
        frame[f"numbers:{i}"] = macro("scene", "text")(equation.numbers)
    large = len(scene.plots) - len(scene.thumbnails)
    # A plot directly over another with the same x axis shares its label.
    upper = [a[0] for a, b in pairwise(scene.rows) if len(a) == len(b) == 1 and a[0].x == b[0].x]
    for i, plot in enumerate(scene.plots):
        for name, text in plots.parts(plot, small=i >= large, x_label=plot not in upper).items():
            frame[f"{name}:{i}"] = text
    return {name: str(text) for name, text in frame.items()}


@lru_cache(maxsize=256)
def _chrome(entry: Entry, modes: tuple[str, ...], *, pinned: bool) -> Frame:
    return {
        "title": f"{entry.preset.title} · PRML chapter 1",
        "modes": " ".join(modes),
        "apps": macro("chrome", "apps")(APPS, entry.app),
        "actions": macro("chrome", "actions")(modes, pinned),
        "menu": macro("chrome", "menu")(catalogue.entries(entry.app), entry),
        "heading": macro("chrome", "heading")(entry, BOOK_URL, modes),
        "text": macro("scene", "text")(entry.preset.text),
    }


@lru_cache(maxsize=256)
def _guide(card: steps.Card) -> str:
    return macro("chrome", "guide")(card)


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
    readout = next((r for r in scene.readouts if r.display.table == table.name), None)
    return macro("scene", "table")(table, cells, readout)


def _hint(scene: Scene) -> str:
    handles = [handle for plot in scene.plots for handle in plot.handles]
    hints = []
    if any(handle.remove for handle in handles):
        hints.append("Drag a point, click to add one, double-click to delete.")
    if any(not handle.remove for handle in handles):
        hints.append("Drag a handle, or use the arrow keys on it.")
    return " ".join(hints)
