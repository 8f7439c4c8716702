"""The page that a visitor gets: our Panel template, with its first frame already in it."""

from functools import cache, partial

import panel as pn
from markupsafe import Markup
from panel.io.state import set_curdoc

from app.hosts import assets
from app.hosts.panel import adapter
from app.hosts.panel.host import host
from app.hosts.shell import shared_variables, shell
from app.render.markup import TEMPLATES
from app.session.protocol import Request
from app.state import catalogue
from presets import PresetError


@cache
def prepare() -> None:
    """Set this process up to serve the pages."""
    with set_curdoc(None):
        pn.extension(theme="default")  # or Panel would act on a `theme` in the link
    adapter.offer_client()
    try:
        catalogue.entries()
    except PresetError as error:  # `panel serve` would swallow it, and go on serving blank pages
        raise SystemExit(f"prml-demos: {error}") from None


def serve_page(app: str) -> None:
    """Fill the current session's document with the app."""
    prepare()
    document = pn.state.curdoc
    assert document is not None, "serve_page needs a Panel session"
    path, query = adapter.raw_address(document)
    page = pn.Template(TEMPLATES.get_template("panel.html"))
    page.add_panel("channel", adapter.Channel(host().session))
    page.add_variable("shared", shared_variables())
    page.add_variable("panel_scripts", [assets.versioned(name) for name in adapter.scripts()])
    page.add_variable("base_url", "../" if path.endswith("/") else "")
    # Called only if HTML is asked for: a session that a websocket opens has no use for it.
    page.add_variable("shell", partial(_shell, app, query))
    page.servable(location=False)
    # The component draws nothing, and a session that a websocket opens would link these to a CDN.
    document.roots[0].update(stylesheets=[])
    document.config.update(
        reconnect_session=False, notify_connection_status=False, notifications=None
    )


def _shell(app: str, query: str) -> Markup:
    return shell(query, host().renderer.frame(Request(f"{app}?{query}")))
