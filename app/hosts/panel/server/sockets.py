"""Keep a process within the sockets that its system allows, however many browsers arrive."""

import socket
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

from tornado.httpserver import HTTPServer
from tornado.httputil import HTTPHeaders, HTTPServerRequest
from tornado.ioloop import IOLoop
from tornado.iostream import IOStream
from tornado.web import OutputTransform

IDLE_SECONDS = 5
"""An idle connection is closed after this long, as a browser would keep up to six of them open."""
_WANTED = 10_240
_WINDOWS_SELECT = 512
_FOR_FILES = 32


def raise_limit() -> int:
    """Ask for as many open files as the system will give, and return how many that is."""
    if sys.platform == "win32":
        return _WINDOWS_SELECT
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED if hard == resource.RLIM_INFINITY else min(_WANTED, hard)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    soft = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
    return _WANTED if soft == resource.RLIM_INFINITY else soft


class Admission:
    """A limit on open connections, which accepts new ones only while the process has room.

    The others wait in the system's own queue, or go to another worker.
    """

    def __init__(self, listeners: Sequence[socket.socket], *, limit: int) -> None:
        self._listeners, self._capacity, self._open = listeners, limit - _FOR_FILES, 0
        self._server: HTTPServer | None = None
        self._accepting = False

    def start(self, server: HTTPServer) -> None:
        self._server = server
        self._adjust()

    def stop(self) -> None:
        self._server = None
        self._adjust()

    def transform(self, request: HTTPServerRequest) -> OutputTransform:
        """Return Tornado's transform for a response.

        Once half the room is taken, it tells browsers not to keep idle connections.
        """
        return (_Closing if 2 * self._open > self._capacity else OutputTransform)(request)

    def _adjust(self) -> None:
        """Start or stop listening for new connections, according to whether there is room."""
        wanted, loop = bool(self._server) and self._open < self._capacity, IOLoop.current()
        if wanted == self._accepting:
            return
        self._accepting = wanted
        for listener in self._listeners:
            if wanted:
                listener.setblocking(False)
                loop.add_handler(listener, self._accept, IOLoop.READ)
            else:
                loop.remove_handler(listener)

    def _accept(self, listener: socket.socket, _events: int) -> None:
        """Accept only one connection, so that a burst of them is shared among the workers."""
        assert self._server
        try:
            connection, address = listener.accept()
        except BlockingIOError, ConnectionAbortedError:
            return
        self._count(+1)
        self._server.handle_stream(_Counted(connection, lambda: self._count(-1)), address)

    def _count(self, change: int) -> None:
        self._open += change
        self._adjust()


class _Counted(IOStream):
    """A connection's stream, which reports when it closes so that open ones can be counted."""

    def __init__(self, connection: socket.socket, closed: Callable[[], None]) -> None:
        super().__init__(connection)
        self._report_closed = closed

    def close_fd(self) -> None:
        super().close_fd()
        self._report_closed()


class _Closing(OutputTransform):
    """A transform of responses that tells the browser not to keep the connection open."""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers.setdefault("Connection", "close")  # a websocket's handshake has its own
        return status_code, headers, chunk
