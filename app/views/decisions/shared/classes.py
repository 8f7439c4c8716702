"""The parameters and readouts that the two-class views share."""

from typing import Any

import core
from app.params.kinds import About, Choice, Grid, Numbers, Real, RealOrOff, Settings, log_stops
from app.scene.formatting import number, percent
from app.scene.scene import Button, Meter
from core.caching import cached_property

MEANS, WIDTHS = (-5, 5), (0.1, 5)
_RARE = [*log_stops(-4, -2), 0.02]
_PRIORS = [0, *_RARE, *(k / 20 for k in range(1, 20)), *(round(1 - p, 4) for p in _RARE[::-1]), 1]
_COSTS = [0, 0.001, 0.002, 0.005, 0.01, 0.02, *(k / 20 for k in range(1, 20)), *log_stops(0, 6)]


def loss_setting(names: tuple[str, str]) -> Numbers:
    return Numbers(
        (0.0, 1.0, 1.0, 0.0),
        About("the losses L₁₁, L₁₂, L₂₁, L₂₂; rows are the true class", "", "Loss"),
        "four numbers from 0 to 1e6",
        lambda v: len(v) == 4 and min(v) >= 0 and max(v) <= 1e6,
        lambda _: Grid("truth", names, "decide", names),
    )


def prior_setting(name: str) -> Real:
    return Real(0.5, About(f"prior of {name}", "p", "Classes", True), (0, 1), stops=_PRIORS)


class Classes(Settings):
    prior1 = prior_setting("class 1")
    mu1 = Real(-1, About("mean", "μ₁", "Classes", True), MEANS, step=0.1)
    sigma1 = Real(1, About("width", "σ₁", "Classes", True), WIDTHS, step=0.05)
    mu2 = Real(1, About("mean", "μ₂", "Classes", True), MEANS, step=0.1)
    sigma2 = Real(1, About("width", "σ₂", "Classes", True), WIDTHS, step=0.05)
    loss = loss_setting(("class 1", "class 2"))
    theta = RealOrOff(
        None, About("threshold", "θ", "Reject", clears=("reject_cost",)), (0, 1), step=0.01
    )
    reject_cost = RealOrOff(None, About("cost of rejecting", "λ", "Reject"), (0, 1e6), stops=_COSTS)
    x_hat = RealOrOff(None, About("your boundary", "x̂", "Show"), (-10, 10), step=0.1)
    densities = Choice(
        "joint", About("Densities", "", "Show"), {"conditional": "Conditional", "joint": "Joint"}
    )

    @cached_property
    def classes(self) -> core.TwoClasses:
        first, second = core.Gaussian(self.mu1, self.sigma1), core.Gaussian(self.mu2, self.sigma2)
        return core.TwoClasses(first, second, self.prior1, getattr(self, "second_mode", 0.0))

    @cached_property
    def rule(self) -> core.Rule:
        return self.classes.decide([self.loss[:2], self.loss[2:]])

    @property
    def drawn_rule(self) -> core.Rule:
        """The person's own rule if they drew a boundary, or else the best."""
        return self.rule if self.x_hat is None else self.rule.with_boundary(self.x_hat)

    @cached_property
    def rejection(self) -> core.Rejection | None:
        return reject(self.rule, self.theta, self.reject_cost)

    def source(self, name: str) -> str:
        if name == "rule":
            classes = repr(self.classes).replace("Gaussian", "core.Gaussian")
            return f"core.{classes}.decide(loss={self.rule.loss.tolist()})"
        return super().source(name)


def reject(rule: core.Rule, theta: float | None, cost: float | None) -> core.Rejection | None:
    """A cost of rejecting replaces the threshold θ (Result 1.17)."""
    if cost is not None:
        return rule.reject(cost=cost)
    return None if theta is None else rule.reject(theta=theta)


def measure(
    rule: core.Rule, theta: float | None, reject_cost: float | None, x_hat: float | None
) -> dict[str, Any]:
    readouts: dict[str, Any] = {
        "boundaries": rule.boundaries,
        "expected_loss": rule.expected_loss,
        "error_rate": rule.error_rate,
    }
    if rejection := reject(rule, theta, reject_cost):
        readouts["reject_rate"] = rejection.reject_rate
        readouts["accepted_error_rate"] = rejection.accepted_error_rate
    if x_hat is not None:
        readouts["excess_loss"] = rule.excess_loss(rule.with_boundary(x_hat))
    return readouts


def own_boundary(p: Classes) -> Button:
    if p.x_hat is None:
        return Button("Draw my own boundary", "Classes", lambda: {"x_hat": 1.5})
    return Button("Remove my boundary", "Classes", lambda: {"x_hat": None})


METERS = {
    "boundaries": Meter("Boundary", lambda x: number(x if abs(x) > 1e-12 else 0)),
    "expected_loss": Meter("Expected loss"),
    "error_rate": Meter("Error rate", percent),
    "reject_rate": Meter("Rejected", percent),
    "accepted_error_rate": Meter("Error if accepted", percent, "everything is rejected"),
    "excess_loss": Meter("Your excess loss"),
}
