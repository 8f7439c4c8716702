"""Run by the build: do what visitors do, and hand back what that loaded, compiled."""

import asyncio
import base64
import importlib.util
import json
import logging
import marshal
import sys
from pathlib import Path

from app.hosts.site import archive
from app.hosts.site.browser import build_cache, lazy_imports, start

_UNCHECKED = b"\1\0\0\0" + bytes(8)
"""The rest of a .pyc file's header, which says not to compare it with a source."""
_FILES = [
    "x,t\n1,2\n2,3\n3,5\n".encode("utf-8-sig"),
    "é;t\n2.1.2024;1,5\n3.1.2024;2\n".encode("cp1252"),
]


class _Failing(logging.Handler):
    """A session logs a view's failure and carries on. The build must stop instead."""

    def __init__(self, replies: asyncio.Queue[str | Exception]) -> None:
        super().__init__(logging.ERROR)
        self._replies = replies

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info and record.exc_info[1]
        self._replies.put_nowait(RuntimeError(f"{record.getMessage()}: {cause!r}"))


class _Visitor:
    def __init__(self) -> None:
        self._replies: asyncio.Queue[str | Exception] = asyncio.Queue()
        logging.getLogger().addHandler(_Failing(self._replies))
        Path(lazy_imports.LISTING).write_text("{}")
        self._send = start.start(self._replies.put_nowait, lambda _: None)

    async def ask(self, **message: object) -> None:
        self._send(json.dumps({"id": 0, **message}))
        if isinstance(reply := await self._replies.get(), Exception):
            raise reply


async def rehearse() -> bytes:
    """A pack of packs: the modules that each stage loaded, and what the host kept."""
    visitor = _Visitor()
    await _use_every_preset(visitor)
    at_once = _loaded()
    for content in _FILES:
        data = base64.b64encode(content).decode()
        await visitor.ask(task="upload", name="a.csv", data=data, first=True, last=True)
        for step in ("preview", "use"):
            await visitor.ask(task="upload", step=step, tag="a")
    for_data = _loaded() - at_once
    made = {str(path): path.read_bytes() for path in build_cache.FOLDER.iterdir()}
    return archive.pack(
        {
            "at-once": archive.pack({path: _compiled(Path(path)) for path in at_once}),
            "data": archive.pack({path: _compiled(Path(path)) for path in for_data}),
            "kept": archive.pack(made),
        }
    )


async def _use_every_preset(visitor: _Visitor) -> None:
    from app.state import catalogue  # only after the start, which keeps what an import compiles

    for entry in catalogue.entries():
        link = f"{entry.app}?preset={entry.key}"
        for step in range(1, len(entry.steps) + 1):
            await visitor.ask(want=json.dumps([f"{link}&step={step}", [["do", "forward"]], ""]))
        key = json.dumps([link, [["do", "pin"]], ""])
        await visitor.ask(want=key)
        for kind in ("csv", "py", "toml", "svg"):
            await visitor.ask(task="export", key=key, format=kind)
    await visitor.ask(task="share", key=key, page="http://localhost/curve_fitting")


def _loaded() -> set[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    return {spec.origin for spec in specs if spec and spec.has_location}


def _compiled(path: Path) -> bytes:
    if path.suffix != ".py":
        return b""
    code = compile(path.read_bytes(), path, "exec", dont_inherit=True)
    return importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
