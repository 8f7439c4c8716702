"""Stands in for `scipy.optimize` in the browser, where `core` needs only its root finder."""

from collections.abc import Callable


def brentq(
    f: Callable[[float], float], a: float, b: float, *, xtol: float, rtol: float, maxiter: int
) -> float:
    """Find a root of `f` between `a` and `b`.

    This is Chandrupatla's method, which keeps the root bracketed as Brent's does, in less code.
    """
    fa, fb = f(a), f(b)
    if min(fa, fb) > 0 or max(fa, fb) < 0:
        raise ValueError("f(a) and f(b) must have different signs")
    share = 0.5
    for _ in range(maxiter):
        best, residual = (a, fa) if abs(fa) < abs(fb) else (b, fb)
        tolerance = xtol + rtol * abs(best)
        if residual == 0 or abs(b - a) <= tolerance:
            return best
        margin = tolerance / abs(b - a) / 2
        x = a + min(max(share, margin), 1 - margin) * (b - a)
        fx = f(x)
        # a is always the newest point, b lies across the root from it, and c was just dropped.
        if (fx > 0) == (fa > 0):
            c, fc = a, fa
        else:
            c, fc, b, fb = b, fb, a, fa
        a, fa = x, fx
        along, up = (a - b) / (c - b), (fa - fb) / (fc - fb)
        if up * up < along and (1 - up) * (1 - up) < 1 - along:  # the inverse parabola is monotone
            share = fa / (fb - fa) * fc / (fb - fc)
            share += (c - a) / (b - a) * fa / (fc - fa) * fb / (fc - fb)
        else:
            share = 0.5
    raise RuntimeError(f"no convergence in {maxiter} iterations")
