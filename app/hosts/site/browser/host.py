"""The host inside the web worker: one visitor, one thread and no matplotlib."""

from collections.abc import Callable
from typing import TypeVar

import jinja2
from markupsafe import Markup

from app import export
from app.hosts.site.browser import build_cache, png_export
from app.render.markup import TEMPLATES, mathml
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.session import Session
from app.session.stock import Stock
from app.state import scenes
from app.state.state import State

T = TypeVar("T")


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
            return await png_export.png(scene, export.heading(state, scene))
        return None if kind in export.PICTURES else export.state_as(kind, state)


class _Unshared(Scheduler):
    def is_busy(self) -> bool:
        """There is no one else to serve, and Pyodide counts idle time as the process's own."""
        return False


def open_session(send: Callable[[str], None]) -> Session:
    build_cache.FOLDER.mkdir(exist_ok=True)
    TEMPLATES.bytecode_cache = jinja2.FileSystemBytecodeCache(str(build_cache.FOLDER))
    TEMPLATES.filters["mathml"] = _kept_mathml
    host = Host()
    return Session(
        send=send,
        renderer=Renderer(size=200),
        scheduler=_Unshared(),
        jobs=host,
        outlet=host,
        stock=Stock(jobs=host),
    )


def _kept_mathml(tex: str) -> Markup:
    return Markup(build_cache.made_from(tex, lambda: mathml(tex).encode()).decode())
