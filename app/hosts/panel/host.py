"""What one server process gives each of its sessions."""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from app import export
from app.hosts.panel import room
from app.hosts.panel.background import Background
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.session import Session
from app.state.state import State

T = TypeVar("T")


class Host:
    """The sessions' `Jobs` and `Outlet`, and the renderer and scheduler that they share."""

    def __init__(self) -> None:
        self.renderer, self._scheduler = Renderer(size=400), Scheduler()
        self._background = Background()

    def session(self, send: Callable[[str], None]) -> Session:
        return Session(
            send=send, renderer=self.renderer, scheduler=self._scheduler, jobs=self, outlet=self
        )

    async def light(self, job: Callable[[], T]) -> T:
        return await asyncio.to_thread(job)

    async def heavy(self, job: Callable[[], T]) -> T:
        return await self._background.run(job)

    def public_page(self, page: str) -> str | None:
        return room.public_page(page)

    async def export(self, kind: str, state: State) -> bytes:
        sheets = {tag: sheet.bare() for tag, sheet in state.uploads.items() if tag in state.query}
        return await self.heavy(partial(export.link_as, kind, state.link, sheets))


@cache
def host() -> Host:
    """One for the process, as `panel serve` runs an entry script afresh for each visitor."""
    return Host()
