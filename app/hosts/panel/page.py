"""The page that a visitor gets: our Panel template, with its first frame already in it."""

from functools import cache

import panel as pn
from panel.io.state import set_curdoc

from app.errors import InputError
from app.hosts.panel import adapter, sockets
from app.hosts.panel.host import host
from app.hosts.shell import shared_variables, shell
from app.render.markup import TEMPLATES
from app.session.protocol import Request
from app.state import screen
from presets import PresetError


@cache
def prepare() -> None:
    """Set this process up to serve the pages."""
    with set_curdoc(None):
        pn.extension(theme="default")  # or Panel would act on a `theme` in the link
    adapter.offer_client()
    sockets.raise_limit()
    try:
        screen.check_course()
        host()
    except (
        InputError,
        PresetError,
    ) as error:  # `panel serve` would swallow it, and go on serving blank pages
        raise SystemExit(f"prml-demos: {error}") from None


def serve_page(app: str) -> None:
    """Fill the current session's document with the app."""
    prepare()
    document = pn.state.curdoc
    assert document is not None, "serve_page needs a Panel session"
    path, query = adapter.raw_address(document)
    page = pn.Template(TEMPLATES.get_template("panel.html"))
    page.add_variable("shared", shared_variables())
    page.add_variable("app_name", app)
    page.add_variable("base_url", "../" if path.endswith("/") else "")
    # Called only if HTML is asked for: a session that a websocket opens has no use for it.
    first_frame = cache(lambda: host().renderer.frame(Request(f"{app}?{query}")))
    page.add_variable("shell", lambda: shell(query, first_frame()))
    page.add_variable("modes", lambda: first_frame()["modes"])
    page.servable(location=False)
    adapter.await_client(document, host().session)
