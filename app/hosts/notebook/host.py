"""The sessions behind one component: one for each place where a browser shows it."""

import asyncio
import base64
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar

from app import export
from app.hosts import assets
from app.hosts.shell import shared_variables, shell
from app.render.markup import TEMPLATES
from app.session.protocol import Message, Request
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.session import Session
from app.session.stock import Stock
from app.state.state import State

T = TypeVar("T")


@dataclass
class _Client:
    session: Session
    turn: int = 0
    """How many links Python has sent it. One that it sent before it saw them all is stale."""


class Host:
    """Answers component.js. `state` is the demo's, and `moved` hears of a link that a page went to.

    It is also its sessions' `Jobs` and `Outlet`.
    """

    def __init__(
        self,
        *,
        send: Callable[[Message], None],
        renderer: Renderer,
        state: Callable[[], State],
        moved: Callable[[str, str], None],
    ) -> None:
        self._send, self._renderer, self._state, self._moved = send, renderer, state, moved
        self._clients: dict[str, _Client] = {}

    def receive(self, message: Message) -> None:
        name = message["client"]
        client = self._clients.get(name)
        match message:
            case {"versions": versions}:
                files = {} if assets.version() in versions else _files()
                page = {"page": self._page(), "version": assets.version(), "files": files}
                self._send({"client": name, **page})
            case {"open": _}:
                self._close(name)
                turn = client.turn if client else 0
                self._clients[name] = _Client(self._session(name), turn)
                self._send({"client": name, "opened": True, "link": self._link(), "turn": turn})
            case {"text": text} if client:
                client.session.receive(text)
            case {"link": str(link), "turn": turn} if client and turn == client.turn:
                self._moved(link, name)
            case {"close": _}:
                self._close(name)

    def follow(self, *, but: str) -> None:
        """Take every page to the demo's link, `but` the one that it came from."""
        for name, client in list(self._clients.items()):
            if name != but:
                client.turn += 1
                self._send({"client": name, "link": self._link(), "turn": client.turn})

    async def light(self, job: Callable[[], T]) -> T:
        return await asyncio.to_thread(job)

    async def heavy(self, job: Callable[[], T], *, quick: bool = False) -> T:
        return await self.light(job)

    def public_page(self, page: str) -> None:
        return None

    async def export(self, kind: str, state: State) -> bytes:
        return await self.heavy(partial(export.state_as, kind, state))

    def _session(self, name: str) -> Session:
        return Session(
            send=lambda text: self._send({"client": name, "text": text}),
            renderer=self._renderer,
            # One of its own, as a kernel may answer each output on another thread.
            scheduler=Scheduler(),
            jobs=self,
            outlet=self,
            # No file can be chosen on this page: its data come from Python.
            stock=Stock(jobs=self, limit=0),
        )

    def _close(self, name: str) -> None:
        if client := self._clients.pop(name, None):
            client.session.close()

    def _link(self) -> str:
        """As an embed, which has no menu, Share or Present."""
        return self._state().updated({"embed": True}).link

    def _page(self) -> str:
        link = self._link()
        frame = self._renderer.frame(Request(link))
        variables: dict[str, Any] = {
            "shared": shared_variables(),
            "shell": partial(shell, link.partition("?")[2], frame),
            "link": link,
            "modes": lambda: frame["modes"],
        }
        return TEMPLATES.get_template("notebook.html").render(variables)


@cache
def _files() -> dict[str, str]:
    """By address. A notebook has no server of ours, so they travel as messages, once for a page."""
    return {
        f"./{address}": base64.b64encode(path.read_bytes()).decode()
        for address, path in assets.files().items()
    }
