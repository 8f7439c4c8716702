"""The host inside the web worker: one visitor, one thread and no matplotlib."""

from collections.abc import Callable

import jinja2
from markupsafe import Markup

from app import export
from app.hosts.site.browser import kept, picture
from app.questions.screens import StepScreens
from app.render.markup import TEMPLATES, mathml
from app.session.host import Host
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.session import Session
from app.state import scenes
from app.state.state import State


class WorkerHost(Host):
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
    host = WorkerHost(Renderer(StepScreens(), size=200))
    host.scheduler = _Unshared()
    return Session(host, send)


def _kept_mathml(tex: str) -> Markup:
    return Markup(kept.made_from(tex, lambda: mathml(tex).encode()).decode())
