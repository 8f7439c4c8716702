"""Every use that Python makes of Panel's and Bokeh's private or undocumented names.

docs/architecture.md lists them.
"""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from panel.config import panel_extension
from panel.io.state import set_curdoc
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from app.hosts import assets
from app.session.session import Session
from app.session.throttle import Throttle

OpenSession = Callable[[Callable[[str], None]], Session]
_ANOTHER_DOCUMENT = Document()


def offer_client() -> None:
    """Any Bokeh server offers these folders, so plain `panel serve` needs no option for ours."""
    extension_dirs.update(assets.folders())


def is_extension_loaded() -> bool:
    """Whether `pn.extension` has been called in this process."""
    return panel_extension._loaded


def in_turn() -> AbstractContextManager[None]:
    """Have Panel leave what is sent to Bokeh, which writes it once the document is free.

    For its current document Panel would write at once, or queue the message if the socket is in
    use. That queue can strand whatever joins it next, such as a stock widget's new value.
    """
    return set_curdoc(_ANOTHER_DOCUMENT)


def raw_address(document: Document) -> tuple[str, str]:
    """The path and the query that the page was asked for by; empty for a websocket's session."""
    request = getattr(document.session_context, "request", None)
    return getattr(request, "path", ""), getattr(request, "query", "")


def await_client(document: Document, open_session: OpenSession) -> None:
    """Give a session to each websocket of `document` whose browser asks for one.

    Bokeh has checked the socket's origin and token by then. From there on it carries our messages
    bare: wrapped as patches to the document, each would cost more than its scene does.
    """

    def asked(_: object) -> None:
        context: Any = document.session_context
        _take_over(context.session._current_patch_connection._socket, open_session)

    document.on_message("prml", asked)


def _take_over(socket: Any, open_session: OpenSession) -> None:
    def send(text: str) -> None:
        with suppress(WebSocketClosedError):
            sending = WebSocketHandler.write_message(socket, text)
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())

    session, throttle, close_document = open_session(send), Throttle(), socket.on_close

    async def on_message(data: object) -> None:
        session.receive(data)
        # Tornado reads nothing more from this socket until this returns.
        await asyncio.sleep(throttle.pause())

    def on_close() -> None:
        session.close()
        close_document()

    socket.on_message, socket.on_close = on_message, on_close
    socket.set_nodelay(True)
