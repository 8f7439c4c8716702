"""Find fonts and line breaks for exported text in any script, such as the name of a column."""

import textwrap
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

_BOXES = "Last Resort"
"""This font claims to have every letter, but draws each one as a box."""


def font_families(texts: Iterable[str]) -> tuple[list[str], bool]:
    """Return the font families that the texts need, and whether any letter is in none of them.

    matplotlib's own family comes first, and then installed ones for the letters that it lacks.
    """
    lacking = {ord(letter) for text in texts for letter in text if not letter.isspace()}
    lacking -= _letters(Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans.ttf"))
    families = ["sans-serif"]
    for font in sorted(font_manager.fontManager.ttflist, key=lambda font: font.name):
        is_plain = (font.style, font.weight) == ("normal", 400) and _BOXES not in font.name
        if lacking and is_plain and (found := lacking & _letters(Path(font.fname))):
            families.append(font.name)
            lacking -= found
    return families, bool(lacking)


def _letters(file: Path) -> set[int]:
    with suppress(OSError, RuntimeError):  # the font has gone since it was listed, or is damaged
        return set(FT2Font(str(file)).get_charmap())
    return set()


def wrapped(text: str, width: int) -> list[str]:
    """Wrap text into lines of about `width` Latin letters. An East Asian letter counts as two."""
    room = len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return textwrap.wrap(text, round(width * len(text) / room)) if text else []
