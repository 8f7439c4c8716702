"""A visitor's slow requests: sharing, exporting and uploading."""

import asyncio
import base64
import io
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from app import export
from app.data.rows import MAX_BYTES, TOO_BIG
from app.data.sheet import Sheet
from app.errors import InputError
from app.hosts.panel import background
from app.render import share
from app.session.protocol import PIECE_BYTES, read_request, typed
from app.session.renderer import ROOM, Renderer
from app.state.state import State

log = logging.getLogger(__name__)
Message = dict[str, Any]


class Errands:
    def __init__(self, app: str, send: Callable[[Message], None]) -> None:
        self._app, self._send = app, send
        self.renderer = ROOM
        """The room's, until an upload gives this visitor one of their own."""
        self._incoming, self._outgoing = bytearray(), io.BytesIO()
        self._errand: asyncio.Task[None] | None = None

    def start(self, message: Message) -> None:
        """Errands take a while, and a visitor has one at a time."""
        errands = {
            "share": self._share,
            "export": self._export,
            "upload": self._upload,
            "download": self._download,
        }
        name, number = typed(message["errand"], str), typed(message.get("id"), int)
        if name not in errands:
            raise ValueError("no such errand")
        if self._errand and not self._errand.done():
            self._send({"id": number, "error": "the last request is still running"})
        else:
            self._errand = asyncio.create_task(self._finish(number, errands[name](message)))

    async def _finish(self, number: int, errand: Awaitable[Message]) -> None:
        try:
            reply = await errand
        except InputError as error:
            reply = {"error": str(error)}
        except Exception:
            log.exception("An errand failed")
            reply = {"error": "the server failed at this, and has logged it"}
        self._send({"id": number, **reply})

    async def _state(self, message: Message) -> State:
        request = read_request(message.get("key"))
        opened = await asyncio.to_thread(
            self.renderer.state, self._app, request.query, request.changes
        )
        return opened.state

    async def _share(self, message: Message) -> Message:
        state, page = await self._state(message), typed(message.get("page"), str)
        make = partial(share.dialog, state, page, with_data=bool(message.get("with_data")))
        return {"html": await asyncio.to_thread(make)}

    async def _export(self, message: Message) -> Message:
        state, kind = await self._state(message), typed(message.get("format"), str)
        sheets = {tag: sheet.bare() for tag, sheet in state.uploads.items() if tag in state.query}
        self._outgoing = io.BytesIO(await background.run(export.link_as, kind, state.link, sheets))
        return {"name": f"{state.demo.preset.slug}.{kind}"}

    async def _download(self, _: Message) -> Message:
        """The next piece of the last export, which is empty at its end."""
        if not (piece := self._outgoing.read(PIECE_BYTES)):
            self._outgoing = io.BytesIO()
        return {"data": base64.b64encode(piece).decode()}

    async def _upload(self, message: Message) -> Message:
        if message.get("first"):
            self._incoming = bytearray()
        self._incoming += base64.b64decode(typed(message.get("data"), str))
        if len(self._incoming) > MAX_BYTES:
            self._incoming = bytearray()
            raise InputError(TOO_BIG)
        if message.get("last"):
            content, self._incoming = bytes(self._incoming), bytearray()
            sheet = await background.run(Sheet.read, content, typed(message.get("name"), str)[:120])
            await asyncio.to_thread(sheet.choose)
            # The file before stays too, since the request that switches files names both.
            before = {tag: old.bare() for tag, old in list(self.renderer.uploads.items())[-1:]}
            self.renderer = Renderer(16, before | {typed(message.get("tag"), str): sheet})
        return {}
