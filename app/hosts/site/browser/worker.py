"""The host inside the web worker: one visitor, one thread and no matplotlib."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import jinja2

from app import export
from app.hosts.site.browser import picture
from app.render.markup import TEMPLATES
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.session import Session
from app.session.stock import Stock
from app.state import scenes
from app.state.state import State

T = TypeVar("T")
COMPILED_TEMPLATES = Path("/templates")


class Host:
    """The session's `Jobs` and `Outlet`. The page has its own thread, so every job runs at once."""

    async def light(self, job: Callable[[], T]) -> T:
        return job()

    async def heavy(self, job: Callable[[], T], *, quick: bool = False) -> T:
        return await self.light(job)

    def public_page(self, page: str) -> str:
        return page

    async def export(self, kind: str, state: State) -> bytes | None:
        if kind == "png":
            scene = scenes.scene_of(state)
            return await picture.png(scene, export.heading(state, scene))
        return None if kind in export.PICTURES else export.state_as(kind, state)


def open_session(send: Callable[[str], None]) -> Session:
    COMPILED_TEMPLATES.mkdir(exist_ok=True)
    TEMPLATES.bytecode_cache = jinja2.FileSystemBytecodeCache(str(COMPILED_TEMPLATES))
    host = Host()
    return Session(
        send=send,
        renderer=Renderer(size=200),
        scheduler=Scheduler(),
        jobs=host,
        outlet=host,
        stock=Stock(jobs=host),
    )
