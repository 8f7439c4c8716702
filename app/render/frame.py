"""A frame: everything on the page for one state, as named pieces of text.

The browser puts each piece in the element whose `data-slot` has its name.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise

from app.render import controls, plots
from app.render.markup import macro
from app.render.play import play_button
from app.render.prose import prose
from app.scene import holding
from app.scene.scene import Plot, Scene, Table
from app.state import catalogue, scenes, screen, steps
from app.state.card import Card, card
from app.state.entry import BOOK_URL, Entry
from app.state.following import signature
from app.state.pooling import PLOT as ANSWERS
from app.state.pooling import Pool
from app.state.question import Question
from app.state.scenes import Draw
from app.state.state import State
from app.views.view import APPS

Frame = dict[str, str]
_MOST_NOTICES = 5


def render(state: State, *, draw: Draw = scenes.draw, hold: str = "", pool: Pool = ()) -> Frame:
    """With `hold`, the axes stay at the `limits` of an earlier frame."""
    scene = screen.on_screen(state, draw=draw, pool=pool)
    fitted = holding.limits(scene)
    if hold:
        scene = holding.held(scene, hold)
    limits = holding.limits(scene) if hold else fitted
    frame = _frame(state, scene, card(state, draw=draw)) | _answering(state, draw)
    return frame | {"limits": limits, "held": "" if limits == fitted else "yes"}


def brief(state: State, plot: str, *, draw: Draw = scenes.draw, hold: str = "") -> Frame:
    """What must keep up with a drag on `plot`: the large plots and the readouts.

    The browser lays it over the frame before, and asks for a whole one when the hand rests.
    """
    scene = holding.held(screen.dragged(state, plot, draw=draw), hold)
    parts = {"link": state.link, "base": state.base, "brief": plot} | _readouts(state, scene)
    for each in scene.large_plots:
        parts |= {f"{name}:{each.name}": text for name, text in plots.moving(each).items()}
    return parts


def without_picture(state: State) -> Frame:
    """The controls alone, for a view that has failed."""
    return _frame(state, Scene(rows=[]), None) | {"limits": "", "held": ""}


def notices(problems: Sequence[str], *, discarded: Sequence[str] = (), undo: str = "") -> str:
    if not (problems or discarded):
        return ""
    lost = " and ".join(dict.fromkeys(discarded))
    return str(macro("scene", "notices")(list(dict.fromkeys(problems))[:_MOST_NOTICES], lost, undo))


def _frame(state: State, scene: Scene, guide: Card | None) -> Frame:
    modes = [name for name in ("present", "embed") if state.values[name]]
    if not state.shows_numbers:
        modes.append("guessing")
    is_asking = screen.is_holding_back(state)
    flags = {
        "quizzed": steps.way_of_asking(state),
        "asking": is_asking,
        "leading": state.values["lead"],
        "polling": is_asking and state.is_polling,
    }
    modes += [mode for mode, holds in flags.items() if holds]
    tables = [table for table in scene.tables if table.on_page]
    if any(table.presented for table in tables):
        modes.append("tabled")
    frame = _chrome(state.entry, state.text, tuple(modes), pinned=bool(state.values["pin"])) | {
        "link": state.link,
        "base": state.base,
        "focus": f"{_focus(scene, guide)} {state.entry.key} {state.values['step']}",
        "guide": _guide(guide, markdown=state.entry.preset.markdown) if guide else "",
        "plots": _plots(scene),
        "thumbnails": macro("scene", "thumbnails")(scene.thumbnails),
        "tabs": _tabs(_tabs_of(scene, tables)),
        "remarks": _remarks(tuple(scene.remarks), _hints(scene)),
        "equations": _equations(tuple((e.title, e.tag, e.tex) for e in scene.equations)),
        "tables": "".join(_table(table, scene) for table in tables),
    }
    frame |= _readouts(state, scene) | controls.parts(
        state, scene, hidden=screen.hidden_controls(state)
    )
    for i, equation in enumerate(scene.equations):
        frame[f"numbers:{i}"] = macro("scene", "text")(equation.numbers)
    large = len(scene.large_plots)
    # A plot directly over another with the same x axis shares its label.
    upper = [a[0] for a, b in pairwise(scene.rows) if len(a) == len(b) == 1 and a[0].x == b[0].x]
    for i, plot in enumerate(scene.plots):
        for name, text in plots.parts(plot, small=i >= large, shares_x=plot in upper).items():
            frame[f"{name}:{plot.name}"] = text
    return {name: str(text) for name, text in frame.items()}


def _answering(state: State, draw: Draw) -> Frame:
    """What the client must know of a question and a class, all of which it treats as names."""
    question, values = Question.of(state, draw), state.values
    found = dict.fromkeys(("question", "draft", "done", "poll", "round", "own_query"), "")
    if question and screen.takes_answers(state):
        found |= {"question": f"{question.id} {values['poll']}", "draft": question.draft}
    if question and values["answer"] and question.accepts(values["guess"]):
        found["done"] = question.id
    if question and state.is_polling:
        found["poll"] = f"{question.id} {values['poll']}"
        if found["question"]:
            found |= {"round": question.round, "own_query": question.draft_query}
    return found | {
        "scene": signature(state) if values["class"] else "",
        "leads": "yes" if values["lead"] else "",
        "pooled": "yes" if values["lead"] and steps.shows_results(state) else "",
    }


def _focus(scene: Scene, guide: Card | None) -> str:
    if any(plot.name == ANSWERS for plot in scene.plots):
        return ANSWERS
    return guide.plot if guide else ""


def _readouts(state: State, scene: Scene) -> Frame:
    heading = [r for r in scene.readouts if not (r.display.table or r.display.aside)]
    aside = [r for r in scene.readouts if r.display.aside]
    return {
        name: str(macro("scene", "readouts")(readouts, state.shows_numbers)) if readouts else ""
        for name, readouts in (("readouts", heading), ("aside", aside))
    }


@lru_cache(maxsize=256)
def _chrome(entry: Entry, words: str, modes: tuple[str, ...], *, pinned: bool) -> Frame:
    # The text tells what there is to see, which is what a question asks.
    text = "" if "asking" in modes else prose(words, markdown=entry.preset.markdown)
    return {
        "title": f"{entry.preset.title} · PRML chapter 1",
        "modes": " ".join(modes),
        "apps": macro("chrome", "apps")(APPS, entry.app),
        "actions": macro("chrome", "actions")(modes, pinned),
        "menu": macro("chrome", "menu")(catalogue.entries(entry.app), entry),
        "contents": macro("chrome", "contents")(catalogue.sections(), entry),
        "heading": macro("chrome", "heading")(entry, BOOK_URL, modes),
        "about": macro("chrome", "about")(entry, BOOK_URL, text),
        "text": text,
        "play": "" if "asking" in modes else play_button(entry),
    }


@lru_cache(maxsize=256)
def _guide(guide: Card, *, markdown: bool) -> str:
    return macro("guide", "guide")(guide, partial(prose, markdown=markdown))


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


def _gesture(plot: Plot) -> str:
    return next((name for name in ("sketch", "drag", "click") if getattr(plot, name)), "")


def _plots(scene: Scene) -> str:
    rows = tuple(tuple((p.name, p.size, _gesture(p)) for p in row) for row in scene.rows)
    one_each = [len(row) for row in scene.rows] == [1, 1]
    return _rows(rows, apart=one_each and scene.rows[0][0].x != scene.rows[1][0].x)


@lru_cache(maxsize=64)
def _rows(rows: tuple[tuple[tuple[str, float, str], ...], ...], *, apart: bool) -> str:
    return macro("scene", "plots")(rows, apart)


def _tabs_of(scene: Scene, tables: Sequence[Table]) -> tuple[tuple[str, str], ...]:
    """What a phone shows one at a time, by name, with the words of its button."""
    tabs = [(plot.name, plot.tab or plot.y.label) for plot in scene.large_plots]
    if scene.thumbnails:
        tabs.append(("thumbnails", scene.thumbnails_tab))
    if tables:
        tabs.append(("tables", tables[0].tab or tables[0].title))
    return tuple(tabs)


@lru_cache(maxsize=64)
def _tabs(tabs: tuple[tuple[str, str], ...]) -> str:
    return macro("scene", "tabs")(tabs)


def _hints(scene: Scene) -> tuple[tuple[str, str], ...]:
    """For each plot, what can be done on it: "points", "handles", or its own words."""

    def hint(plot: Plot) -> str:
        if any(handle.remove for handle in plot.handles):
            return "points"
        return plot.hint or ("handles" if plot.handles else "")

    return tuple((plot.name, hint(plot)) for plot in scene.large_plots)


@lru_cache(maxsize=256)
def _remarks(remarks: tuple[str, ...], hints: tuple[tuple[str, str], ...]) -> str:
    return macro("scene", "remarks")(remarks, hints)
