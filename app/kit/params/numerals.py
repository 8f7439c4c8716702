"""Read and write numbers as they are spelt in links and typed into boxes."""

import math
import re
from decimal import Decimal

from app.errors import InputError, quoted

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_DASHES = str.maketrans("−–‐‑", "----")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")
_GROUPED = re.compile(r"[-+−]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


class AmbiguousNumberError(InputError):
    """The error for a typed comma that could be a decimal mark or a thousands separator."""


def read_number(text: str) -> float:
    """Parse a finite number, allowing for what a mail or slide program does to a link's text."""
    found = _NUMBER.fullmatch(text.strip().lower().translate(_DASHES).replace("e ", "e+"))
    if not found or not math.isfinite(value := float(found[0])):
        raise InputError(f"{quoted(text)} is not a number")
    return value + 0.0


def write_number(value: float) -> str:
    """Return the shortest text that reads back as exactly `value`."""
    text = repr(float(value) + 0.0).removesuffix(".0")
    return short_exponent(text) if "e" in text else text


def short_exponent(text: str) -> str:
    """Shorten the exponent in a number's text, so that 1e+08 becomes 1e8 and 1e-05 becomes 1e-5."""
    return re.sub(r"e\+?(-?)0*", r"e\1", text)


def read_typed(text: str) -> float:
    """Parse a number as a person types it in any box.

    >>> [read_typed(text) for text in ("0,5", "2,5e6", "1,233,063", "1 000", "17/50", "25%")]
    [0.5, 2500000.0, 1233063.0, 1000.0, 0.34, 0.25]
    """
    bare = re.sub(r"(?<=\d)\s(?=\d{3}(?!\d))", "", text.strip())
    if bare.endswith("%") and "%" not in bare[:-1]:
        return float(Decimal(repr(read_typed(bare[:-1]))) / 100)
    if bare.count("/") == 1:
        above, below = map(read_typed, bare.split("/"))
        if not below or not math.isfinite(above / below):
            raise InputError(f"{quoted(text)} is not a number")
        return above / below
    if _THOUSANDS.fullmatch(bare):
        whole, fraction = bare.replace(",", ""), bare.replace(",", ".")
        raise AmbiguousNumberError(
            f"{quoted(text)} could be {whole} or {fraction}; type one of those"
        )
    is_grouped = _GROUPED.fullmatch(bare)
    try:
        return read_number(bare.replace(",", "" if is_grouped else "."))
    except InputError:
        raise InputError(f"{quoted(text)} is not a number") from None
