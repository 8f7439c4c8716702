"""The Minkowski loss (1.91) under a skewed distribution (§1.5.5)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, positive, real_array, within


@dataclass(frozen=True)
class Gamma:
    """The gamma distribution of unit rate, on which to try the Minkowski loss (1.91).

    Args:
        shape: From 1 to 50. The smaller it is, the further apart are mean, median and mode.

    >>> import core
    >>> p = core.Gamma(2)
    >>> p.mean, round(p.median, 4), p.mode
    (2.0, 1.6783, 1.0)
    >>> [round(p.minimiser(q), 4) for q in (2, 1, 0.001)]
    [2.0, 1.6783, 1.3475]
    >>> print(f"{p.pdf(1):.4f} {p.expected_loss(2, q=2):.4f}")
    0.3679 2.0000
    """

    shape: float

    def __post_init__(self) -> None:
        within("shape", self.shape, 1, 50)

    @property
    def mean(self) -> float:
        """The mean, which minimises the loss at q = 2."""
        return float(self.shape)

    @property
    def median(self) -> float:
        """The median, which minimises the loss at q = 1."""
        return float(scipy.special.gammaincinv(self.shape, 0.5))

    @property
    def mode(self) -> float:
        """Where the density peaks."""
        return self.shape - 1.0

    def pdf(self, t: ArrayLike) -> Array:
        """The density, in the shape of `t`."""
        values = real_array("t", t)
        logs = (
            scipy.special.xlogy(self.shape - 1, np.abs(values)) - values - math.lgamma(self.shape)
        )
        return np.where(values >= 0, np.exp(logs), 0.0)

    def expected_loss(self, y: ArrayLike, *, q: float) -> Array:
        """E|y − t|^q of (1.91) at the power `q`, in the shape of the predictions `y` > 0."""
        positive("q", q)
        predictions = finite_array("y", y)
        positive("y", float(predictions.min(initial=1)))
        below, above = self._sides(predictions, q + 1)
        return np.asarray((below + above) / (q + 1))

    def minimiser(self, q: float) -> float:
        """The prediction of least loss at the power `q`, where the sides of Result 1.19 balance."""
        positive("q", q)
        low, high = 1e-6, 2 * self.shape + q
        for _ in range(6):
            y = np.linspace(low, high, 17)
            excess = np.subtract(*self._sides(y, q))
            i = int(np.argmax(excess > 0))
            low, high = y[i - 1], y[i]
        return float(low - excess[i - 1] * (high - low) / (excess[i] - excess[i - 1]))

    def _sides(self, y: Array, a: float) -> tuple[Array, Array]:
        """a ∫|y − t|^(a−1) p(t) dt over t < y and over t > y."""
        k = self.shape
        factor = self.pdf(y) * y**a
        below = a * scipy.special.beta(k, a) * scipy.special.hyp1f1(a, k + a, y)
        # Substituting t − y = eᵘ makes the integrand decay at both ends. Taking out
        # ∫ s^(a−1) e^(−s) ds = Γ(a) first removes its slow tail for small a.
        u = np.arange(-40, 5.5, 0.2)
        s = np.exp(u)
        rest = np.expm1((k - 1) * np.log1p(s / y[..., None])) @ np.exp(a * u - s) * 0.2
        return factor * below, self.pdf(y) * (math.gamma(a + 1) + a * rest)
