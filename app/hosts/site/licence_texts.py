"""Collects the licences of everything that a site bundles, for its `licences.txt`."""

import importlib.metadata
import re
import tomllib
import zipfile
from collections.abc import Iterable
from pathlib import Path

from app.hosts import assets

_COPIES = Path(__file__).with_name("licences")
_LICENCE_FILE = re.compile(r"(\.dist-info/licenses/.*[^/]|/(LICEN[CS]E|COPYING|NOTICE)[^/]*)$")
_RULE = "=" * 80


def all_licences(wheels: Iterable[Path]) -> str:
    """Return every licence as one text, each under a heading that says what it covers.

    The packages' own licence files come first. The copies in `licences/` follow, for whatever is
    compiled or bundled into a package without its licence.
    """
    texts = {}
    for name in ("prml-demos", "bokeh"):
        for file in importlib.metadata.files(name) or []:
            if ".dist-info/" in file.as_posix() and _LICENCE_FILE.search(file.as_posix()):
                texts[file.as_posix()] = file.read_text("utf-8")
    texts["The fonts"] = (assets.CLIENT / "FONT-LICENSE.txt").read_text("utf-8")
    for path in wheels:
        with zipfile.ZipFile(path) as wheel:
            texts |= {
                n: wheel.read(n).decode() for n in wheel.namelist() if _LICENCE_FILE.search(n)
            }
    for name, copy in tomllib.loads((_COPIES / "index.toml").read_text("utf-8")).items():
        texts[f"{copy['covers']}\nSource: {copy['source']}"] = (_COPIES / name).read_text("utf-8")
    return "\n".join(f"{_RULE}\n{title}\n{_RULE}\n\n{text}\n" for title, text in texts.items())
