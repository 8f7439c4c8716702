"""Wrap all of our Python's uses of private or undocumented names in Panel and Bokeh.

docs/architecture.md lists them.
"""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from bokeh.application import Application
from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from panel.config import panel_extension
from panel.io.application import build_single_handler_application
from panel.io.resources import LOCAL_DIST
from panel.io.server import get_static_routes
from panel.io.state import set_curdoc

from app.hosts import assets

_ANOTHER_DOCUMENT = Document()


def offer_client() -> None:
    """Have any Bokeh server offer our scripts and styles, so `panel serve` needs no option."""
    extension_dirs.update(assets.folders())


def is_extension_loaded() -> bool:
    """Whether `pn.extension` has been called in this process."""
    return panel_extension._loaded


def outside_the_session() -> AbstractContextManager[None]:
    """Within this, Panel's settings apply to the whole process."""
    return set_curdoc(None)


def sending_in_order() -> AbstractContextManager[None]:
    """Within this, Panel leaves messages to Bokeh, which writes them once the document is free.

    For its current document Panel would write at once, or queue the message if the socket is in
    use. That queue can strand whatever joins it next, such as a stock widget's new value.
    """
    return set_curdoc(_ANOTHER_DOCUMENT)


def use_local_styles(document: Document) -> None:
    """Have widgets take their styles from this server, even if another worker sent the page."""
    document.template_variables["dist_url"] = LOCAL_DIST


def raw_address(document: Document) -> tuple[str, str]:
    """The path and the query that the page was asked for by; empty for a websocket's session."""
    request = getattr(document.session_context, "request", None)
    return getattr(request, "path", ""), getattr(request, "query", "")


def script_application(script: Path) -> Application:
    """The application that `panel serve` makes of a script."""
    return build_single_handler_application(script)


def component_routes() -> list[Any]:
    """The routes by which `panel serve` offers the files of custom components."""
    return list(get_static_routes({}))  # type: ignore[no-untyped-call]
