"""The Panel component that joins the page's controls to Python."""

import asyncio
import time
from functools import partial
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.events import Event
from panel.custom import JSComponent

from app.session.protocol import BURST, MESSAGES_A_SECOND
from app.session.session import Visitor


class Channel(JSComponent):
    """Component messages skip the 50 ms for which Panel holds back a widget's change."""

    _esm = Path(__file__).parents[2] / "client" / "component.js"

    def __init__(self, app: str) -> None:
        super().__init__(margin=0)  # type: ignore[no-untyped-call]
        self._visitor = Visitor(app, self._send_msg)
        self._connection: Any = None
        self._allowance, self._counted = float(BURST), time.monotonic()

    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        """Without Panel's count of busy events, which costs more than most scenes do."""
        context: Any = doc.session_context
        connections = list(context.session._subscribed_connections)
        if self._connection is None:
            self._connection = connections[0]
            # A reply is several small writes, and Nagle's algorithm would hold the last for 40 ms.
            self._connection._socket.set_nodelay(True)
        if connections == [self._connection]:
            self._process_event(event)
            return
        # A link with `bokeh-session-id` would let browsers share a session, and so an upload.
        # Cut off, each opens one of its own.
        for connection in connections:
            connection._socket.close()

    def _handle_msg(self, data: Any) -> None:
        now = time.monotonic()
        self._allowance = (
            min(BURST, self._allowance + (now - self._counted) * MESSAGES_A_SECOND) - 1
        )
        self._counted = now
        if self._allowance < 0:
            # While this holds the session's lock, Bokeh reads nothing more from its socket.
            pn.state.execute(
                partial(asyncio.sleep, -self._allowance / MESSAGES_A_SECOND), schedule=True
            )
        self._visitor.receive(data)
