"""Coefficients in the data's own units, past the digits that double precision keeps.

Expanding a fit in raw powers of, say, calendar years cancels most of its digits. So the change of
basis runs in 80-digit decimals, after one refinement step against the original x and t whose
sums over the data are taken in double-double arithmetic.
"""

import math
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.basis import SIZE, Basis
from core.checks import Array

type Decimals = NDArray[np.object_]
DIGITS = 80
_BLOCK = 4096


class PowerSums(NamedTuple):
    """Σ vᵏ for k ≤ 30 and Σ vᵏ t for k ≤ 15, where v = (x − centre) / width."""

    centre: float
    width: float
    of_v: Decimals
    with_t: Decimals


def power_sums(x: Array, t: Array) -> PowerSums:
    """The sums of the normal equations (1.123), to about 30 digits."""
    centre = float(x.min() + x.max()) / 2
    width = 2.0 ** math.frexp(np.ptp(x))[1]  # a power of two, so that dividing is exact
    v, v_low = (part / width for part in _two_sum(x, np.full_like(x, -centre)))
    parts = []
    for start in range(0, len(x), _BLOCK):
        block = slice(start, start + _BLOCK)
        powers = [(np.ones_like(v[block]), np.zeros_like(v[block]))]
        for _ in range(2 * SIZE - 2):
            powers.append(_times(*powers[-1], v[block], v_low[block]))
        terms = powers + [_times(*power, t[block], 0.0) for power in powers[:SIZE]]
        parts.append([_sum(high, low) for high, low in terms])
    with localcontext(prec=DIGITS):
        sums = decimals(np.array(parts)).sum(axis=(0, 2))
    return PowerSums(centre, width, sums[:-SIZE], sums[-SIZE:])


def decimals(values: Array) -> Decimals:
    """Each double as the decimal that it equals."""
    return np.array([Decimal(value) for value in values.flat]).reshape(values.shape)


def monomials(basis: Basis, order: int, offset: Decimal, slope: Decimal) -> Decimals:
    """Column k holds the coefficients of pₖ(offset + slope·v) in the powers of v."""
    diag, off, back = (decimals(part) for part in (basis.diag, basis.off, basis.back))
    p = np.full((order + 2, order + 1), Decimal(0))
    p[1, 0] = 1 / off[0]
    for k in range(order):
        level = offset - Decimal(basis.centre) - diag[k]
        p[k + 2] = level * p[k + 1] - back[k] * p[k]
        p[k + 2, 1:] += slope * p[k + 1, :-1]
        p[k + 2] /= off[k + 1]
    return p[1:].T


def refine(c: Decimals, polynomials: Decimals, sums: PowerSums) -> Decimals:
    """Add Qᵀr to the least-squares coefficients `c` of the orthonormal `polynomials` in v."""
    k = np.arange(len(c))
    step = polynomials.T @ (sums.with_t[k] - sums.of_v[k[:, None] + k] @ (polynomials @ c))
    # Where the inputs crowd into a corner of their range, even these sums cannot improve on c.
    trusted = np.abs(step).max() <= Decimal("1e-9") * np.abs(c).max()
    return np.asarray(c + step) if trusted else c


def _two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    total = a + b
    b_part = total - a
    return total, (a - (total - b_part)) + (b - b_part)


def _halves(a: Array) -> tuple[Array, Array]:
    lifted = a * (2**27 + 1)
    high = lifted - (lifted - a)
    return high, a - high


def _times(a: Array, a_low: Array, b: Array, b_low: Array | float) -> tuple[Array, Array]:
    """Dekker's product of two double-doubles."""
    product = a * b
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    error = ((a1 * b1 - product) + a1 * b2 + a2 * b1) + a2 * b2
    return _two_sum(product, error + a * b_low + a_low * b)


def _sum(high: Array, low: Array) -> list[float]:
    """Three doubles that add up to the sum. Terms rounded to one coarse grid add without error."""
    parts = []
    for _ in range(2):
        grid = 2.0 ** math.frexp(np.abs(high).max())[1] * 2 * _BLOCK
        coarse = (high + grid) - grid
        parts.append(float(coarse.sum()))
        high = high - coarse
    return [*parts, float((high + low).sum())]
