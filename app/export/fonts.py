"""Fonts and line breaks for whatever a person has named their columns."""

import textwrap
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

_BOXES = "Last Resort"
"""This font has every letter, as a box."""


class Fonts(NamedTuple):
    families: list[str]
    """matplotlib's own, then any installed ones that have letters which it lacks."""
    lacks_letters: bool

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Fonts":
        lacking = {ord(letter) for text in texts for letter in text if not letter.isspace()}
        lacking -= _letters(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
        families = ["sans-serif"]
        for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.name):
            is_plain = (font.style, font.weight) == ("normal", 400) and _BOXES not in font.name
            if lacking and is_plain and (found := lacking & _letters(Path(font.fname))):
                families.append(font.name)
                lacking -= found
        return cls(families, bool(lacking))


def _letters(file: Path) -> set[int]:
    with suppress(OSError, RuntimeError):  # the font has gone since it was listed, or is damaged
        return set(FT2Font(str(file)).get_charmap())
    return set()


def wrapped(text: str, width: int) -> list[str]:
    """Lines of about `width` Latin letters. An East Asian one takes the room of two."""
    room = len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return textwrap.wrap(text, round(width * len(text) / room)) if text else []
