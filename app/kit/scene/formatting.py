"""Format numbers for people to read."""

import math

from app.kit.params.numerals import short_exponent

UNDEFINED = "—"
"""The dash that stands for a value that is undefined."""
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, *, places: int = 3) -> str:
    """Format a number to about four figures and at most `places` decimals, with a true minus sign.

    A small number keeps two figures, and a tiny or huge one gets a power of ten.

    >>> [number(v) for v in (0.22126, -18.1346, 2021.53, 7.6e-24, 0, math.nan)]
    ['0.221', '−18.13', '2,022', '7.6×10⁻²⁴', '0.000', '—']
    """
    size = abs(value)
    if not math.isfinite(size):
        return UNDEFINED
    if size >= 1e7 or 0 < size < 1e-4:
        digits, exponent = f"{value:.1e}".split("e")
        text = f"{digits}×{power_of_ten(int(exponent))}"
    elif 0 < size < 10 ** (1 - places):
        text = f"{value:.2g}"
    else:
        text = f"{value + 0.0:,.{max(0, min(places, 4 - len(str(int(size)))))}f}"
    return text.replace("-", "−")


def plain(value: float) -> str:
    """Format a parameter's value or a tick, to at most six figures and with no trailing zeros."""
    text = f"{value + 0.0:.6g}"
    return (short_exponent(text) if "e" in text else text).replace("-", "−")


def count(value: float) -> str:
    """Format a whole number with thousands separators, or with a power of ten from ten million."""
    return f"{value:,.0f}" if value < 1e7 else number(value)


def percent(value: float) -> str:
    """Format a probability as a percentage. A tiny one stays a probability, with a power of ten."""
    if 0 < value < 1e-4 or math.isnan(value):
        return number(value)
    return f"{100 * value:.{2 if 0 < value < 0.01 else 1}f}%"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    """Write a whole number in subscript digits, as in w₁₂."""
    return str(index).translate(_SUBSCRIPTS)


def compact(value: float) -> str:
    """Format a number for a narrow column, with two decimals or else a short exponent."""
    if 1e7 <= abs(value) < math.inf or 0 < abs(value) < 1e-3:
        return short_exponent(f"{value:.1e}").replace("-", "−")
    return number(value, places=2)
