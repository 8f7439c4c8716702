"""Scenes as files."""

from typing import TYPE_CHECKING

from app.errors import InputError, quoted
from app.export import preset, script, spreadsheet
from app.kit.params.kinds import Scalar
from app.kit.scene.scene import Scene
from app.state import links, scenes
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


def state_as(kind: str, state: State) -> bytes:
    """The view in one of `FORMATS`."""
    if checked_format(kind) == "py":
        return script.write(state).encode()
    if kind == "toml":
        return preset.write(state).encode()
    if kind == "csv":
        return spreadsheet.plots(scenes.scene_of(state))
    from app.export import drawing  # matplotlib is slow to import

    return drawing.encode(figure(state, for_svg=kind == "svg"), kind)


def figure(state: State, *, for_svg: bool = False) -> Figure:
    from app.export import drawing

    scene = scenes.scene_of(state)
    rows = [*scene.rows, [thumbnail.plot for thumbnail in scene.thumbnails]]
    small_last = bool(scene.thumbnails)
    return drawing.draw(rows, heading(state, scene), small_last=small_last, for_svg=for_svg)


def heading(state: State, scene: Scene) -> list[str]:
    """The lines over a picture: its title, the main controls' values, and its readouts."""
    demo, idle = state.demo, state.params.unused() | state.params.shown().keys()
    values = [
        f"{demo.called(name)} = {setting.spoken(state.values[name])}"
        for name in demo.view.main
        if isinstance(setting := demo.settings[name], Scalar) and name not in idle
    ]
    readouts = [f"{r.display.label} {r.text}" for r in scene.readouts if not r.display.table]
    return [demo.preset.title, ",  ".join(values), "  ·  ".join(readouts), *scene.remarks]


def link_as(kind: str, link: str, uploads: Uploads) -> bytes:
    """`state_as`, with arguments that can be sent to another process."""
    return state_as(kind, links.read_strictly(link, uploads))
