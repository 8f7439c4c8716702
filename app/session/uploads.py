"""The files that one visitor sends."""

import base64
from functools import partial

from app.data.questions import NAMES, Choices
from app.data.rows import MAX_BYTES, TOO_BIG
from app.data.sheet import Sheet
from app.errors import InputError
from app.render import preview
from app.session.jobs import Jobs
from app.session.protocol import Message, typed
from app.session.renderer import Renderer


class Uploader:
    """A file comes in pieces. With a `tag` it is then used at once, and without one it is held
    for the steps "preview" and "use". Its `reading` has the person's choices, and x and t.
    """

    def __init__(self, renderer: Renderer, *, jobs: Jobs) -> None:
        self.renderer = renderer
        """The room's, until an upload gives this visitor one of their own."""
        self._jobs, self._incoming = jobs, bytearray()
        self._held: tuple[bytes, str] | None = None
        self._previewed: Sheet | None = None

    async def receive(self, message: Message) -> Message:
        step, reading = message.get("step"), typed(message.get("reading", {}), dict)
        choices = Choices(**{name: typed(reading.get(name, ""), str) for name in NAMES})
        x, t = (typed(reading.get(axis, ""), str) for axis in "xt")
        if step is None:
            if (file := self._collect(message)) and "tag" in message:
                await self._use(await self._read(*file, choices), message, x=x, t=t)
            elif file:
                self._held, self._previewed = file, None
            return {}
        if step in ("preview", "use"):
            if not self._held:  # the browser was cut off, and this is another session
                return {"gone": True}
            if not self._previewed or self._previewed.choices != choices:
                self._previewed = await self._read(*self._held, choices)
            if step == "preview":
                render = partial(preview.render, self._previewed, x=x, t=t)
                return {"html": await self._jobs.light(render)}
            await self._use(self._previewed, message, x=x, t=t)
        self._held = self._previewed = None
        return {}

    def _collect(self, piece: Message) -> tuple[bytes, str] | None:
        """The file and its name, once its last piece has come."""
        if piece.get("first"):
            self._incoming = bytearray()
        self._incoming += base64.b64decode(typed(piece.get("data"), str))
        if len(self._incoming) > MAX_BYTES:
            self._incoming = bytearray()
            raise InputError(TOO_BIG)
        if not piece.get("last"):
            return None
        content, self._incoming = bytes(self._incoming), bytearray()
        return content, typed(piece.get("name"), str)[:120]

    async def _read(self, content: bytes, name: str, choices: Choices) -> Sheet:
        return await self._jobs.heavy(partial(Sheet.read, content, name, choices=choices))

    async def _use(self, sheet: Sheet, message: Message, *, x: str, t: str) -> None:
        if x and t:
            sheet = sheet.starting_at(x, t)
        await self._jobs.light(sheet.choose)
        # The file before stays too, since the request that switches files names both.
        before = {tag: old.bare() for tag, old in list(self.renderer.uploads.items())[-1:]}
        uploads = before | {typed(message.get("tag"), str): sheet}
        self.renderer = Renderer(size=16, uploads=uploads)
