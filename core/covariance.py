"""Means and covariances of two variables (§1.2.2)."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, whole

_ANGLES = np.linspace(0, 2 * np.pi, 97)
_CIRCLE = np.array([np.cos(_ANGLES), np.sin(_ANGLES)])


class Moments(NamedTuple):
    """The averages (1.35) over a set of pairs, as `moments` returns them.

    Attributes:
        mean: E[x] and E[y], of shape (2,).
        covariance: The matrix (1.42), of shape (2, 2), with the variances on its diagonal.
        correlation: cov[x, y] over both standard deviations; NaN if either is 0.
        variance_of_sum: var[x + y], which is var[x] + var[y] + 2 cov[x, y].

    >>> import core
    >>> found = core.moments([0, 1, 2], [0, 2, 1])
    >>> print(f"{found.correlation:.2f} {found.variance_of_sum:.2f}")
    0.50 2.00
    """

    mean: Array
    covariance: Array
    correlation: float
    variance_of_sum: float


def moments(x: ArrayLike, y: ArrayLike) -> Moments:
    """The mean and covariance (1.41) of N equally likely pairs, so dividing by N and not N − 1.

    Args:
        x: The first of each pair, of shape (N,).
        y: The second, in the same shape.

    Returns:
        The four results, as `Moments`.

    >>> import core
    >>> core.moments([-1, 0, 1], [1, 0, 1]).correlation  # y = x² depends on x all the same
    0.0
    """
    xs, ys = finite_array("x", x, ndim=1), finite_array("y", y, ndim=1)
    if len(xs) != len(ys):
        raise ValueError(f"x has {len(xs)} values but y has {len(ys)}")
    whole("the number of pairs", len(xs), 1)
    # Measured from the first pair, so that a constant has a variance of exactly 0.
    offsets = np.array([xs - xs[0], ys - ys[0]])
    centre = offsets.mean(axis=1)
    offsets -= centre[:, None]
    covariance = offsets @ offsets.T / len(xs)
    scale = math.sqrt(covariance[0, 0]) * math.sqrt(covariance[1, 1])
    if abs(covariance[0, 1]) < 4e-15 * scale:  # only rounding is left of terms that cancel
        covariance[0, 1] = covariance[1, 0] = 0
    correlation = min(max(float(covariance[0, 1]) / scale, -1), 1) if scale else math.nan
    sums = offsets.sum(axis=0)
    mean = np.array([xs[0], ys[0]]) + centre
    return Moments(mean, covariance, correlation, float(sums @ sums) / len(xs))


def ellipse(mean: ArrayLike, covariance: ArrayLike, *, radius: ArrayLike = 1) -> Array:
    """A contour of the Gaussian (1.52) in two dimensions: (x − μ)ᵀΣ⁻¹(x − μ) = radius².

    Args:
        mean: μ, of shape (2,).
        covariance: Σ, of shape (2, 2). A singular one gives a segment or a point.
        radius: In standard deviations: one number, or several of shape (R,).

    Returns:
        The x and then the y of a closed curve, of shape (2, 97) or (2, R, 97).

    >>> import core
    >>> core.ellipse([0, 0], [[4, 0], [0, 1]], radius=2).max(axis=1)
    array([4., 2.])
    """
    centre, matrix = finite_array("mean", mean, ndim=1), finite_array("covariance", covariance)
    if (centre.shape, matrix.shape) != ((2,), (2, 2)):
        shapes = f"{centre.shape} and {matrix.shape}"
        raise ValueError(f"mean and covariance must have shapes (2,) and (2, 2), not {shapes}")
    variances, directions = np.linalg.eigh(matrix)
    rounding = 1e-9 * np.abs(matrix).max()
    if variances[0] < -rounding or abs(matrix[0, 1] - matrix[1, 0]) > rounding:
        raise ValueError("covariance must be symmetric, with no negative variance in any direction")
    around = directions * np.sqrt(variances.clip(0)) @ _CIRCLE
    radii = finite_array("radius", radius)[..., None]
    return np.array([middle + radii * way for middle, way in zip(centre, around, strict=True)])
