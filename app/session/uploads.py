"""Receive the files that one visitor sends."""

import base64
from functools import partial

from app.errors import InputError
from app.readers.choices import NAMES, Choices
from app.readers.rows import MAX_BYTES, TOO_BIG
from app.render import preview
from app.session.host import Host
from app.session.protocol import PIECE_BYTES, Message, typed
from app.session.renderer import Renderer
from app.session.upload_cache import File, ParsedFile, Piece


class Uploader:
    """The receiver of one visitor's upload messages, which holds their files while they are used.

    A file comes in pieces. If the last one has a `tag`, the file is used at once. Otherwise it is
    held for the messages whose `step` is "preview" or "use". A message's `reading` has the person's
    choices, and the columns for x and t.
    """

    def __init__(self, host: Host) -> None:
        self.renderer = host.renderer
        """This is the renderer that all visitors share, until an upload gives them their own."""
        self._host, self._cache = host, host.upload_cache
        self._incoming: list[Piece] = []
        self._held: tuple[File, str] | None = None
        self._previewed: ParsedFile | None = None
        self._in_use: list[ParsedFile] = []

    async def receive(self, message: Message) -> Message:
        """Handle one upload message, and return the fields of its reply."""
        step, chosen = message.get("step"), typed(message.get("reading", {}), dict)
        choices = Choices(**{name: typed(chosen.get(name, ""), str) for name in NAMES})
        x, t = (typed(chosen.get(axis, ""), str) for axis in "xt")
        if step is None:
            if not (sent := self._collect(message)):
                return {}
            if "tag" in message:
                reading = await self._cache.read(sent[0], choices)
                await self._use(reading, message, name=sent[1], x=x, t=t)
            else:
                self._held, self._previewed = sent, None
            return {}
        if step in ("preview", "use"):
            if not self._held:  # the browser was cut off, and this is another session
                return {"gone": True}
            file, name = self._held
            self._previewed = await self._cache.read(file, choices)
            if step == "preview":
                render = partial(preview.render, self._previewed.named(name), x=x, t=t)
                return {"html": await self._host.in_thread(render)}
            await self._use(self._previewed, message, name=name, x=x, t=t)
        self._held = self._previewed = None
        return {}

    def release(self) -> None:
        """Let go of every file now, as a closed session may be collected much later."""
        self._incoming, self._in_use, self._held, self._previewed = [], [], None, None
        self.renderer = self._host.renderer

    def _collect(self, message: Message) -> tuple[File, str] | None:
        """Add a piece, and return the file and its name if that was the last one."""
        pieces, self._incoming = [] if message.get("first") else self._incoming, []
        pieces.append(self._cache.piece(base64.b64decode(typed(message.get("data"), str))))
        too_many = len(pieces) > 1 + MAX_BYTES // PIECE_BYTES
        if too_many or sum(len(piece.content) for piece in pieces) > MAX_BYTES:
            raise InputError(TOO_BIG)
        if message.get("last"):
            return tuple(pieces), typed(message.get("name"), str)[:120]
        self._incoming = pieces
        return None

    async def _use(
        self, reading: ParsedFile, message: Message, *, name: str, x: str, t: str
    ) -> None:
        sheet = reading.named(name, x=x, t=t)
        await self._cache.check(sheet)
        # The file before stays too, since the request that switches files names both.
        before = dict(list(self.renderer.uploads.items())[-1:])
        self._in_use = [*self._in_use[-1:], reading]
        uploads = before | {typed(message.get("tag"), str): sheet}
        self.renderer = Renderer(self.renderer.screens, size=16, uploads=uploads)
