"""Declare the parameters that the views of two classes share."""

from collections.abc import Mapping
from functools import cached_property, partial

import core
from app import kit

_RARE = [*kit.log_stops(-4, -2), 0.02]
_PRIORS = [0, *_RARE, *(k / 20 for k in range(1, 20)), *(round(1 - p, 4) for p in _RARE[::-1]), 1]
_COSTS = [0, 0.001, 0.002, 0.005, 0.01, 0.02, *(k / 20 for k in range(1, 20)), *kit.log_stops(0, 6)]


def loss_setting(names: tuple[str, str]) -> kit.Numbers:
    """Return the parameter for the 2 × 2 loss matrix of the classes with these names."""
    return kit.Numbers(
        (0.0, 1.0, 1.0, 0.0),
        accepts="four numbers from 0 to 1e6",
        valid=lambda v: len(v) == 4 and min(v) >= 0 and max(v) <= 1e6,
        grid=lambda _: kit.Grid(down="truth", rows=names, across="decide", columns=names),
        label="loss",
        doc="What each decision costs, with a row for each true class: L₁₁, L₁₂, L₂₁, L₂₂.",
        group="Loss",
    )


def prior_setting(name: str) -> kit.Real:
    """Return the parameter for the prior of the first class, which has this name."""
    return kit.Real(
        0.5,
        bounds=(0, 1),
        stops=_PRIORS,
        label=f"prior of {name}",
        symbol="p",
        doc=f"How common {name} is, before anything is measured.",
        group="Classes",
        carried=True,
    )


def _mean(default: float, *, symbol: str, of: str) -> kit.Real:
    return kit.Real(
        default,
        bounds=(-5, 5),
        step=0.1,
        label="mean",
        symbol=symbol,
        doc=f"Where the {of} class’s measurements are centred.",
        group="Classes",
        carried=True,
    )


def _width(*, symbol: str, of: str) -> kit.Real:
    return kit.Real(
        1,
        bounds=(0.1, 5),
        step=0.05,
        label="width",
        symbol=symbol,
        doc=f"The standard deviation of the {of} class’s measurements.",
        group="Classes",
        carried=True,
    )


class Classes(kit.Settings):
    """The parameters of two Gaussian classes, and of the rule that decides between them."""

    prior1 = prior_setting("class 1")
    mu1 = _mean(-1, symbol="μ₁", of="first")
    sigma1 = _width(symbol="σ₁", of="first")
    mu2 = _mean(1, symbol="μ₂", of="second")
    sigma2 = _width(symbol="σ₂", of="second")
    loss = loss_setting(("class 1", "class 2"))
    theta = kit.RealOrOff(
        None,
        bounds=(0, 1),
        step=0.01,
        label="threshold",
        symbol="θ",
        doc="A case is left undecided unless one posterior is above this.",
        group="Reject",
        clears=("reject_cost",),
    )
    reject_cost = kit.RealOrOff(
        None,
        bounds=(0, 1e6),
        stops=_COSTS,
        label="cost of rejecting",
        symbol="λ",
        doc="In place of θ: a case is left undecided if that is cheaper than either decision.",
        group="Reject",
    )
    x_hat = kit.RealOrOff(
        None,
        bounds=(-10, 10),
        step=0.1,
        label="your boundary",
        symbol="x̂",
        doc="A boundary of your own, to compare with the best one.",
        group="Show",
    )
    first_side = kit.Choice(
        "auto",
        choices={"auto": "Automatic", "left": "Left", "right": "Right"},
        label="side of class 1",
        doc="Which side of your boundary is class 1; by default, the one that the best rule has.",
    )
    densities = kit.Choice(
        "joint",
        choices={"conditional": "Conditional", "joint": "Joint"},
        label="densities",
        doc="A conditional density has area 1; a joint one is scaled by its class’s prior.",
        group="Show",
    )

    @cached_property
    def classes(self) -> core.TwoClasses:
        first, second = core.Gaussian(self.mu1, self.sigma1), core.Gaussian(self.mu2, self.sigma2)
        return core.TwoClasses(first, second, self.prior1, getattr(self, "second_mode", 0.0))

    @cached_property
    def rule(self) -> core.Rule:
        """The rule of least expected loss."""
        return self.classes.decide([self.loss[:2], self.loss[2:]])

    @property
    def first_on_left(self) -> bool:
        """Whether class 1 is decided to the left of the person's own boundary."""
        if self.first_side != "auto":
            return self.first_side == "left"
        one_boundary = len(self.rule.boundaries) == 1
        return self.rule.region.starts_inside if one_boundary else self.mu1 <= self.mu2

    @cached_property
    def drawn_rule(self) -> core.Rule:
        """The person's own rule if they drew a boundary, or else the best."""
        if self.x_hat is None:
            return self.rule
        return self.rule.with_boundary(self.x_hat, first_on_left=self.first_on_left)

    @cached_property
    def rejection(self) -> core.Rejection | None:
        return reject(self.drawn_rule, self.theta, self.reject_cost)

    @property
    def rejected(self) -> core.Region:
        return self.rejection.region if self.rejection else core.Region(False)

    @cached_property
    def outcomes(self) -> core.Array:
        """The joint probabilities of each class (a row) and the drawn rule's 1, 2 or reject."""
        return self.drawn_rule.outcomes(self.rejected)

    def boundary_buttons(self) -> list[kit.Button]:
        """Return the buttons that draw, remove and flip the person's own boundary."""
        button = partial(kit.button_for, group="Classes")
        if self.x_hat is None:
            return [button("draw", "Draw my own boundary", x_hat=1.5)]
        return [
            button("erase", "Remove my boundary", x_hat=None, first_side="auto"),
            button("flip", "Flip", first_side="right" if self.first_on_left else "left"),
        ]

    def shown(self) -> Mapping[str, kit.Shown]:
        return {} if self.reject_cost is None else {"theta": kit.Shown(value=None)}

    def as_python(self, name: str) -> str:
        if name != "rule":
            return super().as_python(name)
        classes = repr(self.classes).replace("Gaussian", "core.Gaussian")
        return f"core.{classes}.decide(loss={self.rule.loss.tolist()})"


def reject(rule: core.Rule, theta: float | None, cost: float | None) -> core.Rejection | None:
    """Apply the reject option, if it is on. A `cost` replaces the threshold θ (Result 1.17)."""
    if cost is not None:
        return rule.reject(cost=cost)
    return None if theta is None else rule.reject(theta=theta)
