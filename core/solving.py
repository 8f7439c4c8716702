"""The linear algebra of a fit, in the data's orthonormal basis: coefficients c, and errors."""

import math

import numpy as np
from numpy.typing import ArrayLike

from core.basis import MAX_ORDER
from core.checks import Array, finite_array, whole
from core.data import Dataset, Projection

_NO_PENALTY = np.zeros(1)
_BLOCK = 2048


def solve(
    data: Dataset, order: int, penalties: Array, *, penalise_intercept: bool
) -> tuple[Array, Array]:
    """Result 1.2 for each λ: c and w, both (M + 1, number of λ). Give λ = 0 only by itself."""
    whole("order", order, 0, MAX_ORDER)
    frees_intercept = not penalise_intercept and len(data) and penalties.any()
    return _solve(data.projection(order), order, penalties, first=1 if frees_intercept else 0)


def _solve(
    projection: Projection, order: int, penalties: Array, *, first: int
) -> tuple[Array, Array]:
    """The penalty acts on the powers from `first` on."""
    basis, z = projection.basis, projection.z[: order + 1]
    u, s, v, directions = basis.spectrum(order, first)
    stiffness = (s * s)[:, None] + penalties
    along_v = (s * (z[first:].dot(u)))[:, None] / np.where(stiffness > 0, stiffness, 1)
    c, w = directions.dot(along_v), v.dot(along_v)
    if first:
        row = basis.powers[0, : order + 1]
        c, w = np.vstack([np.full(len(penalties), z[0]), c]), np.vstack([z[0] - row[1:] @ w, w])
        w[0] /= row[0]
    if not np.count_nonzero(penalties):
        c[: basis.rank] = z[: basis.rank, None]
    return c, w


def every_order(data: Dataset, highest: int) -> Array:
    """The least-squares c of each order up to `highest`, as the columns of a square array."""
    projection = data.projection(highest)
    c = projection.z[: highest + 1, None] * np.tri(highest + 1).T
    for order in range(projection.basis.rank, highest + 1):
        c[: order + 1, order] = _solve(projection, order, _NO_PENALTY, first=0)[0][:, 0]
    return c


def features(data: Dataset, x: ArrayLike, order: int) -> Array:
    """The data's orthonormal polynomials up to `order` at `x`, along a new last axis."""
    inputs = data.x_scale.inward(finite_array("x", x))
    values = data.projection(order).basis.at(inputs.ravel(), order)
    return values.reshape(*inputs.shape, order + 1)


def blocks(count: int) -> list[slice]:
    """Runs of rows, so short that their residuals under many fits stay in the processor's cache."""
    return [slice(start, start + _BLOCK) for start in range(0, count, _BLOCK)]


def rms_errors(train: Dataset, c: Array, on: Dataset) -> Array:
    """(1.3) on a set, for each column of `c`."""
    if not len(on):
        return np.full(c.shape[1], math.nan)
    order = len(c) - 1
    if on is train:
        basis, _, z, misfit = train.projection(order)
        total = misfit[order] + ((c - z[: order + 1, None])[: basis.rank] ** 2).sum(axis=0)
    else:
        p, t = features(train, on.x, order).T, train.t_scale.inward(on.t)
        total = np.zeros(c.shape[1])
        for block in blocks(len(on)):
            residuals = c.T @ p[:, block]
            residuals -= t[block]
            total += np.vecdot(residuals, residuals)
    return np.asarray(np.sqrt(total / len(on)) * train.t_scale.unit)
