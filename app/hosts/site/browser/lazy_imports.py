"""Downloads a module that Python did not start with, when something first imports it."""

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

MODULE_INDEX = "/lazy-modules.json"
"""The build writes this file, which lists the modules in each archive by the archive's address."""


class LazyImporter:
    """An import finder that only unpacks a module's archive, for Python's own finder to load.

    `download` returns the JavaScript `ArrayBuffer` at an address of the site, or None if it fails.
    """

    def __init__(self, download: Callable[[str], Any]) -> None:
        modules = json.loads(Path(MODULE_INDEX).read_bytes())
        self._addresses = {name: address for address, names in modules.items() for name in names}
        self._download = download
        self._unpacked: set[str] = set()

    def install(self) -> None:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        address = self._addresses.get(name)
        if address is None or address in self._unpacked:
            return
        gzipped = self._download(address)
        if gzipped is None:
            raise InputError(
                "a part of the demos that this needs could not be downloaded; "
                "check the connection and try again, or reload the page"
            )
        for file, content in archive.unpack(zlib.decompress(gzipped.to_bytes(), wbits=31)).items():
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_bytes(content)
        self._unpacked.add(address)
        importlib.invalidate_caches()
