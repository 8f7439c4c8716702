"""Numbers as links and boxes spell them."""

import math
import re

from app.errors import InputError, quoted

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"(?<![\d,])(0?),(\d+)$|(?<![\d,])(\d+),(\d{1,2}|\d{4,})$")


def read_number(text: str) -> float:
    """A finite number, as a link that went through a mail or slide program may spell it."""
    cleaned = re.sub("[−–‐‑]", "-", text.strip().lower()).replace("e ", "e+")
    if not _NUMBER.fullmatch(cleaned) or not math.isfinite(value := float(cleaned)):
        raise InputError(f"{quoted(text)} is not a number")
    return value + 0.0


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly `value`."""
    return short_exponent(repr(float(value)).removesuffix(".0"))


def short_exponent(text: str) -> str:
    """1e+08 as 1e8, and 1e-05 as 1e-5."""
    return re.sub(r"e\+?(-?)0*", r"e\1", text)


def as_typed(text: str) -> str:
    """A box may hold a decimal comma, except where it could be a thousands separator."""
    return text.replace(",", ".") if _DECIMAL_COMMA.search(text.strip()) else text
