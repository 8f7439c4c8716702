"""The files that one visitor sends."""

import base64
from functools import partial

from app.data.rows import MAX_BYTES, TOO_BIG
from app.data.sheet import Sheet
from app.errors import InputError
from app.session.jobs import Jobs
from app.session.protocol import Message, typed
from app.session.renderer import Renderer


class Uploader:
    def __init__(self, renderer: Renderer, *, jobs: Jobs) -> None:
        self.renderer = renderer
        """The room's, until an upload gives this visitor one of their own."""
        self._jobs, self._incoming = jobs, bytearray()

    async def receive(self, message: Message) -> Message:
        """One piece of a file."""
        if message.get("first"):
            self._incoming = bytearray()
        self._incoming += base64.b64decode(typed(message.get("data"), str))
        if len(self._incoming) > MAX_BYTES:
            self._incoming = bytearray()
            raise InputError(TOO_BIG)
        if message.get("last"):
            content, self._incoming = bytes(self._incoming), bytearray()
            name = typed(message.get("name"), str)[:120]
            sheet = await self._jobs.heavy(partial(Sheet.read, content, name))
            await self._jobs.light(sheet.choose)
            # The file before stays too, since the request that switches files names both.
            before = {tag: old.bare() for tag, old in list(self.renderer.uploads.items())[-1:]}
            uploads = before | {typed(message.get("tag"), str): sheet}
            self.renderer = Renderer(size=16, uploads=uploads)
        return {}
