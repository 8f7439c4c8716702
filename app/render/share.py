"""The Share dialog: a link that the room can open, its QR code, and snippets to paste."""

import os
import re
import shlex
from dataclasses import asdict
from html import escape
from urllib.parse import parse_qsl, urlencode

from markupsafe import Markup

from app.render.markup import macro
from app.state import links, parts, scenes
from app.state.screens import Screens
from app.state.sharing import fits_in_a_link, shareable
from app.state.state import State

PASTED = "Pasted cells"
"""The name that stands for a file's when data are pasted."""
_FULL_HEIGHT = 640
# These go as entities, which every Markdown reads. Each has its own list of backslash escapes.
_MARKDOWN_SIGNS = re.compile(r"[\\`*_{}\[\]<>&$~^|@#]")


def dialog(
    state: State, *, page: str, reachable: bool, with_data: bool, ticked: list[str] | None = None
) -> str:
    """Render the Share dialog for `state`.

    `page` is the app's address without a query, and `reachable` is whether others can open it.

    What goes into notes must outlast the lecture, so it points at PRML_PUBLIC_URL if that is set.
    `ticked` has the keys of the parts to show, once the person has chosen any.
    """
    site = os.environ.get("PRML_PUBLIC_URL")
    lasting = f"{site.rstrip('/')}/{state.demo.app}/" if site else page
    if site and not reachable:
        page, reachable = lasting, True
    small = fits_in_a_link(state)
    shared = shareable(state, with_data=with_data).updated({"present": False, "embed": False})
    scene = scenes.draw(shared.picture)
    known = parts.parts_of(shared, scene)
    if ticked is not None:
        shared = shared.updated({"only": parts.names_of(ticked, known) or parts.EVERYTHING})
    usual = parts.main_parts(shared, scene) if ticked is None else frozenset()
    keys = Screens().only(shared, scene) or usual
    embed = shared.updated({"embed": True, "only": parts.names_of(keys, known) or parts.EVERYTHING})
    height = _height(keys, shared) if keys else _FULL_HEIGHT
    link, title = f"{page}?{shared.query}", state.demo.preset.title
    in_notes = f"{lasting}?{shared.query}"
    embedded = f"{lasting}?{embed.query}"
    markdown_title = _MARKDOWN_SIGNS.sub(lambda sign: f"&#{ord(sign[0])};", title)
    snippets = {
        "Link": link,
        "Markdown": f"> **[▶ Demo]({in_notes})** {markdown_title}",
        "HTML": f'<p class="demo"><a href="{escape(in_notes)}">▶ Demo</a> {escape(title)}</p>',
        "Iframe": f'<iframe src="{escape(embedded)}" title="{escape(title)}" '
        f'width="100%" height="{height}" loading="lazy" style="border:0"></iframe>',
    }
    code = qr_code(link) if reachable else None
    boxes = [(key, label, key in keys) for key, label in known.items()]
    preview = {"link": f"{state.demo.app}/?{embed.query}", "height": height}
    return macro("dialogs", "share")(
        snippets, code, reachable, state.private, small, with_data, boxes, preview
    )


def _height(keys: frozenset[str], state: State) -> int:
    """The pixels that an embed of these parts needs, in a column from a phone's width up."""
    plots = sum(key.startswith("plot:") for key in keys)
    controls = [state.demo.settings.get(key[8:]) for key in keys if key.startswith("control:")]
    has_grid = any(getattr(setting, "grid", None) for setting in controls)
    is_beside = has_grid or any(key.startswith(("table:", "equations")) for key in keys)
    extras = {"thumbnails": 110, "text": 110, "steps": 170}
    picture = (0, 300, 400, 400, 560)[min(plots, 4)] + 150 * is_beside
    return 130 + picture + 44 * (len(controls) - has_grid) + sum(extras.get(key, 0) for key in keys)


def export_command(state: State, *, output: str) -> str:
    """A dialog with the command that writes this view to the file `output`."""
    state = state.updated({"present": False, "embed": False, "carry": ""})
    given = {} if state.demo.built_in else {"presets": state.demo.preset.file.name}
    if state.own and state.own.origin == PASTED and fits_in_a_link(state):
        state = shareable(state, with_data=True)
    query = state.query
    if tag := state.values.get("upload"):
        sheet, pinned = state.uploads[tag], links.pinned(state)
        given |= {"data": sheet.origin} | asdict(sheet.choices)
        if pinned and pinned.values.get("upload") == tag:
            state = state.updated({"pin": _on_data_file(pinned)})
        query = _on_data_file(state)
    link = f"{state.demo.app}?{query}"
    options = "".join(f" --{name}={shlex.quote(text)}" for name, text in given.items() if text)
    files = [given[name] for name in ("presets", "data") if name in given]
    # A link is percent-encoded, so double quotes hold it in every shell, Windows' too.
    command = f'prml-demos export "{link}"{options} -o {output}'
    return str(macro("dialogs", "command")(command, files, given.get("data") == PASTED and tag))


def _on_data_file(state: State) -> str:
    """Return the state's query for use with the command line's `--data` option.

    That option tags its upload "file". It does not know which columns were chosen in the preview,
    so the query names them.
    """
    assert state.own
    x, t = map(str, state.own.columns)
    pairs = dict(parse_qsl(state.query)) | {"upload": "file", "x_column": x, "t_column": t}
    return urlencode(pairs, safe=",")


def qr_code(link: str) -> Markup | None:
    if len(link) > 1200:  # denser codes cannot be read from a seat
        return None
    import segno  # its own imports would slow the site's start

    code = segno.make_qr(link, error="l", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
