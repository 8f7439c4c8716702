"""The files that a page loads, all from its own host and each under its content's hash."""

import hashlib
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import quote

from bokeh.settings import settings

CLIENT = Path(__file__).parents[1] / "client"
_OURS = "static/extensions/prml"
_BOKEH = "static/js/bokeh.min.js"


@cache
def files() -> dict[str, Path]:
    """Each file by its address, relative to the host's root."""
    ours = {f"{_OURS}/{p.relative_to(CLIENT).as_posix()}": p for p in sorted(CLIENT.glob("*/*"))}
    return {_BOKEH: settings.bokehjs_path() / "js" / "bokeh.min.js"} | ours


@cache
def version() -> str:
    """Of these files, and of Panel, whose scripts a server sends under the same stamp."""
    contents = b"".join(path.read_bytes() for path in files().values())
    return hashlib.sha256(contents + metadata.version("panel").encode()).hexdigest()[:10]


def versioned(address: str) -> str:
    return f"./{quote(address)}?v={version()}"


@cache
def urls() -> dict[str, Any]:
    """What the templates link to."""
    ours = {address: versioned(address) for address in files() if address != _BOKEH}
    return {
        "version": version(),
        "bokeh": versioned(_BOKEH),
        "modules": {
            f"./{address}": url for address, url in ours.items() if address.endswith(".js")
        },
        **{Path(address).name: url for address, url in ours.items()},
    }
