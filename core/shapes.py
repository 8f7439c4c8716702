"""Densities to compare with a Gaussian of the same mean and variance (§1.6)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, positive, within


@dataclass(frozen=True)
class _Shape:
    mu: float = 0.0
    sigma: float = 1.0

    def __post_init__(self) -> None:
        within("mu", self.mu)
        positive("sigma", self.sigma)

    def _distance(self, x: ArrayLike) -> Array:
        return np.abs(finite_array("x", x) - self.mu)


class Uniform(_Shape):
    """The flat density that meets the constraints (1.105) to (1.107).

    Args:
        mu: The mean μ.
        sigma: The standard deviation σ, not the width.

    >>> import core
    >>> p = core.Uniform(mu=0, sigma=1)
    >>> print(f"{p.width:.4f} {p.pdf(0):.4f} {p.entropy:.4f}")
    3.4641 0.2887 1.2425
    """

    @property
    def width(self) -> float:
        """The length of the interval that it covers, √12 σ."""
        return math.sqrt(12) * self.sigma

    @property
    def entropy(self) -> float:
        """The differential entropy (1.104), in nats."""
        return math.log(self.width)

    def pdf(self, x: ArrayLike) -> Array:
        """The density, in the shape of `x`."""
        return np.where(self._distance(x) <= self.width / 2, 1 / self.width, 0)


class Laplace(_Shape):
    """The density proportional to exp(−√2 |x − μ|/σ), which meets (1.105) to (1.107).

    Args:
        mu: The mean μ.
        sigma: The standard deviation σ, which is √2 times SciPy's `scale`.

    >>> import core
    >>> p = core.Laplace(mu=0, sigma=1)
    >>> print(f"{p.pdf(0):.4f} {p.entropy:.4f}")
    0.7071 1.3466
    """

    @property
    def entropy(self) -> float:
        """The differential entropy (1.104), in nats."""
        return 1 + math.log(math.sqrt(2) * self.sigma)

    def pdf(self, x: ArrayLike) -> Array:
        """The density, in the shape of `x`."""
        scale = self.sigma / math.sqrt(2)
        return np.asarray(np.exp(-self._distance(x) / scale) / (2 * scale))
