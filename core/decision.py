"""Two classes (§1.5): their densities and posteriors, and the rule of least loss."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext

import numpy as np
import scipy
from numpy.typing import ArrayLike

from core.caching import cached_property
from core.checks import Array, finite_array, frozen, instance, within
from core.crossings import gaussian_wins, mixture_wins
from core.gaussian import Gaussian
from core.regions import Region
from core.rules import Rule

ZERO_ONE = ((0.0, 1.0), (1.0, 0.0))
SECOND_MODE_OFFSET = -3.0
"""Where class 1's second mode lies, in its standard deviations from the first."""


@dataclass(frozen=True)
class TwoClasses:
    """Two classes with Gaussian densities (§1.5). Arrays by class have it as their first axis.

    Args:
        first: p(x | C₁), a `Gaussian`.
        second: p(x | C₂), a `Gaussian`.
        prior1: p(C₁).
        second_mode: The share of the first class that sits in a mode 3σ to its left.

    >>> import core
    >>> classes = core.TwoClasses(core.Gaussian(-1, 1), core.Gaussian(1, 1), prior1=0.25)
    >>> classes.priors, classes.conditional(0).round(3), classes.joint(0).round(3)
    (array([0.25, 0.75]), array([0.242, 0.242]), array([0.06 , 0.181]))
    >>> classes.posterior([0, 1]).round(3)
    array([[0.25 , 0.043],
           [0.75 , 0.957]])
    >>> classes.decide(loss=[[0, 1000], [1, 0]])
    <Rule: boundaries=[2.905], error rate=0.7287, expected loss=0.7405>
    """

    first: Gaussian
    second: Gaussian
    prior1: float = 0.5
    second_mode: float = 0.0

    def __post_init__(self) -> None:
        instance("first", self.first, Gaussian)
        instance("second", self.second, Gaussian)
        within("prior1", self.prior1, 0, 1)
        within("second_mode", self.second_mode, 0, 1)

    @property
    def priors(self) -> Array:
        """p(Cₖ), of shape (2,)."""
        return np.array([self.prior1, 1 - self.prior1])

    def conditional(self, x: ArrayLike) -> Array:
        """p(x | Cₖ), of shape (2, …) for `x` of shape (…)."""
        return np.exp(self._log_conditional(x))

    def joint(self, x: ArrayLike) -> Array:
        """p(x, Cₖ), of shape (2, …) for `x` of shape (…)."""
        return (self.conditional(x).T * self.priors).T

    def posterior(self, x: ArrayLike) -> Array:
        """p(Cₖ | x) of (1.82), of shape (2, …), even for an `x` where both densities vanish."""
        first, second = self._log_conditional(x)
        odds = first - second + scipy.special.logit(self.prior1)
        return np.asarray(scipy.special.expit([odds, -odds]))

    def log_mass(self, k: int, region: Region) -> float:
        """ln p(x ∈ region, Cₖ), with k = 0 for the first class.

        :meta private:
        """
        prior = 1 - self.prior1 if k else self.prior1
        parts = [
            math.log(prior) + math.log(share) + mode.log_mass(low, high)
            for share, mode in (self.modes[k] if prior else ())
            for low, high in region
        ]
        return float(np.logaddexp.reduce(parts)) if parts else -math.inf

    def decide(self, loss: ArrayLike = ZERO_ONE) -> Rule:
        """The `Rule` (1.81) of least expected loss; ties go to class 1.

        `loss` has shape (2, 2), with a row for each true class. By default it counts errors.
        """
        matrix = frozen(finite_array("loss", loss))
        if matrix.shape != (2, 2):
            raise ValueError(f"loss must be a 2×2 matrix, not of shape {matrix.shape}")
        return Rule(self, matrix, self.no_dearer(matrix[:, 0], matrix[:, 1]))

    def no_dearer(self, this: ArrayLike, that: ArrayLike) -> Region:
        """Where Σₖ thisₖ p(Cₖ | x) ≤ Σₖ thatₖ p(Cₖ | x), for two actions' losses by class.

        :meta private:
        """
        (this1, this2), (that1, that2) = np.asarray(this, float), np.asarray(that, float)
        with localcontext(prec=50):
            saving1 = (Decimal(that1) - Decimal(this1)) * Decimal(self.prior1)
            saving2 = (Decimal(that2) - Decimal(this2)) * (1 - Decimal(self.prior1))
            if saving1 * saving2 >= 0:
                return Region(saving1 + saving2 >= 0)
            ratio = -saving1 / saving2
            log_ratio = math.log1p(ratio - 1) if 1e-3 < ratio < 1e300 else float(ratio.ln())
        (_, mode), *other = self.modes[0]
        if other:
            shift = SECOND_MODE_OFFSET * mode.sigma
            wins = mixture_wins(mode, shift, self.second_mode, self.second, log_ratio)
            return wins if saving1 > 0 else ~wins
        if saving1 > 0:
            return gaussian_wins(mode, self.second, log_ratio)
        return gaussian_wins(self.second, mode, -log_ratio)

    @cached_property
    def modes(self) -> tuple[list[tuple[float, Gaussian]], ...]:
        """For each class, its Gaussians and their shares.

        :meta private:
        """
        moved = Gaussian(self.first.mu + SECOND_MODE_OFFSET * self.first.sigma, self.first.sigma)
        shares = [(1 - self.second_mode, self.first), (self.second_mode, moved)]
        return [mode for mode in shares if mode[0]], [(1.0, self.second)]

    def _log_conditional(self, x: ArrayLike) -> Array:
        parts = ([math.log(s) + mode.log_pdf(x) for s, mode in modes] for modes in self.modes)
        return np.array([np.logaddexp.reduce(part) for part in parts])
