"""Decisions between two classes (§1.5): least error, least loss and the reject option."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from core.caching import cached_property
from core.checks import Array, finite_array, within
from core.crossings import gaussian_wins, mixture_wins
from core.gaussian import Gaussian
from core.regions import Region

ZERO_ONE = ((0.0, 1.0), (1.0, 0.0))
SECOND_MODE_OFFSET = -3.0
"""Where class 1's second mode lies, in its standard deviations from the first."""


@dataclass(frozen=True)
class TwoClasses:
    """Two Gaussian classes. A share `second_mode` of the first may sit in a mode to its left.

    >>> rule = TwoClasses(Gaussian(-1, 1), Gaussian(1, 1)).decide(loss=[[0, 1000], [1, 0]])
    >>> print(f"{rule.boundaries[0]:.4f} {rule.expected_loss:.4f}")
    3.4539 0.4986
    """

    first: Gaussian
    second: Gaussian
    prior1: float = 0.5
    second_mode: float = 0.0

    def __post_init__(self) -> None:
        within("prior1", self.prior1, 0, 1)
        within("second_mode", self.second_mode, 0, 1)

    @property
    def priors(self) -> Array:
        return np.array([self.prior1, 1 - self.prior1])

    def conditional(self, x: ArrayLike) -> Array:
        """p(x | Cₖ), with the class along a new first axis."""
        return np.exp(self._log_conditional(x))

    def joint(self, x: ArrayLike) -> Array:
        """p(x, Cₖ)."""
        return (self.conditional(x).T * self.priors).T

    def posterior(self, x: ArrayLike) -> Array:
        """p(Cₖ | x) of (1.82), from the log odds so that it holds where both densities vanish."""
        first, second = self._log_conditional(x)
        odds = first - second + special.logit(self.prior1)
        return np.asarray(special.expit([odds, -odds]))

    def log_mass(self, k: int, region: Region) -> float:
        """ln p(x ∈ region, Cₖ), with k = 0 for the first class."""
        prior = 1 - self.prior1 if k else self.prior1
        parts = [
            math.log(prior) + math.log(share) + mode.log_mass(low, high)
            for share, mode in (self.modes[k] if prior else ())
            for low, high in region
        ]
        return float(np.logaddexp.reduce(parts)) if parts else -math.inf

    def decide(self, loss: ArrayLike = ZERO_ONE) -> "Rule":
        """The rule (1.81) of least expected loss. Rows are the true class; ties go to class 1."""
        matrix = finite_array("loss", loss)
        if matrix.shape != (2, 2):
            raise ValueError(f"loss must be a 2×2 matrix, not of shape {matrix.shape}")
        return Rule(self, matrix, self.no_dearer(matrix[:, 0], matrix[:, 1]))

    def no_dearer(self, this: ArrayLike, that: ArrayLike) -> Region:
        """Where Σₖ thisₖ p(Cₖ | x) ≤ Σₖ thatₖ p(Cₖ | x), for two actions' losses by class."""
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
        """For each class, its Gaussians and their shares."""
        moved = Gaussian(self.first.mu + SECOND_MODE_OFFSET * self.first.sigma, self.first.sigma)
        shares = [(1 - self.second_mode, self.first), (self.second_mode, moved)]
        return [mode for mode in shares if mode[0]], [(1.0, self.second)]

    def _log_conditional(self, x: ArrayLike) -> Array:
        parts = ([math.log(s) + mode.log_pdf(x) for s, mode in modes] for modes in self.modes)
        return np.array([np.logaddexp.reduce(part) for part in parts])


class Rejection(NamedTuple):
    """The inputs left undecided, their probability, and the error rate on the others."""

    region: Region
    reject_rate: float
    accepted_error_rate: float
    """NaN where less than 1e-300 is accepted."""


@dataclass(frozen=True, eq=False)
class Rule:
    """Decide class 1 inside `region`, and class 2 outside it."""

    classes: TwoClasses
    loss: Array
    region: Region

    @property
    def boundaries(self) -> tuple[float, ...]:
        return self.region.edges

    @cached_property
    def confusion(self) -> Array:
        """p(true class k, decision j), (2, 2)."""
        return self.outcomes(Region(False))[:, :2]

    def outcomes(self, rejected: Region) -> Array:
        """p(true class k, outcome), (2, 3): decide class 1, decide class 2, or reject."""
        regions = self.region & ~rejected, ~self.region & ~rejected, rejected
        return np.exp([[self.classes.log_mass(k, r) for r in regions] for k in (0, 1)])

    @property
    def error_rate(self) -> float:
        """(1.78)."""
        return float(self.confusion[0, 1] + self.confusion[1, 0])

    @property
    def expected_loss(self) -> float:
        """(1.80)."""
        return float((self.loss * self.confusion).sum())

    def loss_with_rejection(self, cost: float) -> float:
        """(1.80) with a third action, rejecting at this `cost` wherever that is the cheapest.

        >>> rule = TwoClasses(Gaussian(-1, 1), Gaussian(1, 1)).decide()
        >>> print(f"{rule.expected_loss:.3f} {rule.loss_with_rejection(0.2):.3f}")
        0.159 0.112
        """
        losses = np.column_stack([self.loss, [cost, cost]])
        return float((losses * self.outcomes(self.reject(cost=cost).region)).sum())

    def with_boundary(self, x_hat: float, *, first_on_left: bool = True) -> "Rule":
        """The rule that decides class 1 on one side of `x_hat` (Figure 1.24)."""
        within("x_hat", x_hat)
        return Rule(self.classes, self.loss, Region(first_on_left, (x_hat,)))

    def excess_loss(self, other: "Rule") -> float:
        """How much more `other` loses than this best rule, summed only where they disagree."""
        to_second, to_first = self.region & ~other.region, other.region & ~self.region
        moved = [
            math.exp(self.classes.log_mass(k, to_second))
            - math.exp(self.classes.log_mass(k, to_first))
            for k in (0, 1)
        ]
        return max(0.0, float((self.loss[:, 1] - self.loss[:, 0]) @ moved))

    def reject(self, *, theta: float | None = None, cost: float | None = None) -> Rejection:
        """Reject where the largest posterior is at most `theta` (Figure 1.26), or else where no
        class has an expected loss below the `cost` of rejecting (Result 1.17).
        """
        if theta is not None and cost is None:
            within("theta", theta, 0, 1)
            first, second = (self.classes.no_dearer(unit, [theta] * 2) for unit in np.eye(2))
        elif cost is not None and theta is None:
            within("cost", cost)
            first, second = (self.classes.no_dearer([cost] * 2, action) for action in self.loss.T)
        else:
            raise ValueError("give one of theta and cost")
        region, mass = first & second, self.classes.log_mass
        accepted = np.logaddexp(mass(0, ~region), mass(1, ~region))
        wrong = np.logaddexp(mass(0, ~region & ~self.region), mass(1, ~region & self.region))
        error_rate = math.exp(wrong - accepted) if accepted >= math.log(1e-300) else math.nan
        reject_rate = min(1.0, math.exp(mass(0, region)) + math.exp(mass(1, region)))
        return Rejection(region, reject_rate, error_rate)
