"""Who is served next. Visitors take turns, and sending ahead uses only time that is spare."""

import asyncio
import time
from collections.abc import Callable, Hashable

Job = Callable[[], None]
_GAP = 0.001
_BUSY_SHARE, _WINDOW = 0.6, 0.25


class Scheduler:
    """Each visitor has at most one real job waiting: a newer one takes the older one's place."""

    def __init__(self) -> None:
        self._real: dict[Hashable, Job] = {}
        self._ahead: dict[Hashable, list[Job]] = {}
        self._next: asyncio.Handle | None = None
        self._since, self._cpu, self._busy = time.monotonic(), time.process_time(), False

    def ask(self, visitor: Hashable, job: Job) -> None:
        self._real[visitor] = job
        if self._next:
            self._next.cancel()
        self._next = asyncio.get_running_loop().call_soon(self._serve)

    def ask_ahead(self, visitor: Hashable, jobs: list[Job]) -> None:
        self._ahead.pop(visitor, None)
        if jobs and not self._is_busy():
            self._ahead[visitor] = jobs
            self._schedule()

    def _serve(self) -> None:
        self._next = None
        try:
            # One round, so that those who ask again meanwhile go to the back.
            for visitor in list(self._real):
                self._real.pop(visitor)()
        finally:
            self._schedule()

    def _serve_ahead(self) -> None:
        self._next = None
        if not self._ahead:
            return
        visitor = next(iter(self._ahead))
        job, *rest = self._ahead.pop(visitor)
        if rest:
            self._ahead[visitor] = rest
        try:
            job()
        finally:
            self._schedule()

    def _schedule(self) -> None:
        if self._is_busy():
            self._ahead.clear()
        loop = asyncio.get_running_loop()
        if self._real and not self._next:
            self._next = loop.call_soon(self._serve)
        elif self._ahead and not self._next:
            # The gap lets any real request that has arrived be read, and so go first.
            self._next = loop.call_later(_GAP, self._serve_ahead)

    def _is_busy(self) -> bool:
        now, cpu = time.monotonic(), time.process_time()
        if now - self._since > _WINDOW:
            self._busy = cpu - self._cpu > _BUSY_SHARE * (now - self._since)
            self._since, self._cpu = now, cpu
        return self._busy
