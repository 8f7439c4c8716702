"""Export a demo's state as a file: a picture, a CSV, a Python script or a preset."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from app.errors import InputError, quoted
from app.export import preset, script, spreadsheet
from app.kit.params.kinds import Scalar
from app.kit.scene.scene import Plot, Scene, Table
from app.state import links, scenes
from app.state.screens import Screen, Screens
from app.state.state import State
from app.state.uploads import Uploads

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURES = ("svg", "pdf", "png")
FORMATS = (*PICTURES, "csv", "py", "toml")


def checked_format(kind: str) -> str:
    if kind not in FORMATS:
        raise InputError(f"the formats are .{', .'.join(FORMATS)}; not {quoted('.' + kind)}")
    return kind


def state_as(kind: str, state: State, screens: Screens) -> bytes:
    """The view in one of `FORMATS`. A picture holds what `screens` would show."""
    if checked_format(kind) == "py":
        return script.write(state).encode()
    if kind == "toml":
        return preset.write(state).encode()
    if kind == "csv":
        return spreadsheet.plots(scenes.scene_of(state))
    from app.export import drawing  # matplotlib is slow to import

    return drawing.encode(figure(screens.screen(state), for_svg=kind == "svg"), kind)


def figure(screen: Screen, *, for_svg: bool = False) -> Figure:
    """The screen's picture as a matplotlib figure."""
    from app.export import drawing

    scene, heading = picture(screen)
    small = [thumbnail.plot for thumbnail in scene.thumbnails]
    rows: list[Sequence[Plot | Table]] = [*scene.rows, scene.tables, small]
    small_last = bool(scene.thumbnails and (scene.rows or scene.tables))
    return drawing.draw(rows, heading, small_last=small_last, for_svg=for_svg)


def picture(screen: Screen) -> tuple[Scene, list[str]]:
    """Return the scene to draw for `screen`, and the lines of the heading above it.

    A table is drawn only if it is among the parts that were chosen to be shown.
    """
    state, scene, only = screen.shown, screen.scene, screen.only
    if only is None or not screen.shows_numbers:
        scene = replace(scene, tables=())
    if not screen.shows_numbers:
        scene = replace(scene, readouts=()).with_plots(_without_numbers)
    if not (scene.plots or scene.tables):
        raise InputError("there is nothing to draw; name a plot or a table in only")
    demo, idle = state.demo, state.params.unused() | state.params.shown().keys()
    values = [
        f"{demo.called(name)} = {setting.spoken(state.values[name])}"
        for name in demo.controls(idle)
        if isinstance(setting := demo.settings[name], Scalar)
        and (name in demo.view.main if only is None else f"control:{name}" in only)
    ]
    readouts = [f"{r.display.label} {r.text}" for r in scene.readouts if not r.display.table]
    return scene, [demo.preset.title, ",  ".join(values), "  ·  ".join(readouts), *scene.remarks]


def _without_numbers(plot: Plot) -> Plot:
    return replace(plot, marks=[mark for mark in plot.marks if mark.style != "value"])


def link_as(kind: str, link: str, uploads: Uploads, screens: Screens) -> bytes:
    """`state_as`, with arguments that can be sent to another process."""
    return state_as(kind, links.read_strictly(link, uploads), screens)
