"""Downloads Pyodide with npm and the wheels with pip, checks their hashes, and caches them."""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from app.errors import InputError

Progress = Callable[[str], None]
PYTHON = "3.14"
"""The version of Python inside the pinned Pyodide."""

_NEEDS_NODE = (
    "building a site needs Node.js 26 or later, with npm, and {} is not on the PATH. Install it "
    "with `apt install npm`, `brew install node` or `winget install OpenJS.NodeJS.LTS`"
)
_NEEDS_PIP = (
    "building a site needs pip in the environment of prml-demos. Add it with "
    "`uv pip install --python {} pip` or `pipx inject prml-demos pip`"
)


@dataclass(frozen=True)
class Pin:
    """A file that pins.toml lists: an npm package called `NAME-VERSION.tgz`, or a wheel."""

    file: str
    sha256: str

    @property
    def name(self) -> str:
        return self.file.split("-")[0]

    @property
    def version(self) -> str:
        return Path(self.file).stem.split("-")[1]

    @property
    def is_wheel(self) -> bool:
        return self.file.endswith(".whl")

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pins() -> list[Pin]:
    listed = tomllib.loads(Path(__file__).with_name("pins.toml").read_text(encoding="utf-8"))
    return [Pin(file, sha256) for file, sha256 in listed["sha256"].items()]


def cache_folder() -> Path:
    return platformdirs.user_cache_path("prml-demos", appauthor=False)


def node_program(name: str) -> str:
    """Return the path of `node` or `npm`. Raise InputError with advice if it is missing."""
    if path := shutil.which(name):
        return path
    raise InputError(_NEEDS_NODE.format(name))


def fetch(wanted: list[Pin], cache: Path, progress: Progress) -> dict[Pin, Path]:
    """Return each file's path in `cache`, after downloading any that is missing or damaged."""
    commands = {pin: _command(pin) for pin in wanted if not pin.matches(cache / pin.file)}
    cache.mkdir(parents=True, exist_ok=True)
    for count, (pin, command) in enumerate(commands.items(), 1):
        progress(f"[{count}/{len(commands)}] Downloading {pin.name} {pin.version} into {cache}")
        with tempfile.TemporaryDirectory(dir=cache) as folder:
            _download(pin, command, Path(folder)).replace(cache / pin.file)
    return {pin: cache / pin.file for pin in wanted}


def _command(pin: Pin) -> list[str]:
    if not pin.is_wheel:
        return [node_program("npm"), "pack", "--loglevel=error", f"{pin.name}@{pin.version}"]
    if not importlib.util.find_spec("pip"):
        raise InputError(_NEEDS_PIP.format(sys.executable))
    platform = Path(pin.file).stem.split("-")[-1]
    return [
        *(sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"),
        *("--no-deps", "--only-binary=:all:", f"--platform={platform}"),
        *(f"--python-version={PYTHON}", f"{pin.name}=={pin.version}"),
    ]


def _download(pin: Pin, command: list[str], folder: Path) -> Path:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = " ".join(done.stderr.splitlines()[-6:])
        raise InputError(
            f"could not download {pin.name} {pin.version}, as a first build must. {said}"
        )
    if not pin.matches(folder / pin.file):
        raise InputError(
            f"the download of {pin.file} does not have the pinned hash, so is not used"
        )
    return folder / pin.file
