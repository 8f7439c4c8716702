"""Stands in for `scipy.special` in the browser, for the arguments that `core` gives it."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .optimize import brentq

Array = NDArray[np.float64]
_erfc = np.vectorize(math.erfc, otypes=[float])


@np.errstate(over="ignore")
def expit(x: ArrayLike) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.asarray(x, float))))


def logit(p: float) -> float:
    if p in (0, 1):
        return math.copysign(math.inf, p - 0.5)
    # Near a half, the logarithm of a ratio close to 1 would lose its digits.
    return 2 * math.atanh(2 * p - 1) if 0.25 < p < 0.75 else math.log(p / (1 - p))


@np.errstate(under="ignore")
def ndtr(x: ArrayLike) -> Array:
    return np.asarray(_erfc(np.asarray(x, float) * -math.sqrt(0.5)) / 2)


def log_ndtr(x: float) -> float:
    smaller_tail = math.erfc(abs(x) * math.sqrt(0.5)) / 2
    if x > 0:
        return math.log1p(-smaller_tail)
    if x > -30:
        return math.log(smaller_tail)
    # The tail is about to underflow, and Laplace's continued fraction for it converges fast.
    density_over_tail = -x
    for k in range(12, 0, -1):
        density_over_tail = -x + k / density_over_tail
    return -x * x / 2 - math.log(math.sqrt(2 * math.pi) * density_over_tail)


@np.errstate(divide="ignore", invalid="ignore")
def xlogy(x: ArrayLike, y: ArrayLike) -> Array:
    x = np.asarray(x, float)
    return np.asarray(np.where(x == 0, 0.0, x * np.log(np.asarray(y, float))))


@np.errstate(divide="ignore", invalid="ignore")
def xlog1py(x: ArrayLike, y: ArrayLike) -> Array:
    x = np.asarray(x, float)
    return np.asarray(np.where(x == 0, 0.0, x * np.log1p(np.asarray(y, float))))


def entr(x: ArrayLike) -> Array:
    return -xlogy(x, x)


def beta(a: float, b: float) -> float:
    return math.exp(math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b))


@np.errstate(over="ignore")
def hyp1f1(a: float, b: float, x: ArrayLike) -> Array:
    """Sum Kummer's series, for 0 < a ≤ b and x ≥ 0, where every term is positive."""
    at = np.asarray(x, dtype=float)
    # The terms fall off as a Poisson distribution's do. Past 1,000 the sum has overflowed.
    peak = min(float(at.max()), 1000)
    k = np.arange(peak + 9 * math.sqrt(peak) + 25)
    terms = np.cumprod(at[..., None] * ((a + k) / ((b + k) * (k + 1))), axis=-1)
    return np.asarray(1 + terms.sum(axis=-1))


def gammaincinv(a: float, p: float) -> float:
    """Return the gamma distribution's quantile, for a ≥ 1 and p away from the tails."""

    def excess(x: float) -> float:
        front = math.exp(a * math.log(x) - x - math.lgamma(a + 1))
        return front * float(hyp1f1(1, a + 1, x)) - p

    spread = 4 * math.sqrt(a)
    return brentq(excess, max(a - spread, 1e-9), a + spread, xtol=1e-15, rtol=1e-15, maxiter=200)
