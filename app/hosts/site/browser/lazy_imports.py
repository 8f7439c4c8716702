"""Imports that the first download does not cover fetch the pack that does."""

import importlib
import json
import sys
import zlib
from collections.abc import Callable
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from app.errors import InputError
from app.hosts.site import archive

LISTING = "/later.json"
"""The modules of each pack, by its address."""


class LazyImporter:
    """A finder that finds nothing itself, but puts the files where the next one looks."""

    def __init__(self, fetch: Callable[[str], Any]) -> None:
        """`fetch` gives the bytes at an address, or else None."""
        modules = json.loads(Path(LISTING).read_bytes())
        self._addresses = {name: address for address, names in modules.items() for name in names}
        self._fetch = fetch
        self._fetched: set[str] = set()

    def install(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        address = self._addresses.get(name)
        if address is None or address in self._fetched:
            return
        fetched = self._fetch(address)
        if fetched is None:
            raise InputError(
                "a part of the demos that this needs could not be downloaded; "
                "check the connection and try again, or reload the page"
            )
        for file, content in archive.unpack(zlib.decompress(fetched.to_bytes(), wbits=31)).items():
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_bytes(content)
        self._fetched.add(address)
        importlib.invalidate_caches()
