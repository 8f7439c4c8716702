"""Identical uploads are read and held once, and different ones never meet."""

import asyncio
import base64

import pytest

from app.errors import InputError
from app.questions.screens import StepScreens
from app.session import upload_cache
from app.session.host import Host
from app.session.renderer import Renderer
from app.session.uploads import Uploader

FILE = b"x,t\n0,1\n1,3\n2,5\n"


class Room(Host):
    reads = 0

    async def in_process(self, job, quick=False):
        self.reads += 1
        await asyncio.sleep(0.01)
        return job()

    async def upload(self, content, name="f.csv"):
        visitor = Uploader(self)
        for start in (0, 8):
            data = base64.b64encode(content[start:] if start else content[:8]).decode()
            ends = {"first": not start, "last": bool(start)}
            await visitor.receive({"data": data, "name": name, "tag": "f", **ends})
        return visitor


def own(visitor):
    return visitor.renderer.uploads["f"].choose()


def test_each_visitor_gets_what_they_sent_under_the_name_that_they_gave_it():
    async def scenario():
        same = [room.upload(FILE) for _ in range(5)]
        return await asyncio.gather(
            *same, room.upload(FILE, "mine.csv"), room.upload(FILE + b"3,9")
        )

    room = Room(Renderer(StepScreens(), size=1))
    *same, renamed, longer = map(own, asyncio.run(scenario()))
    assert room.reads == 2
    assert all(each is same[0] for each in same)
    assert (same[0].origin, renamed.origin) == ("f.csv", "mine.csv")
    assert (same[0].data.t.tolist(), longer.data.t.tolist()) == ([1, 3, 5], [1, 3, 5, 9])


def test_past_the_limit_a_file_is_refused_until_another_is_let_go(monkeypatch):
    monkeypatch.setattr(upload_cache, "MAX_HELD", len(FILE) + 4)

    async def scenario():
        room = Room(Renderer(StepScreens(), size=1))
        first, second = await room.upload(FILE), await room.upload(FILE)
        first.release()
        with pytest.raises(InputError, match="holds as many files as it can"):
            await room.upload(FILE.replace(b"5", b"7"))
        second.release()
        await asyncio.sleep(0)
        return await room.upload(FILE.replace(b"5", b"7"))

    assert own(asyncio.run(scenario())).data.t.tolist() == [1, 3, 7]
