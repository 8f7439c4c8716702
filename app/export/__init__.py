"""Scenes as files."""

from app.data.choice import Uploads
from app.errors import InputError, quoted
from app.export import preset, script, spreadsheet
from app.scene.scene import Scene
from app.state import links, scenes
from app.state.state import State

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
    scene = scenes.scene_of(state)
    if kind == "csv":
        return spreadsheet.plots(scene)
    from app.export import drawing  # matplotlib is slow to import

    rows = [*scene.rows, [thumbnail.plot for thumbnail in scene.thumbnails]]
    figure = drawing.draw(
        rows, heading(state, scene), small_last=bool(scene.thumbnails), for_svg=kind == "svg"
    )
    return drawing.encode(figure, kind)


def heading(state: State, scene: Scene) -> list[str]:
    """The lines over a picture."""
    readouts = [f"{r.display.label} {r.text}" for r in scene.readouts if not r.display.table]
    return [state.entry.preset.title, "  ·  ".join(readouts), *scene.remarks]


def link_as(kind: str, link: str, uploads: Uploads) -> bytes:
    """`state_as`, with arguments that can be sent to another process."""
    return state_as(kind, links.read_strictly(link, uploads))
