"""Read and write numbers as they are spelt in links and typed into boxes."""

import math
import re

from app.errors import InputError, quoted

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_DASHES = str.maketrans("−–‐‑", "----")
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2},\d{3}")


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


def as_typed(text: str) -> str:
    """Turn a typed decimal comma into a point, or refuse it if it could separate thousands."""
    if _THOUSANDS.fullmatch(text.strip()):
        whole, fraction = text.strip().replace(",", ""), text.strip().replace(",", ".")
        raise AmbiguousNumberError(
            f"{quoted(text)} could be {whole} or {fraction}; type one of those"
        )
    return text.replace(",", ".") if text.count(",") == 1 else text
