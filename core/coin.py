"""A coin's chance of heads μ, as a Bayesian and a frequentist see it (§1.2.3)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, positive, whole


@dataclass(frozen=True)
class Beta:
    """A belief about μ, proportional to μᵃ⁻¹(1 − μ)ᵇ⁻¹: a form that Bayes' theorem (1.43) keeps.

    Args:
        a: Above 0. It acts as a count of heads already seen.
        b: The same for tails. With a = b = 1 the density is flat.

    >>> import core
    >>> belief = core.Beta(2, 2).after(heads=3, tails=0)
    >>> print(belief, f"{belief.mean:.4f} {belief.sd:.4f} {belief.pdf(0.5):.4f}")
    Beta(a=5, b=2) 0.7143 0.1597 0.9375
    """

    a: float
    b: float

    def __post_init__(self) -> None:
        positive("a", self.a)
        positive("b", self.b)

    @property
    def mean(self) -> float:
        """E[μ], which is also the probability that the next toss is heads."""
        return self.a / (self.a + self.b)

    @property
    def sd(self) -> float:
        """The standard deviation of μ."""
        total = self.a + self.b
        return math.sqrt(self.a * self.b / (total + 1)) / total

    def pdf(self, mu: ArrayLike) -> Array:
        """The density, in the shape of `mu`; 0 outside [0, 1]."""
        at = finite_array("mu", mu)
        inside = at.clip(0, 1)
        log_area = math.lgamma(self.a) + math.lgamma(self.b) - math.lgamma(self.a + self.b)
        log_height = scipy.special.xlogy(self.a - 1, inside) + scipy.special.xlog1py(
            self.b - 1, -inside
        )
        return np.where(at == inside, np.exp(log_height - log_area), 0)

    def after(self, *, heads: int, tails: int) -> Beta:
        """The posterior (1.44), once so many `heads` and `tails` are seen."""
        whole("heads", heads, 0)
        whole("tails", tails, 0)
        return Beta(self.a + heads, self.b + tails)


def bootstrap_heads(*, heads: int, tails: int) -> Array:
    """The bootstrap of §1.2.3 for N tosses, taken exactly over every possible resample.

    Args:
        heads: How many of the tosses were heads.
        tails: How many were tails. There must be at least one toss.

    Returns:
        The probability that N draws from the tosses, with replacement, hold k heads and so give
        μ_ML = k/N, for k = 0 … N, of shape (N + 1,).

    >>> import core
    >>> core.bootstrap_heads(heads=1, tails=1), core.bootstrap_heads(heads=3, tails=0)
    (array([0.25, 0.5 , 0.25]), array([0., 0., 0., 1.]))
    """
    whole("heads", heads, 0)
    whole("tails", tails, 0)
    n = heads + tails
    whole("the number of tosses", n, 1)
    k = np.arange(n + 1)
    log_ways = np.append(0, np.cumsum(np.log(k[:0:-1] / k[1:])))
    return np.asarray(
        np.exp(log_ways + scipy.special.xlogy(k, heads / n) + scipy.special.xlogy(n - k, tails / n))
    )
