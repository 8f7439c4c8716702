"""Hold the files that visitors have sent, and read each once however many have sent it.

Everything here is found by its content, so a visitor reaches only what they sent in full. It is
freed when the last session lets go of it.
"""

import asyncio
import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

from app.errors import InputError
from app.readers.choices import Choices
from app.readers.sheet import Sheet
from app.session.shared_work import SharedWork

if TYPE_CHECKING:
    from app.session.host import Host

MAX_HELD = 120 * 2**20
"""The most bytes of distinct files to hold. What is read from them takes about three times that."""
_QUICK_BYTES = 100_000


@dataclass(frozen=True, eq=False)
class Piece:
    """The part of a file that one message carried. Unlike bytes, it can be weakly referenced."""

    content: bytes


File = tuple[Piece, ...]


@dataclass(frozen=True, eq=False)
class ParsedFile:
    """A file, and the sheet that it gives under one set of choices."""

    file: File
    sheet: Sheet
    _variants: WeakValueDictionary[Hashable, Sheet] = field(default_factory=WeakValueDictionary)

    def named(self, name: str, *, x: str = "", t: str = "") -> Sheet:
        """Return the sheet for this file name and these columns.

        Visitors who choose the same ones share it, and its cached fits.
        """
        if (sheet := self._variants.get((name, x, t))) is None:
            sheet = replace(self.sheet.bare(), origin=name)
            sheet = self._variants[name, x, t] = sheet.starting_at(x, t) if x and t else sheet
        return sheet


class UploadCache:
    """The pieces and parsed files of all the visitors of one process, held by weak references."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self.turn = asyncio.Lock()
        """This lock is held while a frame of uploaded data is rendered. Without it, a hundred
        visitors who open one file would each factorise it, where the first can do so for all.
        """
        self._pieces = WeakValueDictionary[bytes, Piece]()
        self._readings = WeakValueDictionary[Hashable, ParsedFile]()
        self._reading, self._choosing = SharedWork[ParsedFile](), SharedWork[object]()

    def piece(self, content: bytes) -> Piece:
        """Return the shared piece with this content, or raise InputError if there is no room."""
        digest = hashlib.sha256(content).digest()
        if (piece := self._pieces.get(digest)) is None:
            if sum(len(held.content) for held in self._pieces.values()) + len(content) > MAX_HELD:
                raise InputError("the server holds as many files as it can; try again later")
            piece = self._pieces[digest] = Piece(content)
        return piece

    async def read(self, file: File, choices: Choices) -> ParsedFile:
        """Parse the file in the background, unless that is done or under way for these choices."""

        async def start() -> ParsedFile:
            content = b"".join(piece.content for piece in file)
            job = partial(Sheet.read, content, "", choices=choices)
            sheet = await self._host.in_process(job, quick=len(content) < _QUICK_BYTES)
            return self._readings.setdefault((file, choices), ParsedFile(file, sheet))

        known = self._readings.get((file, choices))
        return known or await self._reading.result((file, choices), start)

    async def check(self, sheet: Sheet) -> None:
        """Raise InputError if the sheet's default columns cannot be fitted."""
        await self._choosing.result(sheet, partial(self._host.in_thread, sheet.choose))
