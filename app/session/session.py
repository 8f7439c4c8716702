"""Receive one browser's messages, and reply with frames and the results of its tasks."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any

import orjson

from app.render.frame import Frame
from app.session.host import Host
from app.session.protocol import MAX_AHEAD, Message, Request, read_message, read_request, typed
from app.session.renderer import Renderer
from app.session.tasks import Tasks
from app.session.uploads import Uploader
from app.state.screens import Screens

log = logging.getLogger(__name__)
_NO_FRAME: Frame = {}
_QUICK_CHANGES = 3
_WHOLE_FRAME_SECONDS = 0.2


@dataclass(frozen=True)
class _Wanted:
    key: str
    request: Request
    dragging: str = ""
    """The name of the plot that is being dragged on, if any."""


class Session:
    """One browser's connection, on any host. Call `receive` from a running event loop.

    `send` takes text to the browser.
    """

    def __init__(self, host: Host, send: Callable[[str], None]) -> None:
        self.host, self._send_text, self._scheduler = host, send, host.scheduler
        self._uploader = Uploader(host)
        self.tasks = Tasks(host, self.send, lambda: self.renderer)
        self.tasks.handlers["upload"] = self._uploader.receive
        self._sent = _NO_FRAME
        self._want: _Wanted | None = None
        self._ahead: list[_Wanted] = []
        self._drawing: asyncio.Task[None] | None = None
        self._brief_since: float | None = None

    def receive(self, data: object) -> None:
        try:
            message = read_message(data)
            if "task" in message:
                self.tasks.start(message)
                return
            key, dragging = message.get("want"), typed(message.get("dragging", ""), str)
            want = _Wanted(key, read_request(key), dragging) if key else None
            keys = typed(message.get("ahead", []), list)[:MAX_AHEAD]
            ahead = [_Wanted(key, read_request(key)) for key in keys]
        except ValueError as error:
            log.debug("Dropped a malformed message: %s", error)
            return
        everything = [want, *ahead] if want else ahead
        if not everything:
            self.send({})
        elif self.is_heavy() or any(
            len(each.request.changes) > _QUICK_CHANGES for each in everything
        ):
            self._want, self._ahead = want or self._want, ahead
            self._drawing = self._drawing or asyncio.create_task(self._draw_slowly())
        else:
            if want:
                self._scheduler.ask(self, partial(self._draw, want), dragging=bool(dragging))
            self._scheduler.ask_ahead(self, [partial(self._draw, asked) for asked in ahead])

    def close(self) -> None:
        """Cancel the visitor's waiting work and release their files, once they have left."""
        self._scheduler.forget(self)
        self._want, self._ahead = None, []
        self.tasks.cancel()
        self._uploader.release()

    @property
    def renderer(self) -> Renderer:
        """The host's renderer, or one of the visitor's own once they have uploaded a file."""
        return self._uploader.renderer.using(self.screens())

    def screens(self) -> Screens:
        """Return this visitor's `Screens`.

        Override it to show one visitor something different from what others see at the same link.
        """
        return self._uploader.renderer.screens

    def is_heavy(self) -> bool:
        """Whether this visitor's frames may be too slow for the event loop, as an upload's are."""
        return bool(self._uploader.renderer.uploads)

    def push(self, link: str, more: Callable[[], Message], *, shared: dict[Any, Any]) -> None:
        """Send the frame of `link` unasked, in one message with `more`.

        Sessions that are given the same `shared` must need the same frame and the same `more`.
        Then the frame is made once, and the message once for all who last had the same frame.
        """
        if "frame" not in shared:
            shared["frame"] = self.host.renderer.using(self.screens()).frame(Request(link))
        before = self._sent
        if id(before) not in shared:
            message = (
                self._carrying(orjson.dumps([link, [], ""]).decode(), shared["frame"]) | more()
            )
            shared[id(before)] = before, orjson.dumps(message).decode()  # which keeps the id in use
        self._sent = shared["frame"]
        self._send_text(shared[id(before)][1])

    def _draw(self, asked: _Wanted) -> None:
        self.send(self._carrying(asked.key, self._job(asked)()))

    async def _draw_slowly(self) -> None:
        """Render and send the waiting frames one at a time, off the event loop."""
        try:
            while asked := self._want or (self._ahead.pop(0) if self._ahead else None):
                self._want = None
                async with self.host.upload_cache.turn if self.renderer.uploads else nullcontext():
                    frame = await self.host.in_thread(self._job(asked))
                self.send(self._carrying(asked.key, frame))
        finally:
            self._drawing = None

    def _job(self, asked: _Wanted) -> Callable[[], Frame]:
        """Return the function that renders the frame for a request.

        A drag gets brief frames. A long drag also gets a whole frame now and then, unless the
        scheduler is busy.
        """
        renderer, now = self.renderer, time.monotonic()
        if asked.dragging:
            self._brief_since = self._brief_since or now
            if now < self._brief_since + _WHOLE_FRAME_SECONDS or self._scheduler.is_busy():
                return partial(renderer.brief, asked.request, asked.dragging)
        self._brief_since = None
        return partial(renderer.frame, asked.request)

    def _carrying(self, key: str, frame: Frame) -> Message:
        """Return the message that carries `frame`.

        For a whole frame, it holds only the pieces that differ from the last one sent.
        """
        if "brief" in frame:
            return {"key": key, "brief": frame}
        parts = {name: text for name, text in frame.items() if self._sent.get(name) != text}
        gone = [name for name in self._sent if name not in frame]
        self._sent = frame
        return {"key": key, "parts": parts, "gone": gone}

    def send(self, message: Message) -> None:
        self._send_text(orjson.dumps(message).decode())
