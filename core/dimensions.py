"""The curse of dimensionality (§1.4)."""

import math

import numpy as np
import scipy
from numpy.typing import ArrayLike, NDArray

from core.checks import Array, finite_array, whole, within
from core.seeded import normals


def shell_fraction(epsilon: ArrayLike, *, dimensions: int) -> Array:
    """The share (1.76) of a unit sphere's volume that lies within ε of its surface.

    Args:
        epsilon: Depths from 0 to 1, of any shape.
        dimensions: D.

    Returns:
        1 − (1 − ε)ᴰ, in the shape of `epsilon`.

    >>> import core
    >>> print(f"{core.shell_fraction(0.01, dimensions=100):.3f}")
    0.634
    """
    whole("dimensions", dimensions, 1)
    depth = finite_array("epsilon", epsilon)
    for extreme in (depth.min(initial=0), depth.max(initial=0)):
        within("epsilon", float(extreme), 0, 1)
    return np.asarray(0.0 - np.expm1(scipy.special.xlog1py(dimensions, -depth)))


def radial_density(r: ArrayLike, *, dimensions: int) -> Array:
    """The density (1.148) of ‖x‖ for a standard Gaussian, which holds for large D too.

    Args:
        r: Radii of at least 0, of any shape.
        dimensions: D.

    Returns:
        The density, in the shape of `r`.

    >>> import core
    >>> core.radial_density([1, 4.4], dimensions=20).round(4)
    array([0.    , 0.5657])
    """
    whole("dimensions", dimensions, 1)
    radius = finite_array("r", r)
    within("r", float(radius.min(initial=0)), 0)
    constant = (1 - dimensions / 2) * math.log(2) - math.lgamma(dimensions / 2)
    return np.asarray(
        np.exp(constant + scipy.special.xlogy(dimensions - 1, radius) - radius**2 / 2)
    )


def radial_mode(dimensions: int) -> float:
    """Where the radial density (1.148) peaks.

    Args:
        dimensions: D.

    Returns:
        √(D − 1).

    >>> import core
    >>> core.radial_mode(101)
    10.0
    """
    whole("dimensions", dimensions, 1)
    return math.sqrt(dimensions - 1)


def cell_count(*, dimensions: int, divisions: int) -> int:
    """The number of cells in a regular grid (Figure 1.21).

    Args:
        dimensions: D.
        divisions: The cells along each axis.

    Returns:
        `divisions` to the power D, exactly.

    >>> import core
    >>> core.cell_count(dimensions=12, divisions=3)
    531441
    """
    whole("dimensions", dimensions, 1)
    whole("divisions", divisions, 1)
    return math.prod([int(divisions)] * dimensions)


def coefficient_count(*, dimensions: int, order: int) -> int:
    """The number (1.139) of independent coefficients of a polynomial in several variables.

    Args:
        dimensions: D, the number of variables.
        order: M.

    Returns:
        (D + M)! / (D! M!), exactly.

    >>> import core
    >>> core.coefficient_count(dimensions=100, order=3)
    176851
    """
    whole("dimensions", dimensions, 1)
    whole("order", order, 0)
    return math.comb(dimensions + order, order)


def three_classes(*, n: int = 100, seed: int = 6) -> tuple[Array, NDArray[np.intp]]:
    """Generated points of three classes in the unit square, in place of Figure 1.19's.

    Args:
        n: The number of points.
        seed: Chooses them.

    Returns:
        The points, of shape (n, 2), and their classes 0, 1 and 2, of shape (n,).

    >>> import core
    >>> points, labels = core.three_classes(n=4)
    >>> points[0].round(3), labels.tolist()
    (array([0.436, 0.682]), [0, 1, 2, 0])
    """
    whole("n", n, 0)
    labels = np.arange(n) % 3
    centres = np.array([[0.3, 0.68], [0.68, 0.62], [0.5, 0.25]])
    spreads = np.array([[0.12, 0.13], [0.12, 0.16], [0.2, 0.1]])
    points = centres[labels] + spreads[labels] * normals(2 * n, seed=seed).reshape(n, 2)
    return 1 - np.abs(1 - np.abs(points)), labels  # reflected at the edges


def cell_of(points: ArrayLike, *, divisions: int) -> NDArray[np.intp]:
    """The cells of Figure 1.20's grid that points lie in.

    Args:
        points: Coordinates from 0 to 1, of shape (…, D). Others go to the nearest cell.
        divisions: The cells along each axis.

    Returns:
        The index along each axis, in the shape of `points`.

    >>> import core
    >>> core.cell_of([0.1, 0.8], divisions=4).tolist()
    [0, 3]
    """
    whole("divisions", divisions, 1)
    return np.clip((finite_array("points", points) * divisions).astype(np.intp), 0, divisions - 1)


def cell_majorities(points: ArrayLike, labels: ArrayLike, *, divisions: int) -> NDArray[np.intp]:
    """The classifier of Figure 1.20: the commonest class in each cell, and the lowest in a tie.

    Args:
        points: Points in the unit square, of shape (N, 2).
        labels: Their classes 0, 1, …, of shape (N,).
        divisions: The cells along each axis.

    Returns:
        The classes, of shape (divisions, divisions), with −1 for an empty cell.

    >>> import core
    >>> core.cell_majorities([[0.1, 0.1], [0.9, 0.2]], [0, 1], divisions=2).tolist()
    [[0, -1], [1, -1]]
    """
    cells, classes = cell_of(points, divisions=divisions), finite_array("labels", labels, ndim=1)
    if cells.shape != (len(classes), 2):
        raise ValueError(f"points must have shape ({len(classes)}, 2), not {cells.shape}")
    whole_classes = classes.astype(np.intp)
    if (whole_classes != np.abs(classes)).any():
        raise ValueError("labels must be whole numbers of at least 0")
    shape = divisions, divisions, int(whole_classes.max(initial=0)) + 1
    ballots = np.ravel_multi_index((*cells.T, whole_classes), shape)
    votes = np.bincount(ballots, minlength=math.prod(shape)).reshape(shape)
    return np.where(votes.any(axis=2), votes.argmax(axis=2), -1)
