"""Least squares and ridge regression for the polynomial (1.1)."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core import precise
from core.basis import MAX_ORDER
from core.checks import Array, finite_array, flag, whole, within
from core.data import Data, Dataset, as_dataset
from core.solving import every_order, features, rms_errors, solve
from core.summaries import in_short


def design_matrix(x: ArrayLike, *, order: int) -> Array:
    """The design matrix Φ, with Φₙⱼ = xₙʲ, so that (1.1) is y = Φw and (1.122) is ΦᵀΦw = Φᵀt.

    Args:
        x: The inputs, of shape (N,).
        order: M, the highest power.

    Returns:
        Φ, of shape (N, M + 1).

    >>> import core
    >>> core.design_matrix([1, 2, 3], order=2)
    array([[1., 1., 1.],
           [1., 2., 4.],
           [1., 3., 9.]])
    """
    whole("order", order, 0)
    inputs = finite_array("x", x, ndim=1)
    powers = np.ones((order + 1, len(inputs)))
    for j in range(order):
        np.multiply(powers[j], inputs, out=powers[j + 1])
    return powers.T


def sum_of_squares(data: Data, w: ArrayLike, *, ln_lambda: float | None = None) -> float:
    """The error (1.2) of any coefficients or, given `ln_lambda`, the regularised error (1.4).

    Args:
        data: A `Dataset`, or a pair (x, t), which is taken in its own units.
        w: w₀ … w_M, of shape (M + 1,).
        ln_lambda: ln λ, or None for no penalty. The penalty includes w₀.

    Returns:
        Half the sum of the squared residuals, plus λ‖w‖²/2.

    >>> import core
    >>> core.sum_of_squares(([0, 1, 2], [1, 3, 2]), [1, 1], ln_lambda=0)
    2.0
    """
    data, weights = as_dataset("data", data), finite_array("w", w, ndim=1)
    whole("the number of coefficients", len(weights), 1)
    residuals = np.polyval(weights[::-1], data.x) - data.t
    return float(residuals @ residuals + _penalty(ln_lambda) * (weights @ weights)) / 2


def _penalty(ln_lambda: float | None) -> float:
    if ln_lambda is None:
        return 0.0
    within("ln_lambda", ln_lambda, -700, 700)
    return math.exp(ln_lambda)


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted polynomial y(x, w) of (1.1), as `least_squares` returns it.

    Attributes:
        data: The training set.
        order: M, the highest power.
        penalty: λ, which is 0 for plain least squares.
        penalise_intercept: Whether λ acts on w₀ too.

    >>> import core
    >>> fit = core.least_squares(([0, 1, 2, 3], [1, 3, 2, 5]), order=1)
    >>> fit.order, fit.unique, fit.w.round(3)
    (1, True, array([1.1, 1.1]))
    >>> fit.predict([4, 5]).round(3)
    array([5.5, 6.6])
    >>> print(f"{fit.rms():.3f} {fit.rms(([4], [6])):.3f} {fit.beta_ml:.3f}")
    0.822 0.500 1.481
    """

    data: Dataset
    order: int
    penalty: float
    penalise_intercept: bool

    def __repr__(self) -> str:
        penalty = f", ln λ={math.log(self.penalty):.4g}" if self.penalty else ""
        facts = f"M={self.order}{penalty}, N={len(self.data)}, training RMS={self.rms():.4g}"
        return f"<Fit: {facts}, w={in_short(self.w)}>"

    @property
    def unique(self) -> bool:
        """False if other coefficients fit as well; these then have the least ‖w‖."""
        return self.penalty > 0 or self.order < self.data.projection(self.order).basis.rank

    def predict(self, x: ArrayLike) -> Array:
        """y(x, w) of (1.1), in the shape of `x`."""
        return self.data.t_scale.outward(features(self.data, x, self.order) @ self.c)

    def rms(self, data: Data | None = None) -> float:
        """The root-mean-square error (1.3) on `data`, or on the training set; NaN if empty."""
        if data is None:
            return self._training_rms
        return float(rms_errors(self.data, self.c[:, None], as_dataset("data", data))[0])

    @property
    def beta_ml(self) -> float:
        """β_ML of (1.63): the noise precision that the training residuals imply."""
        variance = self.rms() ** 2
        return 1 / variance if variance else math.inf

    @cached_property
    def w(self) -> Array:
        """w₀ … w_M, of shape (M + 1,), in the data's own units."""
        data = self.data
        basis, refinable = data.projection(self.order).basis, self.unique and not self.penalty
        if data.scales is None and not (refinable and self._rounding_shows()):
            return self.scaled_w
        with localcontext(prec=precise.DIGITS):
            origin, unit = Decimal(data.x_scale.origin), Decimal(data.x_scale.unit)
            c = precise.decimals(self.c * data.t_scale.unit)
            c[0] += Decimal(data.t_scale.origin) * Decimal(basis.off[0])
            if refinable:
                sums = data.power_sums
                offset, slope = (Decimal(sums.centre) - origin) / unit, Decimal(sums.width) / unit
                c = precise.refine(c, precise.monomials(basis, self.order, offset, slope), sums)
            w = precise.monomials(basis, self.order, -origin / unit, 1 / unit) @ c
        return np.asarray(w, dtype=float)

    @cached_property
    def c(self) -> Array:
        """The coefficients in the data's orthonormal basis, (M + 1,).

        :meta private:
        """
        if self.unique and not self.penalty:
            return self.data.projection(self.order).z[: self.order + 1]
        return self._solution[0][:, 0]

    @property
    def scaled_w(self) -> Array:
        """The coefficients that the penalty sees: `w` itself, unless the data are standardised.

        :meta private:
        """
        return self._solution[1][:, 0]

    @cached_property
    def _training_rms(self) -> float:
        return self.rms(self.data)

    @cached_property
    def _solution(self) -> tuple[Array, Array]:
        penalties = np.array([self.penalty])
        return solve(self.data, self.order, penalties, penalise_intercept=self.penalise_intercept)

    def _rounding_shows(self) -> bool:
        """Whether rounding in c can reach the seventh digit of the smallest coefficient."""
        least = self.data.projection(self.order).basis.spectrum(self.order).s[-1]
        return bool(np.abs(self.c).max() > 1e9 * least * np.abs(self.scaled_w).min())


def least_squares(
    data: Data, *, order: int, ln_lambda: float | None = None, penalise_intercept: bool = True
) -> Fit:
    """Minimise the sum-of-squares error (1.2) or, given `ln_lambda`, the regularised error (1.4).

    Args:
        data: The training set: a `Dataset`, or a pair (x, t) of shape (N,) each.
        order: M, from 0 to 15.
        ln_lambda: ln λ, or None for no penalty.
        penalise_intercept: Whether the penalty includes w₀.

    Returns:
        A `Fit`. With fewer than M + 1 distinct inputs and no penalty, the one of least ‖w‖.

    >>> import core
    >>> fit = core.least_squares(core.sine_data(n=10, seed=6), order=9, ln_lambda=-18)
    >>> fit
    <Fit: M=9, ln λ=-18, N=10, training RMS=0.2213, w=[0.333, -5.516, …, -640.1]>
    >>> round(fit.rms(core.sine_data(n=100, seed=core.TEST_SEED)), 4)
    0.3933
    """
    whole("order", order, 0, MAX_ORDER)
    flag("penalise_intercept", penalise_intercept)
    return Fit(as_dataset("data", data), order, _penalty(ln_lambda), penalise_intercept)


def rms_by_order(train: Data, on: Data) -> Array:
    """The error (1.3) of the least-squares fit at every order (Figure 1.5).

    Args:
        train: The data to fit: a `Dataset`, or a pair (x, t).
        on: The data to measure the error on, in the same form.

    Returns:
        The errors for M = 0 … 15, of shape (16,).

    >>> import core
    >>> test = core.sine_data(n=100, seed=core.TEST_SEED)
    >>> core.rms_by_order(core.sine_data(), test)[:5].round(3)
    array([0.75 , 0.535, 0.544, 0.356, 0.374])
    """
    train, on = as_dataset("train", train), as_dataset("on", on)
    return rms_errors(train, every_order(train, MAX_ORDER), on)


def rms_by_penalty(
    train: Data,
    on: Data,
    *,
    order: int,
    ln_lambdas: ArrayLike,
    penalise_intercept: bool = True,
) -> Array:
    """The error (1.3) of the ridge fit (1.4) at each penalty (Figure 1.8), from one SVD.

    Args:
        train: The data to fit: a `Dataset`, or a pair (x, t).
        on: The data to measure the error on, in the same form.
        order: M, from 0 to 15.
        ln_lambdas: The values of ln λ, of shape (L,).
        penalise_intercept: Whether the penalty includes w₀.

    Returns:
        The errors, of shape (L,).

    >>> import core
    >>> train, test = core.sine_data(), core.sine_data(n=100, seed=core.TEST_SEED)
    >>> core.rms_by_penalty(train, test, order=9, ln_lambdas=[-18, -9, 0]).round(3)
    array([0.393, 0.369, 0.56 ])
    """
    train, on = as_dataset("train", train), as_dataset("on", on)
    penalties = np.exp(finite_array("ln_lambdas", ln_lambdas, ndim=1))
    flag("penalise_intercept", penalise_intercept)
    c, _ = solve(train, order, penalties, penalise_intercept=penalise_intercept)
    return rms_errors(train, c, on)
