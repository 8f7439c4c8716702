"""The Share dialog: a link that the room can open, its QR code, and snippets to paste."""

import os
import re
import shlex
from html import escape

import segno
from markupsafe import Markup

from app.render.markup import macro
from app.state.sharing import fits_in_a_link, shareable
from app.state.state import State


def dialog(state: State, *, page: str, reachable: bool, with_data: bool) -> str:
    """`page` is the app's address, without a query; `reachable`, whether others can open it.

    What goes into notes must outlast the lecture, so it points at PRML_PUBLIC_URL if that is set.
    """
    site = os.environ.get("PRML_PUBLIC_URL")
    lasting = f"{site.rstrip('/')}/{state.entry.app}" if site else page
    if site and not reachable:
        page, reachable = lasting, True
    small = fits_in_a_link(state)
    shared = shareable(state, with_data=with_data).updated({"present": False, "embed": False})
    link, title = f"{page}?{shared.query}", state.entry.preset.title
    in_notes = f"{lasting}?{shared.query}"
    embedded = f"{lasting}?{shared.updated({'embed': True}).query}"
    markdown_title = re.sub(
        r"([^\w\s.,:])", lambda m: f"\\{m[1]}" if m[1].isascii() else m[1], title
    )
    snippets = {
        "Link": link,
        "Markdown": f"> **[▶ Demo]({in_notes})** {markdown_title}",
        "HTML": f'<p class="demo"><a href="{escape(in_notes)}">▶ Demo</a> {escape(title)}</p>',
        "Iframe": f'<iframe src="{escape(embedded)}" title="{escape(title)}" '
        'width="100%" height="640" loading="lazy" style="border:0"></iframe>',
    }
    code = _qr_code(link) if reachable else None
    return str(
        macro("dialogs", "share")(snippets, code, reachable, state.private, small, with_data)
    )


def export_command(state: State, *, output: str) -> str:
    """A dialog with the command that writes this view to the file `output`."""
    link, files = state.updated({"present": False, "embed": False}).link, {}
    if not state.entry.built_in:
        files["--presets"] = state.entry.preset.file.name
    if state.private and state.own:
        files["--data"] = state.own.origin
    options = "".join(f" {option}={shlex.quote(name)}" for option, name in files.items())
    # A link is percent-encoded, so double quotes hold it in every shell, Windows' too.
    command = f'prml-demos export "{link}"{options} -o {output}'
    return str(macro("dialogs", "command")(command, list(files.values())))


def _qr_code(link: str) -> Markup | None:
    if len(link) > 1200:  # denser codes cannot be read from a seat
        return None
    code = segno.make_qr(link, error="l", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))
