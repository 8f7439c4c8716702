"""Many files as one: a line of JSON that gives each path and size, and then the files' bytes.

The browser puts these in place in milliseconds, where Python would take a second over a zip.
"""

import json
from collections.abc import Mapping

Files = dict[str, bytes]
"""Contents by absolute path in the browser's Python."""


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
