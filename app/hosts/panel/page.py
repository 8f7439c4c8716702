"""The page that a visitor gets: our Panel template, with its first frame already in it."""

from functools import cache, partial
from typing import Any

import orjson
import panel as pn
from markupsafe import Markup

from app.data.rows import MAX_BYTES, TOO_BIG
from app.hosts import assets
from app.hosts.panel.adapter import Channel
from app.render import plots
from app.render.markup import TEMPLATES
from app.scene.styles import PALETTES
from app.session.protocol import MAX_CHANGES, PIECE_BYTES
from app.session.renderer import ROOM
from app.state import catalogue
from presets import PresetError

pn.extension(theme="default")
try:
    catalogue.demos()
except PresetError as error:  # `panel serve` would swallow it, and go on serving blank pages
    raise SystemExit(f"prml-demos: {error}") from None


def serve_page(app: str) -> None:
    """Fill the current session's document with the app."""
    document = pn.state.curdoc
    assert document is not None, "serve_page needs a Panel session"
    request = getattr(document.session_context, "request", None)
    page = pn.Template(TEMPLATES.get_template("page.html"))
    page.add_panel("channel", Channel(app))
    page.add_variable("shared", shared_variables())
    page.add_variable("root", "../" if getattr(request, "path", "").endswith("/") else "")
    # Called only if HTML is asked for: a session that a websocket opens has no use for it.
    page.add_variable("first_frame", partial(_first_frame, app, getattr(request, "query", "")))
    page.servable(location=False)
    # The component draws nothing, and a session that a websocket opens would link these to a CDN.
    document.roots[0].update(stylesheets=[])
    document.config.update(
        reconnect_session=False, notify_connection_status=False, notifications=None
    )


@cache
def shared_variables() -> dict[str, Any]:
    """What the templates need that is the same for every visitor."""
    urls = assets.urls()
    settings = {
        "figure": plots.figure(),
        "limits": {
            "bytes": MAX_BYTES,
            "tooBig": TOO_BIG,
            "changes": MAX_CHANGES,
            "piece": PIECE_BYTES,
        },
        **{name: urls[name] for name in ("version", "bokeh", "panel")},
    }
    return {"urls": urls, "palettes": PALETTES, "settings": _script_json(settings)}


def _first_frame(app: str, query: str) -> Markup:
    return _script_json({"query": query, "frame": ROOM.frame(app, query)})


def _script_json(value: object) -> Markup:
    """JSON that cannot close the script element that holds it, or open a comment in it."""
    return Markup(orjson.dumps(value).decode().replace("<", "\\u003c"))
