"""Where one density exceeds a multiple of another, found as roots and never on a grid."""

import math
from collections.abc import Callable
from decimal import Decimal, localcontext
from itertools import pairwise

import numpy as np
import scipy

from core.gaussian import Gaussian
from core.regions import Region

_TIE = 1e-15
"""A log ratio this small between identical classes is a tie, as 0.3 and 1 − 0.7 are."""
_FAR = 1e150


def gaussian_wins(first: Gaussian, second: Gaussian, log_weight: float) -> Region:
    """Where exp(log_weight) · first ≥ second: the sign of a quadratic."""
    if first == second:
        return Region(log_weight >= -_TIE)
    level = log_weight + math.log1p((second.sigma - first.sigma) / first.sigma)
    # Nearly equal widths or means cancel most digits of the coefficients, hence the decimals.
    with localcontext(prec=50):
        m1, m2 = Decimal(first.mu), Decimal(second.mu)
        v1, v2 = Decimal(first.sigma) ** 2, Decimal(second.sigma) ** 2
        a, b = v1 - v2, m1 * v2 - m2 * v1
        c = m2 * m2 * v1 - m1 * m1 * v2 + 2 * Decimal(level) * v1 * v2
        if not a:
            return _region(b < 0, [-c / (2 * b)])
        if (discriminant := b * b - a * c) <= 0:
            return Region(a > 0)
        q = -(b + discriminant.sqrt().copy_sign(b))
        return _region(a > 0, [q / a, c / q])


def _region(starts_inside: bool, roots: list[Decimal]) -> Region:
    edges = sorted(float(root) + 0.0 for root in roots)
    return Region(starts_inside != (edges[0] == -math.inf), tuple(filter(math.isfinite, edges)))


def mixture_wins(
    first: Gaussian, shift: float, share: float, second: Gaussian, log_weight: float
) -> Region:
    """`gaussian_wins`, where a `share` in (0, 1) of `first` is moved along by `shift`.

    The log ratio is a quadratic plus a softplus, whose second derivative has at most two zeros,
    known in closed form. They bracket the turning points, and those bracket every root.
    """
    v1, v2 = first.sigma**2, second.sigma**2
    curvature = (first.sigma - second.sigma) * (first.sigma + second.sigma) / (v1 * v2)
    gap = first.mu - second.mu
    level = log_weight + math.log1p(-share) + math.log(second.sigma / first.sigma)
    gain, odds = shift / v1, float(scipy.special.logit(share)) - shift**2 / (2 * v1)

    def ratio(u: float) -> float:  # u = x − first.mu
        quadratic = (curvature * u / 2 + gap / v2) * u + gap**2 / (2 * v2)
        return level + quadratic + float(np.logaddexp(0, gain * u + odds))

    def slope(u: float) -> float:
        return curvature * u + gap / v2 + gain * float(scipy.special.expit(gain * u + odds))

    bends = []
    if 0 < -curvature < gain**2 / 4:
        reach = 2 * math.acosh(abs(gain) / (2 * math.sqrt(-curvature)))
        bends = sorted([(reach - odds) / gain, (-reach - odds) / gain])
    roots = _roots(ratio, _roots(slope, bends))
    return Region(ratio(-_FAR) >= 0, tuple(first.mu + root for root in roots))


def _roots(f: Callable[[float], float], knots: list[float]) -> list[float]:
    """The sign changes of a function that is monotone between its `knots`."""
    from scipy.optimize import brentq  # slow to import, and only mixtures need it

    roots = []
    for low, high in pairwise([-_FAR, *(knots or [0.0]), _FAR]):
        if (f(low) >= 0) != (f(high) >= 0):
            near, far = sorted([low, high], key=abs)
            step = math.copysign(1, far - near)
            while abs(step) < abs(far - near) and (f(near + step) >= 0) == (f(near) >= 0):
                step *= 4
            end = near + step if abs(step) < abs(far - near) else far
            roots.append(float(brentq(f, near, end, xtol=1e-15, rtol=1e-15, maxiter=500)))
    return roots
