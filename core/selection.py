"""Model selection (§1.3): cross-validation and the information criteria."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.basis import MAX_ORDER, SIZE
from core.caching import cached_property
from core.checks import Array, finite_array, whole
from core.data import Data, Dataset, as_dataset
from core.polynomial import features, solve

INTERPOLATES_BELOW = 1e-9
_OVERFLOW = 1e200
_HIGH_LEVERAGE = 0.9


class CrossValidation:
    """S-fold cross-validation (Figure 1.18), as `cross_validation` returns it.

    Point i, in order of x, is in fold i mod S. Errors are the RMS over all held-out points, and
    NaN on overflow or under two points.

    Attributes:
        folds: S, which is at most N.
        fold: The fold of each point, of shape (N,).

    >>> import core
    >>> split = core.cross_validation(core.sine_data(n=30), folds=10)
    >>> split.by_order[:4].round(3), round(split.rms(order=9), 3)
    (array([0.779, 0.556, 0.587, 0.328]), 0.374)
    >>> split.by_penalty(order=9, ln_lambdas=[-18, -9, 0]).round(3)
    array([0.363, 0.329, 0.52 ])
    """

    def __init__(self, data: Data, folds: int) -> None:
        whole("folds", folds, 2)
        self.data = data = as_dataset("data", data)
        self.folds = min(folds, len(data))
        self.fold: NDArray[np.intp] = np.empty(len(data), dtype=np.intp)
        self.fold[np.argsort(data.x, kind="stable")] = np.arange(len(data)) % max(self.folds, 1)

    def __repr__(self) -> str:
        return f"<CrossValidation: {self.folds} folds, N={len(self.data)}>"

    def rms(
        self, *, order: int, ln_lambda: float | None = None, penalise_intercept: bool = True
    ) -> float:
        """The error of `least_squares` at this `order`, `ln_lambda` and `penalise_intercept`."""
        whole("order", order, 0, MAX_ORDER)
        if ln_lambda is None:
            return float(self.by_order[order])
        (error,) = self.by_penalty(
            order=order, ln_lambdas=[ln_lambda], penalise_intercept=penalise_intercept
        )
        return float(error)

    @cached_property
    @np.errstate(over="ignore", invalid="ignore")
    def by_order(self) -> Array:
        """The error of least squares at each order 0 … 15, of shape (16,)."""
        if len(self.data) < 2:
            return np.full(SIZE, math.nan)
        _, q, t = self.data.orthonormal()
        residuals = t[:, None] - np.cumsum(q * self.data.projection.z, axis=1)
        q, residuals = self._stack(q), self._stack(residuals)
        # Without fold f the Gram matrix is I − Q_fᵀQ_f. Where that is well conditioned, the
        # held-out errors follow from the full fit; the other folds, at most 17, are refitted.
        gram = np.eye(SIZE) - q.mT @ q
        refit = np.einsum("fnk,fnk->f", q, q) > _HIGH_LEVERAGE
        refit[refit] = np.linalg.eigvalsh(gram[refit])[:, 0] < 1e-5
        total = _downdated(q[~refit], residuals[~refit], gram[~refit])
        for fold in np.flatnonzero(refit):
            train, held_out = self._split(int(fold))
            rank, z = train.projection.basis.rank, train.projection.z
            predicted = np.cumsum(held_out[:, :SIZE] * z, axis=1)
            for order in range(rank, SIZE):
                c, _ = solve(train, order, np.zeros(1), penalise_intercept=True)
                predicted[:, order] = held_out[:, : order + 1] @ c[:, 0]
            total += ((predicted - held_out[:, SIZE:]) ** 2).sum(axis=0)
        return self._pooled(total)

    @np.errstate(over="ignore", invalid="ignore")
    def by_penalty(
        self, *, order: int, ln_lambdas: ArrayLike, penalise_intercept: bool = True
    ) -> Array:
        """The error of ridge regression of that `order` at each of `ln_lambdas`, in their shape.

        `penalise_intercept` is as in `least_squares`.
        """
        whole("order", order, 0, MAX_ORDER)
        penalties = np.exp(finite_array("ln_lambdas", ln_lambdas, ndim=1))
        if len(self.data) < 2:
            return np.full(len(penalties), math.nan)
        if self.folds == len(self.data):
            total = self._left_out_singly(order, penalties, penalise_intercept=penalise_intercept)
        else:
            total = np.zeros(len(penalties))
        for train, held_out in self._splits:
            c, _ = solve(train, order, penalties, penalise_intercept=penalise_intercept)
            total += ((held_out[:, : order + 1] @ c - held_out[:, SIZE:]) ** 2).sum(axis=0)
        return self._pooled(total)

    @cached_property
    def _splits(self) -> list[tuple[Dataset, Array]]:
        """The folds that ridge regression must refit. Of single points, that is at most 17."""
        if self.folds < len(self.data):
            return [self._split(fold) for fold in range(self.folds)]
        return [self._split(int(fold)) for fold in self.fold[self._dominant]]

    @cached_property
    def _dominant(self) -> NDArray[np.bool_]:
        """The points whose leverage can come too near to 1 to divide by the difference."""
        _, q, _ = self.data.orthonormal()
        return np.asarray(np.vecdot(q, q) > _HIGH_LEVERAGE)

    def _left_out_singly(self, order: int, penalties: Array, *, penalise_intercept: bool) -> Array:
        """Σ (rₙ / (1 − hₙ))² over the other points, from the full fit's residuals and leverages."""
        basis, q, t = self.data.orthonormal()
        q, t = q[~self._dominant, : order + 1], t[~self._dominant]
        first = 0 if penalise_intercept else 1
        u, s, _, _ = basis.spectrum(order, first)
        c, _ = solve(self.data, order, penalties, penalise_intercept=penalise_intercept)
        shrinkage = s**2 / (s**2 + penalties[:, None])
        slack = 1 - (q[:, :first] ** 2).sum(axis=1) - shrinkage @ ((q[:, first:] @ u) ** 2).T
        errors = c.T @ q.T - t
        errors /= slack
        return np.asarray(np.vecdot(errors, errors))

    def _split(self, fold: int) -> tuple[Dataset, Array]:
        """The training set, and the held-out [features, t] reduced to at most 17 rows."""
        train, held = self.data[self.fold != fold], self.fold == fold
        t = self.data.t_scale.inward(self.data.t[held])
        rows = np.column_stack([features(train, self.data.x[held], SIZE - 1), t])
        # Left out, a wild outlier can overflow the high orders; that must not spoil the low ones.
        rows = np.nan_to_num(rows, nan=_OVERFLOW).clip(-_OVERFLOW, _OVERFLOW)
        return train, np.asarray(np.linalg.qr(rows, mode="r")) if len(rows) > SIZE else rows

    def _stack(self, rows: Array) -> Array:
        """(N, 16) as (folds, points in a fold, 16), padded with zeros."""
        padded = np.zeros((math.ceil(len(rows) / self.folds) * self.folds, SIZE))
        padded[: len(rows)] = rows[np.argsort(self.data.x, kind="stable")]
        return np.ascontiguousarray(padded.reshape(-1, self.folds, SIZE).swapaxes(0, 1))

    def _pooled(self, total: Array) -> Array:
        rms = np.sqrt(np.where(total < _OVERFLOW, total, math.nan) / len(self.data))
        return np.asarray(rms * self.data.t_scale.unit)


def cross_validation(data: Data, *, folds: int = 10) -> CrossValidation:
    """Split data into folds (Figure 1.18). A `Dataset` remembers its last few splits.

    Args:
        data: A `Dataset`, or a pair (x, t) of shape (N,) each.
        folds: S, at least 2. N or more is leave-one-out.

    Returns:
        A `CrossValidation`, which gives the held-out error of any order or penalty.

    >>> import core
    >>> round(core.cross_validation(core.sine_data(n=30), folds=10).rms(order=3), 4)
    0.3281
    """
    whole("folds", folds, 2)
    data = as_dataset("data", data)
    if not isinstance(split := data.memo.get(folds), CrossValidation):
        if len(data.memo) >= 4:
            data.memo.clear()
        split = data.memo[folds] = CrossValidation(data, folds)
    return split


def _downdated(q: Array, residuals: Array, gram: Array) -> Array:
    """Σ‖r + Q G⁻¹Qᵀ r‖² over the folds. One Cholesky factor serves every order, as they nest."""
    factor = np.linalg.cholesky(gram)
    whitened = np.zeros_like(q)
    for k in range(SIZE):
        known = whitened[:, :, :k] @ factor[:, k, :k, None]
        whitened[:, :, k] = (q[:, :, k] - known[:, :, 0]) / factor[:, k, k, None]
    errors = residuals + whitened @ np.triu(whitened.mT @ residuals)
    return np.asarray((errors**2).sum(axis=(0, 1)))


def information_criteria(data: Data) -> tuple[Array, Array]:
    """AIC (1.73) and BIC at every order. As in the book, larger is better.

    Each counts M + 2 parameters, the weights and β, and is NaN where the fit interpolates.

    Args:
        data: A `Dataset`, or a pair (x, t) of shape (N,) each.

    Returns:
        AIC and BIC for M = 0 … 15, each of shape (16,).

    >>> import core
    >>> aic, bic = core.information_criteria(core.sine_data(n=30))
    >>> int(aic.argmax()), int(bic.argmax())
    (3, 3)
    """
    data = as_dataset("data", data)
    n = max(len(data), 1)
    rms = np.sqrt(data.projection.misfit / n)
    rms = np.where(rms < INTERPOLATES_BELOW, math.nan, rms * data.t_scale.unit)
    log_likelihood = -n * (np.log(rms) + (math.log(2 * math.pi) + 1) / 2)  # (1.62) at (1.63)
    parameters = np.arange(SIZE) + 2
    return log_likelihood - parameters, log_likelihood - parameters * math.log(n) / 2
