"""The routes beside Panel's own: the index, figures, a health check and compressed files."""

import asyncio
import gzip
import mimetypes
import re
from functools import cache, partial
from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError, RequestHandler, addslash

from app.export.figures import figures
from app.hosts import assets, index
from app.hosts.panel.host import server_host
from app.hosts.panel.server.websocket import SessionSocket

_TYPES = {".js": "text/javascript", ".woff2": "font/woff2"}  # Windows' own table lacks these
_drawn: dict[str, asyncio.Task[list[bytes]]] = {}


class Packed(RequestHandler):
    """Sends bytes that were compressed once; Tornado would compress them for every visitor."""

    def send(self, content: bytes, packed: bytes, content_type: str) -> None:
        self.set_header("Content-Type", content_type)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            content = packed
        self.write(content)

    def compute_etag(self) -> None:
        """Send no ETag, because hashing a script costs more than sending it."""


class Asset(Packed):
    """Serves one script, style sheet or font, which browsers may cache for a year."""

    def initialize(self, address: str) -> None:
        self.address = address

    def get(self) -> None:
        path = assets.files()[self.address]
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        kind = _TYPES.get(path.suffix) or mimetypes.types_map[path.suffix]
        self.send(*packed_files()[self.address], kind)


class Listing(Packed):
    """Serves the index, or the page of figures."""

    def initialize(self, name: str) -> None:
        self.name = name

    @addslash
    def get(self) -> None:
        self.send(*packed_pages()[self.name], "text/html; charset=utf-8")


class FigureFile(RequestHandler):
    """Serves one of the book's figures as SVG or PDF, drawing it on the first request."""

    async def get(self, stem: str, kind: str) -> None:
        figure = next((figure for figure in figures() if figure.stem == stem), None)
        if figure is None:
            raise HTTPError(404)
        task = _drawn.get(stem)
        if task is None or (task.done() and task.exception()):
            task = _drawn[stem] = asyncio.create_task(
                server_host().in_process(partial(figure.files, "svg", "pdf"))
            )
        svg, pdf = await task
        self.set_header("Content-Type", mimetypes.types_map[f".{kind}"])
        self.write(svg if kind == "svg" else pdf)


class Health(RequestHandler):
    """Answers the health check."""

    def get(self) -> None:
        self.write({"ok": True})


def routes() -> list[Any]:
    files = [
        ("/" + re.escape(quote(address)), Asset, {"address": address}) for address in assets.files()
    ]
    return [
        (r"/?", Listing, {"name": "index"}),
        (r"/figures/?", Listing, {"name": "figures"}),
        (r"/socket", SessionSocket),
        (r"/figures/(\w+)\.(svg|pdf)", FigureFile),
        *files,
    ]


@cache
def packed_files() -> dict[str, tuple[bytes, bytes]]:
    return {address: _with_packed(path.read_bytes()) for address, path in assets.files().items()}


@cache
def packed_pages() -> dict[str, tuple[bytes, bytes]]:
    pages = {"index": index.page(holds_classes=True), "figures": index.figures_page()}
    return {name: _with_packed(page.encode()) for name, page in pages.items()}


def _with_packed(content: bytes) -> tuple[bytes, bytes]:
    return content, gzip.compress(content)
