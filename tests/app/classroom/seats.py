"""A server and its visitors within the test's own process."""

import asyncio
import itertools

import orjson

from app.classroom.poller import Classes
from app.classroom.screens import ClassScreens
from app.classroom.session import ClassSession
from app.session.host import Host
from app.session.protocol import Request
from app.session.renderer import Renderer


class Server:
    """One server process. Another on the same store is a replica, or this one after a restart."""

    def __init__(self, store):
        self.host, self.classes = Host(Renderer(ClassScreens(), size=50)), Classes(store)

    async def lecturer(self, link):
        """The seat of someone who has started a class and shown it `link`."""
        seat = Seat(self)
        started = await seat.task("start")
        await seat.join(started["code"], secret=started["secret"])
        await seat.show(link)
        return seat

    async def student(self, code, name):
        return await Seat(self).join(code, member=name)


class Seat:
    """One connection. `news` is the last that it was told."""

    def __init__(self, server):
        self.session = ClassSession(server.host, self._hear, classes=server.classes)
        self.news, self._replies, self._numbers = {}, asyncio.Queue(), itertools.count(1)

    def _hear(self, text):
        message = orjson.loads(text)
        self.news = message.get("class", self.news)
        if "id" in message:
            self._replies.put_nowait(message)

    async def task(self, name, /, **fields):
        self.session.receive(_text({"task": name, "id": next(self._numbers), **fields}))
        reply = await self._replies.get()
        await asyncio.sleep(0)
        return reply

    async def join(self, code, *, member="someone", secret=""):
        self.code, self.secret, self.member = code, secret, member
        self.joined = await self.task("join", code=code, member=member, secret=secret, page="")
        self.news = self.joined.get("news", {})
        return self

    async def show(self, link):
        return await self.task("show", key=_text([link, [], ""]), tab=str(id(self)))

    async def command(self, *names, turn=None):
        for name in names:
            key, at = (
                _text([self.news["link"], [], ""]),
                self.news["turn"] if turn is None else turn,
            )
            reply = await self.task("command", key=key, tab=str(id(self)), name=name, turn=at)
        return reply

    async def answer(self, text, *, asked=None):
        key = _text(["curve_fitting", [["set", "guess", "", text]], ""])
        return await self.task("answer", asked=asked or self.news["asked"], key=key)

    async def file(self, name):
        """The text of the file that the task `name` offers."""
        reply = await self.task(name, code=self.code, secret=self.secret, member=self.member)
        assert "error" not in reply
        return self.session.tasks._outgoing.getvalue().decode("utf-8-sig")

    async def catch_up(self):
        if self.session._poller:
            await self.session._poller.look()

    def frame(self):
        return self.session.renderer.frame(Request(self.news["link"]))


def _text(value):
    return orjson.dumps(value).decode()
