"""List the scripts, styles and fonts that a page loads, and give each its address.

They all come from the page's own host, in folders whose names change with their content.
"""

import hashlib
import re
from functools import cache
from importlib import metadata
from pathlib import Path

from bokeh.settings import settings

CLIENT = Path(__file__).parents[1] / "client"
_BOKEH = settings.bokehjs_path() / "js" / "bokeh.min.js"
_IMPORT = re.compile(r'^(?:import |\} from )[^"\n]*"\.[\w./-]*/([\w-]+\.js)";$', re.MULTILINE)


def _ours() -> list[Path]:
    """The client's files that pages load. Its types and licence lie outside these folders."""
    return sorted(CLIENT.glob("*/*"))


@cache
def version() -> str:
    """Return a hash of the client's files and Bokeh's version.

    A page uses it to tell when its server has been upgraded.
    """
    library = metadata.version("bokeh").encode()
    return hashlib.sha256(b"".join(map(Path.read_bytes, _ours())) + library).hexdigest()[:10]


@cache
def folders() -> dict[str, Path]:
    """Return the folders to serve, by their names under static/extensions.

    Any Bokeh server can serve files from there.
    """
    return {f"prml-{version()}": CLIENT, f"bokeh-{metadata.version('bokeh')}": _BOKEH.parent}


@cache
def files() -> dict[str, Path]:
    """Each file by its address, relative to the host's root."""
    return {
        f"static/extensions/{name}/{path.relative_to(folder).as_posix()}": path
        for name, folder in folders().items()
        for path in (_BOKEH, *_ours())
        if path.is_relative_to(folder)
    }


@cache
def urls() -> dict[str, str]:
    """What the templates link to, by file name."""
    named = {path.name: f"./{address}" for address, path in files().items()}
    return named | {"version": version(), "bokeh": named[_BOKEH.name]}


@cache
def modules(script: str) -> list[str]:
    """Return a script's name and those of all its imports, for a page to preload in parallel."""
    imported = _IMPORT.findall(next(CLIENT.glob(f"*/{script}")).read_text(encoding="utf-8"))
    return list(dict.fromkeys([script, *(name for each in imported for name in modules(each))]))
