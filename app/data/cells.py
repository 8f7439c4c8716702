"""What the text of one cell holds: a number, a date or time, a gap, or a word."""

import re
from collections.abc import Iterable, Sequence
from typing import Literal, TypeAlias

import numpy as np

from app.data.dates import looks_like_date
from core import Array

Kind: TypeAlias = Literal["number", "date", "gap", "word"]
LARGEST, SMALLEST = 1e100, 1e-100
EXACT = "="
"""Starts a number that a workbook holds as a number, in which no mark is in doubt."""

_GAP_WORDS = (
    "na n/a n.a. #n/a <na> nan -nan nat null none ? - -- – — − . .. ... … : "
    "inf +inf -inf −inf infinity -infinity ∞ -∞ #div/0! #value! #num! #ref! #name? #null!"
)
_GAPS = frozenset({"", *_GAP_WORDS.split()})
_SPACES = " '’\u00a0\u2009\u202f"
_SIGN = "[-+−–]"
UNIT = "[%‰]|(?:[A-Z]{1,2})?[$€£¥￥₹₩₽₺₪₫₴₦₱฿¢]|USD|EUR|GBP|CHF|kr|zł|Kč"


def _style(point: str, group: str) -> re.Pattern[str]:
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


_STYLES = {"point": _style(".", ","), "comma": _style(",", ".")}
_COMMON = {"−": "-", "d": "e", "D": "e"} | dict.fromkeys(_SPACES, "")
_CLEAN = {
    "point": str.maketrans(_COMMON | {",": ""}),
    "comma": str.maketrans(_COMMON | {".": "", ",": "."}),
}
_EXACT = re.compile(rf"{EXACT}-?\d++(\.\d++)?(e[-+]\d++)?", re.ASCII)
_EXACT_IN_UNIT = re.compile(rf"(?P<number>{_EXACT.pattern}) ?(?P<unit>{UNIT})", re.ASCII)
# Nearly every cell is of these simple forms, which are several times quicker to read.
_SIMPLE = {
    "point": re.compile(rf"-?\d++(\.\d++)?|{_EXACT.pattern}", re.ASCII),
    "comma": re.compile(rf"-?\d++(,\d++)?|{_EXACT.pattern}", re.ASCII),
}
_ALL_SIMPLE = {
    mark: re.compile(rf"(?:(?>{form.pattern})\0)*+", re.ASCII) for mark, form in _SIMPLE.items()
}
_PLAIN = re.compile(r"=?-?\d++([.,]\d++)?", re.ASCII)
_DIGIT = re.compile(r"\d")


def numbers(cells: Sequence[str], decimal: str) -> tuple[Array, dict[str, str]]:
    """The cells as numbers, with NaN for each that is none, and the first cell in each unit.

    >>> numbers(["-1.010,50 €", "0", "n/a"], "comma")
    (array([-1010.5,     0. ,     nan]), {'€': '-1.010,50 €'})
    """
    if _ALL_SIMPLE[decimal].fullmatch(every := "\0".join([*cells, ""])):
        return np.array(every.replace(EXACT, "").replace(",", ".").split("\0")[:-1], float), {}
    is_simple, values, units = _SIMPLE[decimal].fullmatch, [], dict[str, str]()
    for cell in cells:
        if is_simple(cell):
            value, unit = float(cell.lstrip(EXACT).replace(",", ".")), ""
        elif found := _EXACT_IN_UNIT.fullmatch(cell):
            value, unit = float(found["number"][1:]), found["unit"]
        elif found := _STYLES[decimal].fullmatch(cell):
            sign, before, inner, loss, within, digits, after = found.groups("")
            value, unit = float(digits.translate(_CLEAN[decimal])), before or within or after
            value = value if (sign or inner or loss) in ("", "+") else -value
        else:
            values.append(np.nan)
            continue
        values.append(value)
        if value and unit not in units:
            units[unit] = cell
    return np.array(values), units


def kind(cell: str) -> Kind:
    if _PLAIN.fullmatch(cell):
        return "number"
    if is_gap(cell):
        return "gap"
    if not _DIGIT.search(cell):
        return "word"
    if (
        _STYLES["point"].fullmatch(cell)
        or _STYLES["comma"].fullmatch(cell)
        or _EXACT.fullmatch(cell)
    ):
        return "number"
    return "date" if looks_like_date(cell) else "word"


def is_gap(cell: str) -> bool:
    return cell.lower() in _GAPS


def is_value(cell: str) -> bool:
    return bool(_PLAIN.fullmatch(cell)) or kind(cell) in ("number", "date")


def is_word(cell: str) -> bool:
    return kind(cell) == "word"


def has_mark(cell: str) -> bool:
    return ("." in cell or "," in cell) and not cell.startswith(EXACT)


def proven_mark(cells: Iterable[str]) -> str:
    """The mark of the first cell that reads in one style only, as 0,5 does and 1,234 does not."""
    for cell in filter(has_mark, cells):
        fits = [mark for mark, style in _STYLES.items() if style.fullmatch(cell)]
        if len(fits) == 1:
            return fits[0]
    return ""


def shown(cell: str) -> str:
    """The cell as its author sees it."""
    return cell[1:] if _EXACT.fullmatch(cell) or _EXACT_IN_UNIT.fullmatch(cell) else cell


def in_unit(cell: str, unit: str, factor: int) -> str:
    """A workbook's number as its format shows it, to 15 figures if scaled. Other cells stay.

    >>> in_unit("=0.101", "%", 100), in_unit("=3", "€", 1), in_unit("n/a", "€", 1)
    ('=10.1%', '=3 €', 'n/a')
    """
    if not _EXACT.fullmatch(cell):
        return cell
    number = cell if factor == 1 else f"{EXACT}{float(cell[1:]) * factor:.15g}"
    return number + (unit if unit == "%" else f" {unit}")
