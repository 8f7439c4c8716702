"""One browser's side of the conversation: what it asks for, and the frames that answer it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

import orjson

from app.render.frame import Frame
from app.session.protocol import MAX_AHEAD, Request, read_message, read_request, typed
from app.session.renderer import ROOM
from app.session.scheduler import TURNS
from app.session.tasks import Errands, Message

log = logging.getLogger(__name__)


class Visitor:
    def __init__(self, app: str, send: Callable[[str], None]) -> None:
        self._app, self._send_text = app, send
        self._errands = Errands(app, self._send)
        self._sent: Frame = {}
        self._want: Request | None = None
        self._ahead: list[Request] = []
        self._drawing: asyncio.Task[None] | None = None

    def receive(self, data: object) -> None:
        try:
            message = read_message(data)
            if "errand" in message:
                self._errands.start(message)
                return
            want = read_request(message["want"]) if message.get("want") else None
            ahead = [read_request(key) for key in typed(message.get("ahead", []), list)[:MAX_AHEAD]]
        except ValueError as error:
            log.debug("Dropped a malformed message: %s", error)
            return
        if not (want or ahead):
            self._send({})
        elif self._errands.renderer is not ROOM or any(
            len(r.changes) > 3 for r in [want, *ahead] if r
        ):
            self._want, self._ahead = want or self._want, ahead
            self._drawing = self._drawing or asyncio.create_task(self._draw_in_thread())
        else:
            if want:
                TURNS.ask(self, partial(self._draw, want))
            TURNS.ask_ahead(self, [partial(self._draw, request) for request in ahead])

    def _draw(self, request: Request) -> None:
        self._send_frame(request, ROOM.frame(self._app, request.query, request.changes))

    async def _draw_in_thread(self) -> None:
        """Off the event loop, for 100,000 rows or the changes that piled up in an outage."""
        try:
            while request := self._want or (self._ahead.pop(0) if self._ahead else None):
                self._want = None
                job = partial(
                    self._errands.renderer.frame, self._app, request.query, request.changes
                )
                self._send_frame(request, await asyncio.to_thread(job))
        finally:
            self._drawing = None

    def _send_frame(self, request: Request, frame: Frame) -> None:
        """Only what differs from the frame sent before goes over the wire."""
        parts = {name: text for name, text in frame.items() if self._sent.get(name) != text}
        gone = [name for name in self._sent if name not in frame]
        self._sent = frame
        self._send({"key": request.key, "parts": parts, "gone": gone})

    def _send(self, message: Message) -> None:
        self._send_text(orjson.dumps(message).decode())
