"""The browser's Python, cut by a rehearsal into what loads at once and what loads on first need.

Nothing is left out: a module that the rehearsal did not import is fetched when something does.
"""

import json
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from app.errors import InputError
from app.hosts import assets
from app.hosts.site import archive, downloads
from app.hosts.site.archive import Files
from app.hosts.site.python_files import LIBRARY, PACKAGES

_CACHED = f"cpython-{downloads.PYTHON.replace('.', '')}.opt-2.pyc"
_VIEWS = f"{PACKAGES}app/views/"
# All that these do is give NumPy's compiled functions their docstrings, which takes a while.
_DOCSTRINGS = [f"{PACKAGES}numpy/_core/_add_newdocs{end}.py" for end in ("", "_scalars")]


@dataclass(frozen=True)
class Bundle:
    first: dict[str, Files]
    """What Python starts with, by the name of its pack."""
    later: dict[str, Files]
    """The rest, by the name of its pack."""
    env: dict[str, str]

    def modules(self, name: str) -> list[str]:
        """The modules whose import needs that later pack."""
        return [_module(path) for path in self.later[name] if _is_module(path)]


def trimmed(
    runtime: Mapping[str, bytes], libraries: Files, ours: Files, env: Mapping[str, str]
) -> Bundle:
    # Without docstrings; and with the standard library in a folder, where Pyodide expects a zip.
    env = {**env, "PYTHONOPTIMIZE": "2", "PYTHONPATH": LIBRARY.rstrip("/")}
    libraries = libraries | dict.fromkeys(_DOCSTRINGS, b"")
    rehearsed = _rehearse(runtime, libraries | ours, env)
    at_once, for_data = (archive.unpack(rehearsed[name]) for name in ("at-once", "data"))

    def pack_of(path: str) -> str:
        owner = path if _is_module(path) else _package_file(path, libraries)
        if owner is None or owner in at_once:
            return "libraries"
        if owner in for_data:
            return "readers"
        package, dot, _ = _module(owner).partition(".")
        return package if dot or owner.endswith("/__init__.py") else "modules"

    compiled = at_once | for_data
    cut: dict[str, Files] = defaultdict(dict)
    cut["demos"] = archive.unpack(rehearsed["kept"])
    for path, content in (libraries | ours).items():
        files = cut["demos" if path in ours else pack_of(path)]
        if not (path in compiled and path.endswith(".py")):
            files[path] = content
        elif path in ours and (path.startswith(_VIEWS) or not path.startswith(PACKAGES)):
            # Exported scripts quote a view's source.
            files |= {path: content, _beside(path): compiled[path]}
        else:
            files[f"{path}c"] = compiled[path]
    first = {name: cut.pop(name) for name in ("libraries", "demos")}
    return Bundle(first, dict(cut), env)


def _rehearse(runtime: Mapping[str, bytes], sources: Files, env: Mapping[str, str]) -> Files:
    """Run `browser/rehearsal.py` in the same Pyodide, under Node."""
    inputs = {
        **runtime,
        "trial-run.js": Path(__file__).with_name("trial-run.js").read_bytes(),
        "archive.js": (assets.CLIENT / "js" / "archive.js").read_bytes(),
        "package.json": b'{"type": "module"}',
        "empty.zip": b"",
        "sources.bin": archive.pack(sources),
        "env.json": json.dumps(env).encode(),
    }
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, content in inputs.items():
            (folder / file).write_bytes(content)
        command = [downloads.node_program("node"), "trial-run.js"]
        done = subprocess.run(
            command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
        )
        if done.returncode:
            cause = done.stderr.strip().rpartition("\n")[2]
            raise InputError(f"the demos do not run in the browser's Python: {cause}")
        return archive.unpack((folder / "rehearsed.bin").read_bytes())


def _is_module(path: str) -> bool:
    return path.endswith((".py", ".pyc", ".so"))


def _module(path: str) -> str:
    """The name that a file is imported by.

    >>> _module(PACKAGES + "numpy/fft/__init__.py"), _module(LIBRARY + "csv.pyc")
    ('numpy.fft', 'csv')
    """
    inside = path.removeprefix(PACKAGES).removeprefix(LIBRARY)
    return inside.partition(".")[0].replace("/", ".").removesuffix(".__init__")


def _package_file(path: str, files: Files) -> str | None:
    """The `__init__.py` of the package that holds a data file."""
    candidates = (f"{folder}/__init__.py" for folder in PurePosixPath(path).parents)
    return next((candidate for candidate in candidates if candidate in files), None)


def _beside(source: str) -> str:
    """Where Python looks for the compiled form of a source that it has."""
    path = PurePosixPath(source)
    return f"{path.parent}/__pycache__/{path.stem}.{_CACHED}"
