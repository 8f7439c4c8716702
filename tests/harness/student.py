"""A visitor without a browser, who speaks Bokeh's websocket protocol as the page does."""

import asyncio
import base64
import itertools
import re
from html import unescape

import aiohttp
import orjson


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

    def __init__(self, url, link, *, assets=False, origin=None):
        self.url, self.link, self.assets, self.origin = url, link, assets, origin or url
        self.frames, self._parts, self._waiting = {}, {}, {}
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
        item = _embedded(page, "session")["item"]
        self._model = {"id": item["root_ids"][0]}
        self.socket = await self.http.ws_connect(
            f"{self.url}/{self.link.partition('?')[0]}/ws",
            protocols=["bokeh", item["token"]],
            origin=self.origin,
            compress=15,
            max_msg_size=0,
        )
        await self._receive()
        await self._send("PULL-DOC-REQ", {})
        self._model = {"id": (await self._receive())["doc"]["roots"][0]["id"]}
        await self._event("document_ready", [])

    async def _fetch(self, address):
        async with self.http.get(f"{self.url}/{address}", auto_decompress=False) as response:
            async for _ in response.content.iter_any():
                pass

    async def _send(self, kind, content):
        for part in ({"msgid": str(next(self._numbers)), "msgtype": kind}, {}, content):
            await self.socket.send_str(_text(part))

    async def _receive(self):
        return orjson.loads([await self.socket.receive_str() for _ in range(3)][-1])

    async def _event(self, name, entries):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": entries}}
        patch = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
        await self._send("PATCH-DOC", {"events": [patch]})

    async def _read(self):
        while True:
            for event in (await self._receive()).get("events", []):
                message = orjson.loads(dict(event["msg_data"]["values"]["entries"])["data"])
                tag = message.get("key") or message.get("id")
                if "parts" in message:
                    merged = self._parts | message["parts"]
                    self._parts = {
                        n: text for n, text in merged.items() if n not in message["gone"]
                    }
                    message = self._parts
                    self.frames[tag] = message
                    if len(self.frames) > 20:
                        del self.frames[next(iter(self.frames))]
                if (waiter := self._waiting.pop(tag, None)) and not waiter.done():
                    waiter.set_result(message)

    async def say(self, data):
        """Send any value as a component message."""
        await self._event("data_event", [["model", self._model], ["data", data]])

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

    async def task(self, name, /, **fields):
        number = next(self._numbers)
        return await self._ask(number, {"task": name, "id": number, **fields})

    async def upload(self, tag, content, piece=180_000):
        for start in range(0, len(content), piece):
            data = base64.b64encode(content[start : start + piece]).decode()
            ends = {"first": start == 0, "last": start + piece >= len(content)}
            if "error" in (
                reply := await self.task("upload", tag=tag, name="f.csv", data=data, **ends)
            ):
                break
        return reply
