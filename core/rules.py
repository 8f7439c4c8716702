"""A rule for deciding between two classes (§1.5): its errors, its loss and the reject option."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from core.caching import cached_property
from core.checks import Array, instance, within
from core.regions import Region
from core.summaries import in_short

if TYPE_CHECKING:
    from core.decision import TwoClasses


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

    classes: "TwoClasses"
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

    def with_boundary(self, x_hat: float, *, first_on_left: bool = True) -> "Rule":
        """The rule with one boundary, `x_hat` (Figure 1.24). `first_on_left` places class 1."""
        within("x_hat", x_hat)
        return Rule(self.classes, self.loss, Region(first_on_left, (x_hat,)))

    def excess_loss(self, other: "Rule") -> float:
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
