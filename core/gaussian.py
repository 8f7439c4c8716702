"""The univariate Gaussian (§1.2.4)."""

import math
from dataclasses import dataclass

import numpy as np
import scipy
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, instance, positive, real, real_array, whole, within
from core.seeded import normals


@dataclass(frozen=True)
class Gaussian:
    """𝒩(x | μ, σ²) of (1.46).

    Args:
        mu: The mean μ.
        sigma: The standard deviation σ, not the variance.

    >>> import core
    >>> p = core.Gaussian(mu=1, sigma=2)
    >>> print(f"{p.pdf(0):.4f} {p.log_pdf(0):.4f} {p.cdf(0):.4f} {p.entropy:.4f}")
    0.1760 -1.7371 0.3085 2.1121
    >>> print(f"{p.log_likelihood(p.sample(5, seed=6)):.2f} {p.log_mass(101, 103):.2f}")
    -9.61 -1254.83
    """

    mu: float = 0.0
    sigma: float = 1.0

    def __post_init__(self) -> None:
        within("mu", self.mu)
        positive("sigma", self.sigma)

    @property
    def entropy(self) -> float:
        """The differential entropy (1.110), in nats."""
        return (1 + math.log(2 * math.pi)) / 2 + math.log(self.sigma)

    def log_pdf(self, x: ArrayLike) -> Array:
        """The logarithm of (1.46), in the shape of `x`."""
        z = (real_array("x", x) - self.mu) / self.sigma
        return np.asarray(-z * z / 2 - math.log(self.sigma * math.sqrt(2 * math.pi)))

    def pdf(self, x: ArrayLike) -> Array:
        """The density (1.46), in the shape of `x`."""
        return np.exp(self.log_pdf(x))

    def cdf(self, x: ArrayLike) -> Array:
        """The cumulative distribution (1.28), in the shape of `x`."""
        return np.asarray(scipy.special.ndtr((real_array("x", x) - self.mu) / self.sigma))

    def log_mass(self, low: float, high: float) -> float:
        """ln p(`low` < x < `high`), with full relative accuracy far out in either tail."""
        low, high = real("low", low), real("high", high)
        a, b = (low - self.mu) / self.sigma, (high - self.mu) / self.sigma
        if a > -b:
            a, b = -b, -a
        outer, inner = float(scipy.special.log_ndtr(b)), float(scipy.special.log_ndtr(a))
        return outer + math.log(-math.expm1(inner - outer)) if inner < outer else -math.inf

    def log_likelihood(self, x: ArrayLike) -> float:
        """(1.54), for the observations `x`."""
        return float(self.log_pdf(finite_array("x", x)).sum())

    def sample(self, n: int, *, seed: int) -> Array:
        """`n` draws, of shape (n,), which are the same for the same `seed`."""
        return self.mu + self.sigma * normals(n, seed=seed)


def maximum_likelihood(x: ArrayLike) -> tuple[Array, Array]:
    """μ_ML (1.55) and σ²_ML (1.56) of a Gaussian.

    Args:
        x: One sample of shape (N,) or (N, 1), or many of shape (…, N). In a pandas table, each
            column is a sample.

    Returns:
        The mean and the variance of each sample, both of shape (…).

    >>> import core
    >>> [float(value) for value in core.maximum_likelihood([1, 3])]
    [2.0, 1.0]
    """
    samples = np.atleast_1d(finite_array("x", x))
    if samples.shape[1:] == (1,):
        samples = samples[:, 0]
    elif hasattr(x, "columns"):
        samples = samples.T
    whole("the size of a sample", samples.shape[-1], 1)
    return samples.mean(axis=-1), samples.var(axis=-1)


def variance_bias(n: int) -> float:
    """The factor by which maximum likelihood underestimates a variance (1.58).

    Args:
        n: The number of points in a sample.

    Returns:
        E[σ²_ML] / σ², which is (n − 1) / n.

    >>> import core
    >>> core.variance_bias(2)
    0.5
    """
    whole("n", n, 1)
    return (n - 1) / n


def log_normal_pdf(y: ArrayLike, of: Gaussian) -> Array:
    """The density of y = eˣ, by the change of variable (1.27).

    Args:
        y: Values above 0, of any shape.
        of: The `Gaussian` that x follows.

    Returns:
        The density, in the shape of `y`.

    >>> import core
    >>> core.log_normal_pdf([0.5, 1], core.Gaussian(0, 1)).round(4)
    array([0.6275, 0.3989])
    """
    instance("of", of, Gaussian)
    values = finite_array("y", y)
    positive("y", float(values.min(initial=1)))
    return of.pdf(np.log(values)) / values


def log_normal_mode(of: Gaussian) -> float:
    """The mode of y = eˣ, which the Jacobian in (1.27) moves below the image e^μ of the mode of x.

    Args:
        of: The `Gaussian` that x follows.

    Returns:
        exp(μ − σ²).

    >>> import core
    >>> round(core.log_normal_mode(core.Gaussian(0, 1)), 4)
    0.3679
    """
    instance("of", of, Gaussian)
    return math.exp(of.mu - of.sigma**2)
