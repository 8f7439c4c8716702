"""Packs many files into one archive: a line of JSON with each path and size, then their bytes.

archive.js can unpack this before Python starts and without copying, which it could not with a zip.
"""

import json
from collections.abc import Mapping

Files = dict[str, bytes]
"""The contents of files, by their absolute paths in the browser's Python."""


def pack(files: Mapping[str, bytes]) -> bytes:
    paths = sorted(files)
    sizes = json.dumps({path: len(files[path]) for path in paths}, separators=(",", ":"))
    return b"".join([sizes.encode(), b"\n", *(files[path] for path in paths)])


def unpack(packed: bytes) -> Files:
    start = packed.index(b"\n") + 1
    files = {}
    for path, size in json.loads(packed[:start]).items():
        files[path] = packed[start : start + size]
        start += size
    return files
