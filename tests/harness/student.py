"""A visitor without a browser, who speaks to the server as the page does."""

import asyncio
import base64
import itertools
import re
from html import unescape

import aiohttp
import orjson

from app.session.protocol import PIECE_BYTES


def _text(value):
    return orjson.dumps(value).decode()


def _embedded(page, name):
    return orjson.loads(re.search(rf'(?:id|class)="{name}">(.*?)</script>', page, re.DOTALL)[1])


def readouts(frame):
    pairs = re.findall(
        r'data-readout="(\w+)" data-value="(.*?)"',
        frame["readouts"] + frame["tables"] + frame["aside"],
    )
    return {name: orjson.loads(unescape(value)) for name, value in pairs}


class Student:
    """Use it in an `async with` block. With `assets`, it first fetches what a new browser would."""

    def __init__(self, url, link, *, assets=False, origin=None, compress=15):
        self.compress = compress
        self.url, self.link, self.assets, self.origin = url, link, assets, origin or url
        self.frames, self._parts, self._waiting = {}, {}, {}
        self.news = asyncio.Queue()
        self._numbers = itertools.count(1)

    async def __aenter__(self):
        self.http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=6), raise_for_status=True
        )
        try:
            await self._arrive()
        except BaseException:
            await self.http.close()
            raise
        self._reader = asyncio.create_task(self._read())
        return self

    async def __aexit__(self, *_):
        self._reader.cancel()
        await self.socket.close()
        await self.http.close()

    async def _arrive(self):
        async with self.http.get(f"{self.url}/{self.link}") as response:
            page = await response.text()
        self.first_frame = _embedded(page, "first")["frame"]
        if self.assets:
            await asyncio.gather(*map(self._fetch, set(re.findall(r'"\./(static/[^"]+)"', page))))
        self.socket = await self.http.ws_connect(
            f"{self.url}/socket", origin=self.origin, compress=self.compress, max_msg_size=0
        )

    async def _fetch(self, address):
        async with self.http.get(f"{self.url}/{address}", auto_decompress=False) as response:
            async for _ in response.content.iter_any():
                pass

    async def _read(self):
        while True:
            message = orjson.loads(await self.socket.receive_str())
            tag = message.get("key") or message.get("id")
            if "class" in message:
                self.news.put_nowait(message["class"])
            if "parts" in message:
                merged = self._parts | message["parts"]
                self._parts = {n: text for n, text in merged.items() if n not in message["gone"]}
                self.frames[tag] = message = self._parts
                if len(self.frames) > 20:
                    del self.frames[next(iter(self.frames))]
            if (waiter := self._waiting.pop(tag, None)) and not waiter.done():
                waiter.set_result(message)

    async def say(self, data):
        await (self.socket.send_bytes if isinstance(data, bytes) else self.socket.send_str)(data)

    async def _ask(self, tag, message):
        waiter = self._waiting[tag] = asyncio.get_running_loop().create_future()
        await self.say(_text(message))
        return await asyncio.wait_for(waiter, 60)

    def key(self, query, *changes):
        return _text([f"{self.link.partition('?')[0]}?{query}", changes, ""])

    async def want(self, query):
        """Ask for a frame without waiting for it."""
        await self.say(_text({"want": self.key(query)}))

    async def frame(self, query, *changes, ahead=()):
        """The frame for `changes` to `query`, from those sent ahead if it is among them."""
        key = self.key(query, *changes)
        wanted = [k for change in ahead if (k := self.key(query, change)) not in self.frames]
        if key not in self.frames:
            return await self._ask(key, {"want": key, "ahead": wanted})
        frame = self.frames[key]
        if wanted:
            await self.say(_text({"ahead": wanted}))
        return frame

    async def drag(self, query, plot, handle, u, v):
        """One answer to a hand that is moving."""
        key = self.key(query, ["drag", plot, handle, u, v])
        return await self._ask(key, {"want": key, "dragging": plot})

    async def task(self, name, /, **fields):
        number = next(self._numbers)
        return await self._ask(number, {"task": name, "id": number, **fields})

    async def upload(self, tag, content, piece=PIECE_BYTES):
        for start in range(0, len(content), piece):
            data = base64.b64encode(content[start : start + piece]).decode()
            ends = {"first": start == 0, "last": start + piece >= len(content)}
            if "error" in (
                reply := await self.task("upload", tag=tag, name="f.csv", data=data, **ends)
            ):
                break
        return reply
