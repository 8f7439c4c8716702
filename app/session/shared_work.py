"""Do a piece of work only once when many visitors ask for it at the same time."""

import asyncio
from collections import Counter
from collections.abc import Callable, Coroutine, Hashable
from typing import Any


class SharedWork[T]:
    """The tasks that are running, by key, each of which any number of callers can wait for."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}
        self._waiting = Counter[Hashable]()

    async def result(self, key: Hashable, start: Callable[[], Coroutine[Any, Any, T]]) -> T:
        """Wait for the task with this key, or `start` it. It is cancelled once nobody waits."""
        if key not in self._running:
            self._running[key] = asyncio.create_task(start())
        self._waiting[key] += 1
        try:
            return await asyncio.shield(self._running[key])
        finally:
            self._waiting[key] -= 1
            if not self._waiting[key]:
                del self._waiting[key]
                self._running.pop(key).cancel()
