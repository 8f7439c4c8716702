"""The licences of everything that a site bundles, as one text."""

import importlib.metadata
import re
import zipfile
from collections.abc import Mapping
from pathlib import Path

from app.hosts.site.downloads import PYTHON, Pin

_KEPT = Path(__file__).with_name("licences")
_FONTS = Path(__file__).parents[2] / "client" / "FONT-LICENSE.txt"
_LICENCE_FILE = re.compile(r"\.dist-info/(licenses/.*[^/]|(LICEN[CS]E|COPYING|NOTICE)[^/]*)$")


def text(fetched: Mapping[Pin, Path]) -> str:
    (pyodide,) = (pin for pin in fetched if not pin.is_wheel)
    sections = {
        **{name: _installed(name) for name in ("prml-demos", "bokeh")},
        "The fonts": _FONTS.read_text(encoding="utf-8"),
        f"Pyodide {pyodide.version}, whose source is at github.com/pyodide/pyodide": _kept(
            "pyodide"
        ),
        f"Python {PYTHON}": _kept("python"),
        "Libraries inside Pyodide": _kept("linked"),
        **{
            f"{pin.name} {pin.version}": _wheel(path) or _kept(pin.name)
            for pin, path in fetched.items()
            if pin.is_wheel
        },
    }
    rule = "=" * 80
    return "\n".join(f"{rule}\n{name}\n{rule}\n\n{body}\n" for name, body in sections.items())


def _kept(name: str) -> str:
    """For the packages that carry no licence files."""
    return (_KEPT / f"{name}.txt").read_text(encoding="utf-8")


def _installed(name: str) -> str:
    files = importlib.metadata.files(name) or []
    return "\n".join(f.read_text("utf-8") for f in files if _LICENCE_FILE.search(f.as_posix()))


def _wheel(path: Path) -> str:
    with zipfile.ZipFile(path) as wheel:
        names = wheel.namelist()
        return "\n".join(wheel.read(name).decode() for name in names if _LICENCE_FILE.search(name))
