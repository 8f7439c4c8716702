"""Every demo that can be opened: the built-in ones, and those of a course's preset file."""

import os
from functools import cache
from pathlib import Path

import presets
from app.errors import InputError, quoted
from app.state.entry import Entry, join, view_file

_UNLISTED = "From this course"


class Catalogue:
    """The built-in demos and those of the `course` file. Raises PresetError for a mistake in it."""

    def __init__(self, course: Path | None = None) -> None:
        files = [*_built_in(), *([presets.load(course)] if course else [])]
        self.site = {key: text for file in files for key, text in file.site.items()}
        """The site's name, subtitle, heading and text."""
        self.entries: list[Entry] = []
        """In the order of their files."""
        for preset in (preset for file in files for preset in file.presets):
            self._add(join(preset, self))
        self.sections = _by_section(self.entries, files)
        """The demos under their headings, in the order in which the clicker visits them."""
        self.in_order = [entry for entries in self.sections.values() for entry in entries]

    def find(self, app: str, key: str) -> Entry:
        """The demo that a link to `app` names by `preset=key`."""
        entries = [entry for entry in self.entries if entry.app == app]
        for entry in entries:
            if key.strip().lower() in (entry.key, entry.preset.slug):
                return entry
        names = ", ".join(f"{e.preset.number or ''} {e.preset.slug}".strip() for e in entries)
        raise InputError(f"preset takes a number or name from {names}; not {quoted(key)}")

    def files(self) -> set[Path]:
        """Every file that a demo is read from: its preset's, its view's and its data's."""
        found = set()
        for preset in (entry.preset for entry in self.entries):
            data = preset.data.path if isinstance(preset.data, presets.DataFile) else None
            found |= set(filter(None, [preset.file, view_file(preset), data]))
        return found

    def _add(self, entry: Entry) -> None:
        preset = entry.preset
        for other in (other.preset for other in self.entries if other.app == entry.app):
            for key in ("slug", "number"):
                if getattr(preset, key) and getattr(preset, key) == getattr(other, key):
                    raise preset.error(key, f"preset {other.slug!r} has it already")
        self.entries.append(entry)


def current() -> Catalogue:
    """The catalogue of this process, with the course that PRML_PRESETS names."""
    return _cached(os.environ.get("PRML_PRESETS", ""))


def entries(app: str | None = None) -> list[Entry]:
    """The demos of the `current` catalogue, or those of one `app`."""
    return [entry for entry in current().entries if app in (None, entry.app)]


@cache
def _cached(course: str) -> Catalogue:
    return Catalogue(Path(course) if course else None)


@cache
def _built_in() -> list[presets.PresetFile]:
    return [presets.load(file) for file in presets.BUILT_IN]


def _by_section(entries: list[Entry], files: list[presets.PresetFile]) -> dict[str, list[Entry]]:
    """A course's demo joins a section only if the course's own file lists that section."""
    titles = {number: title for file in files for number, title in file.sections.items()}

    def section(entry: Entry) -> str:
        listed = titles if entry.built_in else files[-1].sections
        within = [n for n in listed if f"{entry.preset.section}.".startswith(f"{n}.")]
        if entry.built_in and not within:
            raise entry.preset.error("section", "it is in none of the [sections] of chapter.toml")
        return max(within, key=len, default="")

    def numbers(text: str) -> list[int]:
        return [int(part) for part in text.split(".") if part.isdecimal()]

    def place(entry: Entry) -> tuple[object, ...]:
        if not (number := section(entry)):
            return (True,)
        return False, numbers(number), not entry.built_in, numbers(entry.preset.section)

    found: dict[str, list[Entry]] = {}
    for entry in sorted(entries, key=place):
        number = section(entry)
        found.setdefault(f"{number} {titles[number]}" if number else _UNLISTED, []).append(entry)
    return found
