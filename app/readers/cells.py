"""Tell what the text of one cell holds: a number, a date or time, a missing value, or a word."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal

import numpy as np

from app.readers.dates import looks_like_date
from core import Array

type Kind = Literal["number", "date", "gap", "word"]
EXACT = "="
"""This starts the text of a workbook's own number, whose decimal mark is never in doubt."""
UNSAVED = "(formula)"
"""This is the text of a workbook's formula that was saved without its result."""
UNIT = "[%‰]|(?:[A-Z]{1,2})?[$€£¥￥₹₩₽₺₪₫₴₦₱฿¢]|USD|EUR|GBP|CHF|kr|zł|Kč"

_GAP_WORDS = (
    "na n/a n.a. #n/a <na> nan -nan nat null none ? - -- – — − . .. ... … : "
    "inf +inf -inf −inf infinity -infinity ∞ -∞ #div/0! #value! #num! #ref! #name? #null!"
)
_GAPS = frozenset({"", *_GAP_WORDS.split()})
_SPACES = " '’\u00a0\u2009\u202f"
_SIGN = "[-+−–]"


def _number_pattern(point: str, group: str) -> re.Pattern[str]:
    """Match a number that has this decimal mark and this thousands separator."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{group}{_SPACES}]\d{{3}})+"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if group == "," else ""
    plain = rf"(?:\d++(?:[{point}]\d*+)?|[{point}]\d++)(?:[eEdD][-+−]?\d++)?"
    digits = rf"{plain}|(?:{grouped}{lakhs})(?:[{point}]\d*+)?"
    space = "[ \u00a0\u202f]*+"
    return re.compile(
        rf"(?P<sign>{_SIGN})?(?:(?P<before>{UNIT}){space})?"
        # Accounts put a loss in brackets; (1), (2), … number the columns of a table.
        rf"(?(sign)|(?:(?P<inner>{_SIGN})|(?P<loss>\((?!\d\))))?)"
        rf"(?(before)|(?:(?P<within>{UNIT}){space})?)"
        rf"(?P<digits>{digits})"
        rf"(?:{space}(?P<after>{UNIT}))?(?(loss)\))",
        re.ASCII,
    )


_NUMBER = {"point": _number_pattern(".", ","), "comma": _number_pattern(",", ".")}
_COMMON = {"−": "-", "d": "e", "D": "e"} | dict.fromkeys(_SPACES, "")
_TO_PYTHON = {
    "point": str.maketrans(_COMMON | {",": ""}),
    "comma": str.maketrans(_COMMON | {".": "", ",": "."}),
}
STORED = r"-?\d++(?:\.\d++)?(?:e[-+]\d++)?"
_EXACT = re.compile(rf"{EXACT}(?P<number>{STORED}) ?(?P<unit>{UNIT}|)", re.ASCII)
# Nearly all cells are of these simple forms, which are several times quicker to read.
_ALL_SIMPLE = {
    name: re.compile(rf"(?:(?>-?\d++(?:[{mark}]\d++)?|{EXACT}{STORED}|)\0)*+", re.ASCII)
    for name, mark in (("point", "."), ("comma", ","))
}
_SIMPLE = re.compile(rf"-?\d++(?:[.,]\d++)?|{_EXACT.pattern}", re.ASCII)
_DIGIT = re.compile(r"\d")


def numbers(cells: Sequence[str], decimal: str) -> tuple[Array, dict[str, str]]:
    """Read the cells as numbers, with NaN for any other, and find the first cell in each unit.

    >>> numbers(["-1.010,50 €", "0", "n/a"], "comma")
    (array([-1010.5,     0. ,     nan]), {'€': '-1.010,50 €'})
    """
    if _ALL_SIMPLE[decimal].fullmatch(joined := "\0".join([*cells, ""])):
        texts = joined.replace(EXACT, "").replace(",", ".").split("\0")[:-1]
        return np.array([text or "nan" for text in texts], float), {}
    values, units = [], dict[str, str]()
    for cell in cells:
        value, unit = np.nan, ""
        if found := _EXACT.fullmatch(cell):
            value, unit = float(found["number"]), found["unit"]
        elif found := _NUMBER[decimal].fullmatch(cell):
            sign, before, inner, loss, within, digits, after = found.groups("")
            value, unit = float(digits.translate(_TO_PYTHON[decimal])), before or within or after
            value = value if (sign or inner or loss) in ("", "+") else -value
        values.append(value)
        if found and value:
            units.setdefault(unit, cell)
    return np.array(values), units


def kind(cell: str) -> Kind:
    """Tell what the cell holds. It is a number if it reads as one with either decimal mark."""
    if _SIMPLE.fullmatch(cell) or cell == UNSAVED:
        return "number"
    if is_gap(cell):
        return "gap"
    if not _DIGIT.search(cell):
        return "word"
    if _NUMBER["point"].fullmatch(cell) or _NUMBER["comma"].fullmatch(cell):
        return "number"
    return "date" if looks_like_date(cell) else "word"


def is_gap(cell: str) -> bool:
    """Tell whether the cell is empty, or holds a word for a missing value such as "n/a"."""
    return cell.lower() in _GAPS


def is_value(cell: str) -> bool:
    """Tell whether the cell holds a number, a date or a time."""
    return kind(cell) in ("number", "date")


def has_value(cells: Iterable[str]) -> bool:
    return any(map(is_value, cells))


def is_word(cell: str) -> bool:
    return kind(cell) == "word"


def has_mark(cell: str) -> bool:
    """Tell whether the cell has a point or a comma that depends on the file's decimal mark."""
    return ("." in cell or "," in cell) and not cell.startswith(EXACT)


def proven_mark(cells: Iterable[str]) -> str:
    """Return the decimal mark of the first cell that proves one, as 0,5 does and 1,234 does not."""
    for cell in filter(has_mark, cells):
        fits = [mark for mark, pattern in _NUMBER.items() if pattern.fullmatch(cell)]
        if len(fits) == 1:
            return fits[0]
    return ""


def shown(cell: str) -> str:
    """Return the cell as its author sees it, without the mark of a workbook's number."""
    return cell[1:] if _EXACT.fullmatch(cell) else cell
