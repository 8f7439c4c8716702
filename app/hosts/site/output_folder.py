"""Writes the site's files into a folder, replacing only what an earlier build wrote there."""

import hashlib
from pathlib import Path, PurePosixPath

from app.errors import InputError

LISTING = "site-files.txt"
_HEADING = "# Written by `prml-demos site`. The next build replaces these files:"
# A checkout of the published branch has these, and file managers leave the others behind.
_LEFT_ALONE = {".git", "CNAME", ".DS_Store", "Thumbs.db", "desktop.ini"}


class SiteFiles:
    """Holds a site's files in memory, by their paths in it, until all can be written."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add_hashed(self, name: str, content: bytes) -> str:
        """Add a file at an address that no other content will ever have, and return that."""
        address = f"assets/{hashlib.sha256(content).hexdigest()[:12]}-{name}"
        self.files[address] = content
        return address

    def write(self, folder: Path) -> None:
        """Write the files into `folder`, and remove those that only an earlier build had.

        The listing there names every file at every moment, so an interrupted build can be rerun.
        """
        stale = earlier_files(folder) - self.files.keys()
        folder.mkdir(parents=True, exist_ok=True)
        _write_listing(folder, stale | self.files.keys())
        # The pages go last, so that none is served before what it loads.
        for name in sorted(self.files, key=lambda name: name.endswith(".html")):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(self.files[name])
        for name in stale:
            (folder / name).unlink()
        emptied = {folder / parent for name in stale for parent in PurePosixPath(name).parents}
        for path in sorted(emptied, reverse=True):
            if not any(path.iterdir()):
                path.rmdir()
        _write_listing(folder, set(self.files))


def earlier_files(folder: Path) -> set[str]:
    """Return the files of the site in `folder`. Raise InputError if anything else is there."""
    if not folder.exists():
        return set()
    if not folder.is_dir():
        raise InputError(f"{folder} is a file; give the site a folder")
    listed = _read_listing(folder)
    found = set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder)
        if _LEFT_ALONE.intersection(name.parts) or (path.is_dir() and not path.is_symlink()):
            continue
        if name.as_posix() not in listed or path.is_symlink():
            raise InputError(
                f"{folder} holds {name}, which is no part of an earlier site. "
                "Move it away, or choose a new or empty folder"
            )
        found.add(name.as_posix())
    return found - {LISTING}


def _read_listing(folder: Path) -> set[str]:
    listing = folder / LISTING
    text = listing.read_text(encoding="utf-8", errors="replace") if listing.is_file() else ""
    return {LISTING, *text.splitlines()[1:]} if text.startswith(_HEADING) else set()


def _write_listing(folder: Path, names: set[str]) -> None:
    (folder / LISTING).write_text("\n".join([_HEADING, *sorted(names), ""]), encoding="utf-8")
