"""A visitor's requests other than frames: reading a plot, sharing, files, and the class."""

import asyncio
import base64
import io
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Protocol

from app import export
from app.data.choice import MissingUploadError
from app.errors import InputError
from app.render import share
from app.session.classes.seat import Seat
from app.session.jobs import Jobs
from app.session.protocol import PIECE_BYTES, Message, read_request, typed
from app.session.uploads import Uploader
from app.state.state import State

log = logging.getLogger(__name__)


class Outlet(Protocol):
    """How a view leaves the page, which differs from host to host."""

    def public_page(self, page: str) -> str | None:
        """The address at which others can open the visitor's `page`, or None if they cannot."""

    async def export(self, kind: str, state: State) -> bytes | None:
        """The view in one of `export.FORMATS`, or None if only the command line can write it."""


class Tasks:
    """Each takes a while, and a visitor has one at a time."""

    def __init__(
        self,
        send: Callable[[Message], None],
        *,
        uploader: Uploader,
        seat: Seat,
        jobs: Jobs,
        outlet: Outlet,
    ) -> None:
        self._send, self._uploader, self._jobs, self._outlet = send, uploader, jobs, outlet
        self._seat, self._outgoing = seat, io.BytesIO()
        self._running: asyncio.Task[None] | None = None

    def start(self, message: Message) -> None:
        tasks = {
            "read": self._read,
            "share": self._share,
            "export": self._export,
            "download": self._download,
            "upload": self._uploader.receive,
            "start": self._seat.start,
            "join": self._join,
            "show": self._show,
            "answer": self._answer,
            "recall": self._seat.recall,
            "end": self._seat.end,
        }
        name, number = typed(message["task"], str), typed(message.get("id"), int)
        if name not in tasks:
            raise ValueError("no such task")
        if self._running and not self._running.done():
            self._send({"id": number, "error": "the last request is still running"})
        else:
            self._running = asyncio.create_task(self._finish(number, tasks[name](message)))

    def cancel(self) -> None:
        if self._running:
            self._running.cancel()

    async def _finish(self, number: int, task: Awaitable[Message]) -> None:
        try:
            reply = await task
        except MissingUploadError as error:
            reply = {"error": str(error), "needs": error.tag}
        except InputError as error:
            reply = {"error": str(error)}
        except Exception:
            log.exception("A task failed")
            reply = {"error": "it failed, and that has been logged"}
        self._send({"id": number, **reply})

    async def _state(self, message: Message) -> State:
        """What is on the visitor's screen, and never the seeded data in place of their own."""
        follow = partial(self._uploader.renderer.follow, read_request(message.get("key")))
        outcome = await self._jobs.light(follow)
        if outcome.needs:
            raise MissingUploadError(outcome.needs)
        return outcome.state

    async def _read(self, message: Message) -> Message:
        """The values under the pointer."""
        state, renderer = await self._state(message), self._uploader.renderer
        plot, u = typed(message.get("plot"), str), typed(message.get("thousandths"), int) / 1000
        return {"html": await self._jobs.light(partial(renderer.values_at, state, plot, u))}

    async def _share(self, message: Message) -> Message:
        state, page = await self._state(message), typed(message.get("page"), str)
        public = await self._jobs.light(partial(self._outlet.public_page, page))
        dialog = partial(
            share.dialog,
            state,
            page=public or page,
            reachable=public is not None,
            with_data=bool(message.get("with_data")),
        )
        return {"html": await self._jobs.light(dialog)}

    async def _join(self, message: Message) -> Message:
        page = typed(message.get("page"), str)
        public = await self._jobs.light(partial(self._outlet.public_page, page))
        return await self._seat.join(message, page=public)

    async def _show(self, message: Message) -> Message:
        await self._seat.show(await self._state(message), agreed=typed(message.get("agreed"), str))
        return {}

    async def _answer(self, message: Message) -> Message:
        return await self._seat.answer(await self._state(message))

    async def _export(self, message: Message) -> Message:
        if message.get("format") == "answers":
            self._outgoing = io.BytesIO(await self._seat.answers_as_csv())
            return {"name": "answers.csv"}
        state, kind = await self._state(message), typed(message.get("format"), str)
        name = f"{state.entry.preset.slug}.{export.checked_format(kind)}"
        content = await self._outlet.export(kind, state)
        if content is None:
            return {"html": share.export_command(state, output=name)}
        self._outgoing = io.BytesIO(content)
        return {"name": name}

    async def _download(self, _: Message) -> Message:
        """The next piece of the last export, which is empty at its end."""
        if not (piece := self._outgoing.read(PIECE_BYTES)):
            self._outgoing = io.BytesIO()
        return {"data": base64.b64encode(piece).decode()}
