"""The server's own websocket, which carries a session's text without Panel's messages around it."""

import asyncio
from contextlib import suppress

from tornado.websocket import WebSocketClosedError, WebSocketHandler

from app.hosts.panel.host import server_host
from app.hosts.panel.server.throttle import Throttle


class SessionSocket(WebSocketHandler):
    """One visitor's session. Tornado refuses a page from another origin."""

    def get_compression_options(self) -> dict[str, int]:
        return {"compression_level": 1, "mem_level": 6}

    def open(self, *_: str, **__: str) -> None:
        self._session, self._throttle = server_host().session(self._send), Throttle()
        self.set_nodelay(True)

    async def on_message(self, message: str | bytes) -> None:
        self._session.receive(message)
        # Tornado reads nothing more from this socket until this returns.
        await asyncio.sleep(self._throttle.pause())

    def on_close(self) -> None:
        self._session.close()

    def _send(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            sending = self.write_message(text)
            sending.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
