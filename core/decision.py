"""Two classes (§1.5): their densities and posteriors, and the rules that decide between them."""

import math
from dataclasses import dataclass
from decimal import Decimal, localcontext
from functools import cached_property
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, frozen, instance, within
from core.crossings import gaussian_wins, mixture_wins
from core.gaussian import Gaussian
from core.regions import Region
from core.summaries import in_short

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


class Rejection(NamedTuple):
    """What the reject option (§1.5.3) does, as `Rule.reject` returns it.

    Attributes:
        region: The inputs left undecided, a `Region`.
        reject_rate: Their probability.
        accepted_error_rate: The error rate on the others; NaN where less than 1e-300 is accepted.

    >>> import core
    >>> rule = core.TwoClasses(core.Gaussian(-1, 1), core.Gaussian(1, 1)).decide()
    >>> _, rate, errors = rule.reject(theta=0.9)
    >>> print(f"{rate:.3f} {errors:.3f}")
    0.521 0.037
    """

    region: Region
    reject_rate: float
    accepted_error_rate: float


@dataclass(frozen=True, eq=False)
class Rule:
    """A decision for every x (§1.5.1), as `TwoClasses.decide` returns it.

    Attributes:
        classes: The `TwoClasses`.
        loss: The loss matrix, of shape (2, 2).
        region: Where class 1 is decided, a `Region`. Outside it, class 2 is.

    >>> import core
    >>> best = core.TwoClasses(core.Gaussian(-1, 1), core.Gaussian(1, 1)).decide()
    >>> best.boundaries, round(best.error_rate, 3), best.confusion[0].round(3)
    ((0.0,), 0.159, array([0.421, 0.079]))
    >>> round(best.excess_loss(best.with_boundary(1)), 3)
    0.103
    >>> best.outcomes(best.reject(theta=0.9).region)[0].round(3)
    array([0.23 , 0.009, 0.261])
    >>> print(f"{best.expected_loss:.3f} {best.loss_with_rejection(0.2):.3f}")
    0.159 0.112
    """

    classes: TwoClasses
    loss: Array
    region: Region

    def __repr__(self) -> str:
        rates = f"error rate={self.error_rate:.4g}, expected loss={self.expected_loss:.4g}"
        return f"<Rule: boundaries={in_short(np.array(self.boundaries))}, {rates}>"

    @property
    def boundaries(self) -> tuple[float, ...]:
        """The values of x at which the decision changes, in order."""
        return self.region.edges

    @cached_property
    def confusion(self) -> Array:
        """p(true class k, decision j), of shape (2, 2)."""
        return self.outcomes(Region(False))[:, :2]

    def outcomes(self, rejected: Region) -> Array:
        """p(true class k, outcome), (2, 3): decide class 1, class 2, or be in `rejected`."""
        instance("rejected", rejected, Region)
        regions = self.region & ~rejected, ~self.region & ~rejected, rejected
        return np.exp([[self.classes.log_mass(k, r) for r in regions] for k in (0, 1)])

    @property
    def error_rate(self) -> float:
        """The probability of a mistake (1.78)."""
        return float(self.confusion[0, 1] + self.confusion[1, 0])

    @property
    def expected_loss(self) -> float:
        """The expected loss (1.80)."""
        return float((self.loss * self.confusion).sum())

    def loss_with_rejection(self, cost: float) -> float:
        """(1.80) with a third action, rejecting at this `cost` wherever that is the cheapest."""
        within("cost", cost)
        losses = np.column_stack([self.loss, [cost, cost]])
        return float((losses * self.outcomes(self.reject(cost=cost).region)).sum())

    def with_boundary(self, x_hat: float, *, first_on_left: bool = True) -> Rule:
        """The rule with one boundary, `x_hat` (Figure 1.24). `first_on_left` places class 1."""
        within("x_hat", x_hat)
        return Rule(self.classes, self.loss, Region(first_on_left, (x_hat,)))

    def excess_loss(self, other: Rule) -> float:
        """How much more `other` loses than this best rule, summed only where they disagree."""
        instance("other", other, Rule)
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
