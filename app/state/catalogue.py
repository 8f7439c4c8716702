"""Every preset: ours, then those in the file that PRML_PRESETS names."""

import os
from functools import cache
from pathlib import Path

import presets
from app.errors import InputError, quoted
from app.state.entry import Entry, join


def entries(app: str | None = None) -> list[Entry]:
    """In the order of their files."""
    return [entry for entry in _load(os.environ.get("PRML_PRESETS")) if app in (None, entry.app)]


def chapter() -> list[Entry]:
    """Both apps' presets in the order of the book's sections, and then the course's own."""
    ours = [entry for entry in entries() if entry.built_in]
    ours.sort(key=lambda entry: [int(part) for part in entry.preset.section.split(".")])
    return ours + [entry for entry in entries() if not entry.built_in]


def find(app: str, key: str) -> Entry:
    wanted = key.strip().lower()
    for entry in entries(app):
        if wanted in (entry.key, entry.preset.slug):
            return entry
    names = ", ".join(f"{e.preset.number or ''} {e.preset.slug}".strip() for e in entries(app))
    raise InputError(f"preset takes a number or name from {names}; not {quoted(key)}")


@cache
def _load(extra: str | None) -> list[Entry]:
    loaded: list[Entry] = list(_load(None)) if extra else []
    for file in [Path(extra)] if extra else presets.BUILT_IN:
        for preset in presets.load(file):
            entry = join(preset)
            for other in (other.preset for other in loaded if other.app == entry.app):
                for key in ("slug", "number"):
                    if getattr(preset, key) and getattr(preset, key) == getattr(other, key):
                        raise preset.error(key, f"preset {other.slug!r} has it already")
            loaded.append(entry)
    return loaded
