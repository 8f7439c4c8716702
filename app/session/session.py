"""One browser's side of the conversation: what it asks for, and the frames that answer it."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

import orjson

from app.render.frame import Frame
from app.session.jobs import Jobs
from app.session.protocol import MAX_AHEAD, Message, Request, read_message, read_request, typed
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.tasks import Outlet, Tasks
from app.session.uploads import Uploader

log = logging.getLogger(__name__)
_Keyed = tuple[str, Request]
_QUICK_CHANGES = 3


class Session:
    """Speaks the protocol for any host. Call `receive` from a running event loop.

    `send` takes text to the browser. The host's visitors share `renderer` and `scheduler`.
    """

    def __init__(
        self,
        *,
        send: Callable[[str], None],
        renderer: Renderer,
        scheduler: Scheduler,
        jobs: Jobs,
        outlet: Outlet,
    ) -> None:
        self._send_text, self._scheduler, self._jobs = send, scheduler, jobs
        self._uploader = Uploader(renderer, jobs=jobs)
        self._tasks = Tasks(self._send, uploader=self._uploader, jobs=jobs, outlet=outlet)
        self._sent: Frame = {}
        self._want: _Keyed | None = None
        self._ahead: list[_Keyed] = []
        self._drawing: asyncio.Task[None] | None = None

    def receive(self, data: object) -> None:
        try:
            message = read_message(data)
            if "task" in message:
                self._tasks.start(message)
                return
            want = (key, read_request(key)) if (key := message.get("want")) else None
            keys = typed(message.get("ahead", []), list)[:MAX_AHEAD]
            ahead = [(key, read_request(key)) for key in keys]
        except ValueError as error:
            log.debug("Dropped a malformed message: %s", error)
            return
        asked = [want, *ahead] if want else ahead
        if not asked:
            self._send({})
        elif self._uploader.renderer.uploads or any(
            len(request.changes) > _QUICK_CHANGES for _, request in asked
        ):
            self._want, self._ahead = want or self._want, ahead
            self._drawing = self._drawing or asyncio.create_task(self._draw_slowly())
        else:
            if want:
                self._scheduler.ask(self, partial(self._draw, *want))
            self._scheduler.ask_ahead(self, [partial(self._draw, *each) for each in ahead])

    def _draw(self, key: str, request: Request) -> None:
        self._send_frame(key, self._uploader.renderer.frame(request))

    async def _draw_slowly(self) -> None:
        """Off the event loop, for 100,000 rows or the changes that piled up in an outage."""
        try:
            while keyed := self._want or (self._ahead.pop(0) if self._ahead else None):
                (key, request), self._want = keyed, None
                frame = await self._jobs.light(partial(self._uploader.renderer.frame, request))
                self._send_frame(key, frame)
        finally:
            self._drawing = None

    def _send_frame(self, key: str, frame: Frame) -> None:
        """Only what differs from the frame sent before goes over the wire."""
        parts = {name: text for name, text in frame.items() if self._sent.get(name) != text}
        gone = [name for name in self._sent if name not in frame]
        self._sent = frame
        self._send({"key": key, "parts": parts, "gone": gone})

    def _send(self, message: Message) -> None:
        self._send_text(orjson.dumps(message).decode())
