"""What is known about each class, in a store that every process of a server shares."""

import hashlib
import re
import secrets
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from app.errors import InputError, quoted

MAX_CLASSES, MAX_MEMBERS, MAX_ROUNDS = 200, 1000, 300
LIFE_SECONDS = 12 * 3600
PRESENT_SECONDS = 25
_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
"""No vowels, so that a code spells nothing, and none that looks like a digit."""
_CODE_LENGTH = 5
_TOKEN = re.compile(r"[0-9a-f]{32}")


class Store(Protocol):
    """Tables of text by key, as Redis's hashes are. A field lasts at least `LIFE_SECONDS`.

    Any method raises InputError if the store cannot be reached.
    """

    async def put(self, key: str, fields: Mapping[str, str]) -> None: ...

    async def add(self, key: str, field: str, value: str) -> bool:
        """Put a field only if it is not there yet, and say whether it was put."""

    async def read(self, key: str) -> dict[str, str]: ...

    async def remove(self, key: str, *fields: str) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Screen:
    """What the lecturer is showing."""

    link: str = ""
    """As students open it."""
    question: str = ""
    """The id of the question that it has put to the class, if any."""
    round: str = ""
    open: str = ""
    """Not empty while that round takes answers."""
    private: str = ""
    """Not empty while the lecturer shows an upload that the class may not see."""
    recall: str = ""
    """Changes each time that the lecturer calls everyone back."""


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Records:
    """One class's. Its code is public; its secret, which only a digest of is kept, steers it."""

    def __init__(self, store: Store, code: str) -> None:
        self._store, self.code = store, code

    @classmethod
    async def create(cls, store: Store) -> tuple[Records, str]:
        """A new class, and its secret."""
        started = await store.read("classes")
        over = [code for code, at in started.items() if float(at) < time.time() - LIFE_SECONDS]
        if len(started) - len(over) >= MAX_CLASSES:
            raise InputError(f"this server already holds {MAX_CLASSES} classes; try again later")
        await store.remove("classes", *over)
        code = ""
        while not code or not await store.add("classes", code, str(time.time())):
            code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        secret = secrets.token_hex(16)
        await store.put(f"class:{code}", {"secret": _digest(secret), "since": str(time.time())})
        return cls(store, code), secret

    async def _fields(self) -> dict[str, str] | None:
        fields = await self._store.read(f"class:{self.code}")
        is_on = "secret" in fields and float(fields.pop("since")) > time.time() - LIFE_SECONDS
        return fields if is_on else None

    async def screen(self) -> Screen | None:
        """None if the class has ended or never was."""
        fields = await self._fields()
        return (
            Screen(**{n: text for n, text in fields.items() if n != "secret"}) if fields else None
        )

    async def is_steered_by(self, secret: str) -> bool:
        fields = await self._fields()
        return bool(fields and secrets.compare_digest(fields["secret"], _digest(secret)))

    async def show(self, **changes: str) -> None:
        if changes.get("open"):
            await self._note_round(f"{changes['question']}:{changes['round']}")
        await self._store.put(f"class:{self.code}", changes)

    async def end(self) -> None:
        await self._store.remove(f"class:{self.code}", "secret")
        await self._store.remove("classes", self.code)

    async def admit(self, member: str) -> None:
        if not _TOKEN.fullmatch(member):
            raise InputError(f"{quoted(member)} is not a member’s token")
        members = await self._store.read(f"members:{self.code}")
        if member not in members and len(members) >= MAX_MEMBERS:
            raise InputError(f"the class is full, with {MAX_MEMBERS:,} members")
        await self.note_present(member)

    async def note_present(self, *members: str) -> None:
        await self._store.put(f"members:{self.code}", dict.fromkeys(members, str(time.time())))

    async def present(self) -> set[str]:
        seen = await self._store.read(f"members:{self.code}")
        return {member for member, at in seen.items() if float(at) > time.time() - PRESENT_SECONDS}

    async def answer(self, member: str, *, question: str, round: str, text: str) -> None:
        """A member may change their answer while its round is open. Afterwards, one that was held
        up on the way still counts if it is their first, and the lecturer's results take it in.
        """
        screen, key = await self.screen(), f"answers:{self.code}:{question}:{round}"
        if screen and screen.open and (screen.question, screen.round) == (question, round):
            await self._store.put(key, {member: text})
            return
        if not screen or f"{question}:{round}" not in await self.rounds():
            raise InputError("the class has not been asked that question")
        is_first = await self._store.add(key, member, text)
        if not is_first and (await self._store.read(key))[member] != text:
            raise InputError("the question has closed, and your earlier answer stands")

    async def answers(self, question: str, round: str) -> dict[str, str]:
        return await self._store.read(f"answers:{self.code}:{question}:{round}")

    async def rounds(self) -> list[str]:
        """Each `question:round` that has been opened, in the order of their opening."""
        opened = await self._store.read(f"rounds:{self.code}")
        return sorted(opened, key=lambda name: float(opened[name]))

    async def _note_round(self, name: str) -> None:
        if name not in (rounds := await self.rounds()):
            if len(rounds) >= MAX_ROUNDS:
                raise InputError(f"a class can be asked {MAX_ROUNDS} times; start another")
            await self._store.add(f"rounds:{self.code}", name, str(time.time()))
