"""One process's watch on a class, for those of its members who are connected here."""

import asyncio
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass

from app.classroom.records import Records, Screen, Store
from app.errors import InputError

log = logging.getLogger(__name__)
_SCREEN_SECONDS, _TALLY_SECONDS, _ROLL_SECONDS, _RETRY_SECONDS = 0.02, 0.15, 8, 0.5


@dataclass(frozen=True)
class Tally:
    present: int = 0
    rounds: tuple[tuple[str, ...], ...] = ()
    """The answers to the question on the screen, up to its current round, in no one's order."""


@dataclass(frozen=True, eq=False)
class Listener:
    member: str
    """Empty for the lecturer, who alone is told the tally."""
    hear: Callable[[], None]


class ClassPoller:
    """Reads the store a few dozen times a second, and tells its listeners of any change."""

    def __init__(self, records: Records, screen: Screen) -> None:
        self.records, self.tally = records, Tally()
        self.screen: Screen | None = screen
        self.listeners: set[Listener] = set()
        self._tallied = self._called = 0.0

    async def run(self) -> None:
        while self.listeners and self.screen:
            started = time.monotonic()
            try:
                await self.look()
            except InputError as error:
                log.warning("Class %s: %s", self.records.code, error)
                await asyncio.sleep(_RETRY_SECONDS)
            # Telling a full hall of a drag must leave time for everything else.
            await asyncio.sleep(max(_SCREEN_SECONDS, time.monotonic() - started))

    async def look(self) -> None:
        screen, now = await self.records.screen(), time.monotonic()
        moved, self.screen = screen != self.screen, screen
        told = set(self.listeners) if moved else set()
        lecturers = {listener for listener in self.listeners if not listener.member}
        if screen and lecturers and (moved or now - self._tallied > _TALLY_SECONDS):
            before, self.tally, self._tallied = self.tally, await self._count(screen), now
            told |= lecturers if self.tally != before else set()
        for listener in told & self.listeners:
            listener.hear()
        if now - self._called > _ROLL_SECONDS:
            self._called = now
            await self.records.note_present(*(each.member for each in self.listeners - lecturers))

    async def _count(self, screen: Screen) -> Tally:
        numbers = range(1, int(screen.round) + 1) if screen.question else ()
        rounds = [await self.records.answers(screen.question, str(n)) for n in numbers]
        present = (await self.records.present()).union(*rounds[-1:])
        return Tally(len(present), tuple(tuple(sorted(each.values())) for each in rounds))


class Classes:
    """The classes that this process has members of."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._watches: dict[str, tuple[ClassPoller, asyncio.Task[None]]] = {}

    def listen(self, records: Records, screen: Screen, listener: Listener) -> ClassPoller:
        self._watches = {code: each for code, each in self._watches.items() if not each[1].done()}
        if records.code not in self._watches:
            watch = ClassPoller(records, screen)
            self._watches[records.code] = watch, asyncio.create_task(watch.run())
        watch, _ = self._watches[records.code]
        watch.listeners.add(listener)
        return watch
