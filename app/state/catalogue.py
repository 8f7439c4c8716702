"""Every preset: ours, then those in the file that PRML_PRESETS names."""

import os
from functools import cache
from pathlib import Path

import presets
from app.errors import InputError, quoted
from app.state.entry import Entry, join, view_file

_SECTIONS = {
    "1.1": "Polynomial curve fitting",
    "1.2": "Probability theory",
    "1.3": "Model selection",
    "1.4": "The curse of dimensionality",
    "1.5": "Decision theory",
    "1.6": "Information theory",
}


def entries(app: str | None = None) -> list[Entry]:
    """In the order of their files."""
    return [entry for entry in _load(os.environ.get("PRML_PRESETS")) if app in (None, entry.app)]


def chapter() -> list[Entry]:
    """Both apps' presets in the order of the book's sections, and then the course's own."""
    return _in_order(os.environ.get("PRML_PRESETS"))


def sections() -> dict[str, list[Entry]]:
    """The `chapter`, under its headings."""
    found: dict[str, list[Entry]] = {}
    for entry in chapter():
        number = ".".join(entry.preset.section.split(".")[:2])
        heading = f"{number} {_SECTIONS[number]}" if entry.built_in else "From this course"
        found.setdefault(heading, []).append(entry)
    return found


def files() -> set[Path]:
    """Every file that a preset is read from: its own, its view's and its data's."""
    found = set()
    for preset in (entry.preset for entry in entries()):
        data = preset.data.path if isinstance(preset.data, presets.DataFile) else None
        found |= set(filter(None, [preset.file, view_file(preset), data]))
    return found


def find(app: str, key: str) -> Entry:
    wanted = key.strip().lower()
    for entry in entries(app):
        if wanted in (entry.key, entry.preset.slug):
            return entry
    names = ", ".join(f"{e.preset.number or ''} {e.preset.slug}".strip() for e in entries(app))
    raise InputError(f"preset takes a number or name from {names}; not {quoted(key)}")


@cache
def _in_order(extra: str | None) -> list[Entry]:
    ours = _load(None)
    by_section = sorted(ours, key=lambda entry: [*map(int, entry.preset.section.split("."))])
    return by_section + _load(extra)[len(ours) :]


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
