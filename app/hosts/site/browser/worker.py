"""The host inside the web worker: one visitor, one thread and no matplotlib."""

from collections.abc import Callable
from typing import TypeVar

import jinja2
from markupsafe import Markup

from app import export
from app.hosts.site.browser import kept, picture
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
            return await picture.png(scene, export.heading(state, scene))
        return None if kind in export.PICTURES else export.state_as(kind, state)


class _Unshared(Scheduler):
    def is_busy(self) -> bool:
        """There is no one else to serve, and Pyodide counts idle time as the process's own."""
        return False


def open_session(send: Callable[[str], None]) -> Session:
    kept.FOLDER.mkdir(exist_ok=True)
    TEMPLATES.bytecode_cache = jinja2.FileSystemBytecodeCache(str(kept.FOLDER))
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
    return Markup(kept.made_from(tex, lambda: mathml(tex).encode()).decode())
