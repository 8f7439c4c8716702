"""Handle a visitor's requests other than for frames: plot values, sharing and export."""

import asyncio
import base64
import io
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from app import export
from app.errors import InputError, TemporaryError
from app.render import share
from app.session.host import Host
from app.session.protocol import PIECE_BYTES, Message, read_request, typed
from app.session.renderer import Renderer
from app.state.state import State
from app.state.uploads import MissingUploadError

log = logging.getLogger(__name__)


class Tasks:
    """Runs a visitor's tasks, one at a time. `handlers` has the function for each, by name."""

    def __init__(
        self, host: Host, send: Callable[[Message], None], renderer: Callable[[], Renderer]
    ) -> None:
        self._host, self._send, self._renderer = host, send, renderer
        self._outgoing = io.BytesIO()
        self._running: asyncio.Task[None] | None = None
        self.handlers: dict[str, Callable[[Message], Awaitable[Message]]] = {
            "read": self._read,
            "share": self._share,
            "export": self._export,
            "download": self._download,
        }

    def start(self, message: Message) -> None:
        name, number = typed(message["task"], str), typed(message.get("id"), int)
        if name not in self.handlers:
            raise ValueError("no such task")
        if self._running and not self._running.done():
            self._send({"id": number, "error": "the last request is still running"})
        else:
            self._running = asyncio.create_task(self._finish(number, self.handlers[name](message)))

    def cancel(self) -> None:
        if self._running:
            self._running.cancel()

    async def _finish(self, number: int, task: Awaitable[Message]) -> None:
        try:
            reply = await task
        except MissingUploadError as error:
            reply = {"error": str(error), "needs": error.tag}
        except InputError as error:
            reply = {"error": str(error), "retry": isinstance(error, TemporaryError)}
        except Exception:
            log.exception("A task failed")
            reply = {"error": "it failed, and that has been logged"}
        self._send({"id": number, **reply})

    async def state(self, message: Message) -> State:
        """Return the state that is on the visitor's screen.

        If their upload is missing, raise MissingUploadError instead of using the seeded data.
        """
        follow = partial(self._renderer().follow, read_request(message.get("key")))
        outcome = await self._host.in_thread(follow)
        if outcome.needs:
            raise MissingUploadError(outcome.needs)
        return outcome.state

    async def _read(self, message: Message) -> Message:
        """The values under the pointer."""
        state, renderer = await self.state(message), self._renderer()
        plot, u = typed(message.get("plot"), str), typed(message.get("thousandths"), int) / 1000
        return {"html": await self._host.in_thread(partial(renderer.values_at, state, plot, u))}

    async def _share(self, message: Message) -> Message:
        state, page = await self.state(message), typed(message.get("page"), str)
        public = await self._host.in_thread(partial(self._host.public_page, page))
        dialog = partial(
            share.dialog,
            state,
            page=public or page,
            reachable=public is not None,
            with_data=bool(message.get("with_data")),
            ticked=[typed(key, str) for key in typed(message["only"], list)]
            if "only" in message
            else None,
        )
        return {"html": await self._host.in_thread(dialog)}

    def offer(self, name: str, content: bytes) -> Message:
        """Hold a file for the browser to download in pieces, and return the reply that says so."""
        self._outgoing = io.BytesIO(content)
        return {"name": name}

    async def _export(self, message: Message) -> Message:
        state, kind = await self.state(message), typed(message.get("format"), str)
        name = f"{state.demo.preset.slug}.{export.checked_format(kind)}"
        content = await self._host.export(kind, state, self._renderer().screens)
        if content is None:
            return {"html": share.export_command(state, output=name)}
        return self.offer(name, content)

    async def _download(self, _: Message) -> Message:
        """The next piece of the last export, which is empty at its end."""
        if not (piece := self._outgoing.read(PIECE_BYTES)):
            self._outgoing = io.BytesIO()
        return {"data": base64.b64encode(piece).decode()}
