"""The files that the page loads, all from this server and each under its content's hash."""

import hashlib
from functools import cache
from pathlib import Path
from urllib.parse import quote

from bokeh.embed.bundle import extension_dirs
from bokeh.settings import settings
from panel.io.resources import DIST_DIR

STATIC = Path(__file__).parents[1] / "client"
_OURS = "static/extensions/prml"

# Any Bokeh server offers these folders, so plain `panel serve` needs no option for our files.
extension_dirs["prml"] = STATIC


@cache
def files() -> dict[str, Path]:
    """Each file by its address, relative to the server's root."""
    bokeh = {
        f"static/js/{name}.min.js": settings.bokehjs_path() / "js" / f"{name}.min.js"
        for name in ("bokeh", "bokeh-widgets", "bokeh-tables")
    }
    shims = next(DIST_DIR.glob("bundled/reactiveesm/es-module-shims*/dist/*.min.js"))
    panel = {
        f"static/extensions/panel/{path.relative_to(DIST_DIR).as_posix()}": path
        for path in (shims, DIST_DIR / "panel.min.js")
    }
    ours = {f"{_OURS}/{p.relative_to(STATIC).as_posix()}": p for p in sorted(STATIC.glob("*/*"))}
    return bokeh | panel | ours


@cache
def version() -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in files().values())).hexdigest()[:10]


def _versioned(address: str) -> str:
    return f"./{quote(address)}?v={version()}"


@cache
def urls() -> dict[str, object]:
    """What the templates link to."""
    ours = {address: _versioned(address) for address in files() if address.startswith(_OURS)}
    bokeh, *panel = (_versioned(address) for address in files() if address not in ours)
    return {
        "version": version(),
        "bokeh": bokeh,
        "panel": panel,
        "modules": {
            f"./{address}": url for address, url in ours.items() if address.endswith(".js")
        },
        **{Path(address).name: url for address, url in ours.items()},
    }
