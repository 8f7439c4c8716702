"""Decide whose request is served next, so that no visitor's backlog delays the others.

Steps and clicks go first, and then drags in turn. Frames that a browser may want next are rendered
ahead only while there is time to spare.
"""

import asyncio
import time
from collections.abc import Callable, Hashable

Job = Callable[[], None]
_SLICE, _GAP = 0.004, 0.001
_BUSY_SHARE, _WINDOW = 0.6, 0.25


class Scheduler:
    """The queues of the visitors' jobs, which it runs on the event loop.

    Each visitor has at most one request waiting, as a newer one takes the older one's place.
    """

    def __init__(self) -> None:
        self._steps: dict[Hashable, Job] = {}
        self._drags: dict[Hashable, Job] = {}
        self._ahead: dict[Hashable, list[Job]] = {}
        self._next: asyncio.Handle | None = None
        self._since, self._cpu, self._busy = time.monotonic(), time.process_time(), False

    def ask(self, visitor: Hashable, job: Job, *, dragging: bool = False) -> None:
        """Queue a visitor's request.

        A drag asks again as soon as it is answered, so it gives way to every other request.
        """
        queue, other = (self._drags, self._steps) if dragging else (self._steps, self._drags)
        other.pop(visitor, None)
        queue[visitor] = job
        if self._next:
            self._next.cancel()
        self._next = asyncio.get_running_loop().call_soon(self._serve)

    def ask_ahead(self, visitor: Hashable, jobs: list[Job]) -> None:
        """Queue jobs that render frames ahead of need, in place of the visitor's earlier ones."""
        self._ahead.pop(visitor, None)
        if jobs and not self.is_busy():
            self._ahead[visitor] = jobs
            self._schedule()

    def forget(self, visitor: Hashable) -> None:
        """Drop all of a visitor's waiting jobs."""
        for queue in (self._steps, self._drags, self._ahead):
            queue.pop(visitor, None)

    def is_busy(self) -> bool:
        """Tell whether a drag is waiting, or the process has lately used most of a core."""
        if (now := time.monotonic()) - self._since > _WINDOW:
            cpu = time.process_time()
            self._busy = cpu - self._cpu > _BUSY_SHARE * (now - self._since)
            self._since, self._cpu = now, cpu
        return self._busy or bool(self._drags)

    def _serve(self) -> None:
        """Run requests for a few milliseconds, and then let the loop read what has arrived."""
        self._next, end = None, time.monotonic() + _SLICE
        try:
            while (queue := self._steps or self._drags) and time.monotonic() < end:
                queue.pop(next(iter(queue)))()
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
        if self.is_busy():
            self._ahead.clear()
        if self._next:
            return
        loop = asyncio.get_running_loop()
        if self._steps or self._drags:
            self._next = loop.call_soon(self._serve)
        elif self._ahead:
            # The gap lets any real request that has arrived be read, and so go first.
            self._next = loop.call_later(_GAP, self._serve_ahead)
