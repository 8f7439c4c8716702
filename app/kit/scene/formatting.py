"""Numbers as people read them."""

import math

from app.kit.params.numerals import short_exponent

UNDEFINED = "—"
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, *, places: int = 3) -> str:
    """About four figures, with a true minus sign.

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
    """A setting or a tick: up to six figures, with no trailing zeros."""
    text = f"{value + 0.0:.6g}"
    return (short_exponent(text) if "e" in text else text).replace("-", "−")


def count(value: float) -> str:
    """A whole number, in full while it is short."""
    return f"{value:,.0f}" if value < 1e7 else number(value)


def percent(value: float) -> str:
    """A probability; a tiny one stays a probability, so that its exponent is plain."""
    if 0 < value < 1e-4 or math.isnan(value):
        return number(value)
    return f"{100 * value:.{2 if 0 < value < 0.01 else 1}f}%"


def power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(_SUPERSCRIPTS)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPTS)


def compact(value: float) -> str:
    """A number for a narrow column: two decimals, or else a short exponent."""
    if 1e7 <= abs(value) < math.inf or 0 < abs(value) < 1e-3:
        return short_exponent(f"{value:.1e}").replace("-", "−")
    return number(value, places=2)
