"""Model selection (§1.3): cross-validation and the information criteria."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.basis import MAX_ORDER, SIZE
from core.checks import Array, finite_array, flag, whole, within
from core.data import Data, Dataset, as_dataset
from core.solving import blocks, every_order, features, solve

INTERPOLATES_BELOW = 1e-9
_OVERFLOW = 1e200
_LEAST_SLACK = 1e-5
"""Held-out errors follow from the full fit by dividing by 1 − h, for the fold's leverage h. A fold
that leaves less than this is refitted instead, and there are at most 16 such."""
type _Partial = tuple[Array, list[int]]
"""Sums of squared held-out errors, and the folds that they still lack."""


class CrossValidation:
    """S-fold cross-validation (Figure 1.18), as `cross_validation` returns it.

    Point i, in order of x, is in fold i mod S. Errors are the RMS over all held-out points, and
    NaN on overflow or under two points.

    Attributes:
        folds: S, which is at most N.

    >>> import core
    >>> split = core.cross_validation(core.sine_data(n=30), folds=10)
    >>> split.by_order[:4].round(3), round(split.rms(order=9), 3)
    (array([0.779, 0.556, 0.587, 0.328]), 0.374)
    >>> split.by_penalty(order=9, ln_lambdas=[-18, -9, 0]).round(3)
    array([0.363, 0.329, 0.52 ])
    >>> split.fold[8:12].tolist()
    [8, 9, 0, 1]
    """

    def __init__(self, data: Data, folds: int) -> None:
        whole("folds", folds, 2)
        self.data = data = as_dataset("data", data)
        self.folds = min(folds, len(data))
        self._by_size: dict[int, Array] = {}
        self._splits: dict[tuple[int, int], tuple[Dataset, Array]] = {}

    def __repr__(self) -> str:
        return f"<CrossValidation: {self.folds} folds, N={len(self.data)}>"

    @cached_property
    def fold(self) -> NDArray[np.intp]:
        """The fold of each point, of shape (N,)."""
        fold = np.empty(len(self.data), dtype=np.intp)
        fold[self._in_order] = np.arange(len(fold)) % max(self.folds, 1)
        return fold

    def rms(
        self, *, order: int, ln_lambda: float | None = None, penalise_intercept: bool = True
    ) -> float:
        """The error of `least_squares` at this `order`, `ln_lambda` and `penalise_intercept`."""
        whole("order", order, 0, MAX_ORDER)
        if ln_lambda is None:
            return float(self._up_to(order)[order])
        within("ln_lambda", ln_lambda)
        (error,) = self.by_penalty(
            order=order, ln_lambdas=[ln_lambda], penalise_intercept=penalise_intercept
        )
        return float(error)

    @property
    def by_order(self) -> Array:
        """The error of least squares at each order 0 … 15, of shape (16,)."""
        return self._up_to(MAX_ORDER)

    @np.errstate(over="ignore", invalid="ignore")
    def by_penalty(
        self, *, order: int, ln_lambdas: ArrayLike, penalise_intercept: bool = True
    ) -> Array:
        """The error of ridge regression of that `order` at each of `ln_lambdas`, in their shape.

        `penalise_intercept` is as in `least_squares`.
        """
        whole("order", order, 0, MAX_ORDER)
        flag("penalise_intercept", penalise_intercept)
        penalties = np.exp(finite_array("ln_lambdas", ln_lambdas, ndim=1))
        if len(self.data) < 2:
            return np.full(len(penalties), math.nan)
        if self.folds == len(self.data):
            total, refit = self._ridge_singly(order, penalties, first=int(not penalise_intercept))
        else:
            total, refit = np.zeros(len(penalties)), list(range(self.folds))
        for fold in refit:
            train, held_out = self._split(fold, order)
            c, _ = solve(train, order, penalties, penalise_intercept=penalise_intercept)
            total += _squared_errors(held_out, c)
        return self._pooled(total)

    @cached_property
    def _in_order(self) -> NDArray[np.intp]:
        """Equal inputs keep their order. The sort that promises so is several times slower."""
        x = self.data.x
        order = np.argsort(x)
        return order if np.diff(x[order]).all() else np.argsort(x, kind="stable")

    @np.errstate(over="ignore", invalid="ignore")
    def _up_to(self, order: int) -> Array:
        """The errors of least squares at `order` and below, and at any others that come free."""
        size = self.data.basis_size(order)
        if len(self.data) < 2:
            return np.full(size, math.nan)
        if size not in self._by_size:
            _, q, t = self.data.orthonormal(order)
            residuals = t[:, None] - q @ (self.data.projection(order).z[:, None] * np.tri(size).T)
            short_cut = self._plain_singly if self.folds == len(t) else self._plain_in_folds
            total, refit = short_cut(q, residuals)
            for fold in refit:
                train, held_out = self._split(fold, order)
                total += _squared_errors(held_out, every_order(train, size - 1))
            self._by_size[size] = self._pooled(total)
        return self._by_size[size]

    def _plain_singly(self, q: Array, residuals: Array) -> _Partial:
        """Σ (rₙ / (1 − hₙ))² at each order."""
        slack = 1 - np.cumsum(q * q, axis=1)
        dominant = slack[:, -1] < _LEAST_SLACK
        errors = residuals[~dominant] / slack[~dominant]
        return (errors**2).sum(axis=0), self._folds_of(dominant)

    def _plain_in_folds(self, q: Array, residuals: Array) -> _Partial:
        """Σ‖r + Q G⁻¹Qᵀ r‖² at each order, where G = I − QᵀQ is the Gram matrix without a fold."""
        q, residuals, size = self._stack(q), self._stack(residuals), q.shape[1]
        gram = np.eye(size) - q.mT @ q
        refit = gram.trace(axis1=1, axis2=2) < size - 1 + _LEAST_SLACK
        refit[refit] = np.linalg.eigvalsh(gram[refit])[:, 0] < _LEAST_SLACK
        gram[refit], q[refit], residuals[refit] = np.eye(size), 0, 0
        # One Cholesky factor serves every order, as they nest.
        whitened = q @ np.linalg.inv(np.linalg.cholesky(gram)).mT
        residuals += whitened @ (whitened.mT @ residuals * np.tri(size).T)
        return np.einsum("fnk,fnk->k", residuals, residuals), np.flatnonzero(refit).tolist()

    def _ridge_singly(self, order: int, penalties: Array, *, first: int) -> _Partial:
        """Σ (rₙ / (1 − hₙ))² at each penalty, which acts on the powers from `first` on."""
        basis, q, t = self.data.orthonormal(order)
        q = q.T[: order + 1]
        u, s, _, _ = basis.spectrum(order, first)
        c, _ = solve(self.data, order, penalties, penalise_intercept=not first)
        shrinkage = s**2 / (s**2 + penalties[:, None])
        dominant = np.einsum("kn,kn->n", q, q) > 1 - _LEAST_SLACK
        if refit := self._folds_of(dominant):
            q, t = q[:, ~dominant], t[~dominant]
        total = np.zeros(len(penalties))
        for block in blocks(len(t)):
            errors, slack = c.T @ q[:, block], shrinkage @ (u.T @ q[first:, block]) ** 2
            slack -= 1 - first / len(self.data)
            errors -= t[block]
            errors /= slack
            total += np.vecdot(errors, errors)
        return total, refit

    def _folds_of(self, points: NDArray[np.bool_]) -> list[int]:
        return self.fold[points].tolist() if points.any() else []

    def _split(self, fold: int, order: int) -> tuple[Dataset, Array]:
        """The training set, and the held-out [features, t] reduced to at most 17 rows."""
        size = self.data.basis_size(order)
        if (fold, size) not in self._splits:
            held = self.fold == fold
            train, t = self.data[~held], self.data.t_scale.inward(self.data.t[held])
            rows = np.column_stack([features(train, self.data.x[held], size - 1), t])
            # Left out, a wild outlier can overflow the high orders, and must not spoil the low.
            rows = np.fmax(np.fmin(rows, _OVERFLOW), -_OVERFLOW)
            reduced = np.asarray(np.linalg.qr(rows, mode="r")) if len(rows) > size else rows
            self._splits[fold, size] = train, reduced
        return self._splits[fold, size]

    def _stack(self, rows: Array) -> Array:
        """(N, size) as (folds, points in a fold, size), padded with zeros."""
        padded = np.zeros((math.ceil(len(rows) / self.folds) * self.folds, rows.shape[1]))
        padded[: len(rows)] = rows.take(self._in_order, axis=0)
        return np.ascontiguousarray(padded.reshape(-1, self.folds, rows.shape[1]).swapaxes(0, 1))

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


def _squared_errors(held_out: Array, c: Array) -> Array:
    """Their sum for each column of `c`, over the rows [features, t]."""
    return np.asarray(((held_out[:, : len(c)] @ c - held_out[:, -1:]) ** 2).sum(axis=0))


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
    rms = np.sqrt(data.projection(MAX_ORDER).misfit / n)
    rms = np.where(rms < INTERPOLATES_BELOW, math.nan, rms * data.t_scale.unit)
    log_likelihood = -n * (np.log(rms) + (math.log(2 * math.pi) + 1) / 2)  # (1.62) at (1.63)
    parameters = np.arange(SIZE) + 2
    return log_likelihood - parameters, log_likelihood - parameters * math.log(n) / 2
