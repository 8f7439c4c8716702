"""Every use that Python makes of Panel's and Bokeh's private or undocumented names.

docs/architecture.md lists them.
"""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from bokeh.document import Document
from bokeh.embed.bundle import extension_dirs
from bokeh.events import Event
from bokeh.settings import settings
from panel.custom import JSComponent
from panel.io.resources import DIST_DIR

from app.hosts import assets
from app.session.session import Session
from app.session.throttle import Throttle


class Channel(JSComponent):
    """Carries a session's messages, which skip the 50 ms that Panel holds a widget's change for."""

    _esm = assets.CLIENT / "component.js"

    def __init__(self, open_session: Callable[[Callable[[str], None]], Session]) -> None:
        super().__init__(margin=0)  # type: ignore[no-untyped-call]
        self._session, self._throttle = open_session(self._send_msg), Throttle()
        self._connection: Any = None

    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        """Without Panel's count of busy events, which costs more than most scenes do."""
        context: Any = doc.session_context
        connections = list(context.session._subscribed_connections)
        if self._connection is None:
            self._connection = connections[0]
            # A reply is several small writes, and Nagle's algorithm would hold the last for 40 ms.
            self._connection._socket.set_nodelay(True)
        if connections == [self._connection]:
            if pause := self._throttle.pause():
                # While this holds the session's lock, Bokeh reads nothing more from its socket.
                doc.add_next_tick_callback(partial(asyncio.sleep, pause))  # type: ignore[arg-type]
            self._process_event(event)
            return
        # A link with `bokeh-session-id` would let browsers share a session, and so an upload.
        # Cut off, each opens one of its own.
        for connection in connections:
            connection._socket.close()

    def _handle_msg(self, data: Any) -> None:
        self._session.receive(data)


def offer_client() -> None:
    """Any Bokeh server offers these folders, so plain `panel serve` needs no option for ours."""
    extension_dirs.update(assets.folders())


@cache
def scripts() -> dict[str, Path]:
    """What Panel's component needs beyond Bokeh's main script, in order, by address."""
    bokeh = [settings.bokehjs_path() / "js" / f"bokeh-{n}.min.js" for n in ("widgets", "tables")]
    shims = next(DIST_DIR.glob("bundled/reactiveesm/es-module-shims*/dist/*.min.js"))
    return {f"static/js/{path.name}": path for path in bokeh} | {
        f"static/extensions/panel/{path.relative_to(DIST_DIR).as_posix()}": path
        for path in (shims, DIST_DIR / "panel.min.js")
    }


def raw_address(document: Document) -> tuple[str, str]:
    """The path and the query that the page was asked for by; empty for a websocket's session."""
    request = getattr(document.session_context, "request", None)
    return getattr(request, "path", ""), getattr(request, "query", "")
