"""How a host runs what is too slow for its event loop."""

from collections.abc import Callable
from typing import Protocol, TypeVar

T = TypeVar("T")


class Jobs(Protocol):
    async def light(self, job: Callable[[], T]) -> T:
        """Run a job that shares the session's memory, such as a frame of 100,000 rows."""

    async def heavy(self, job: Callable[[], T], *, quick: bool = False) -> T:
        """Run a job that may take seconds, such as reading a file. It and its result pickle.

        A `quick` one goes before the others that are waiting.
        """
