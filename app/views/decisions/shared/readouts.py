"""Measure and label the readouts of the views of two classes, and build those views."""

from dataclasses import replace
from functools import partial
from typing import Any

import core
from app import kit
from app.views.decisions.shared.params import Classes, reject

DISPLAYS = {
    "boundaries": kit.Display(
        "Boundary",
        doc="Where the best decision changes from one class to the other.",
        text=lambda x: kit.number(x if abs(x) > 1e-12 else 0),
    ),
    "expected_loss": kit.Display("Expected loss", doc="The average cost of a decision."),
    "error_rate": kit.Display(
        "Error rate", doc="The share of cases decided wrongly.", text=kit.percent
    ),
    "reject_rate": kit.Display(
        "Rejected", doc="The share of cases left undecided.", text=kit.percent
    ),
    "accepted_error_rate": kit.Display(
        "Error if accepted",
        doc="The share of wrong decisions among the cases that are not rejected.",
        text=kit.percent,
        undefined="everything is rejected",
    ),
    "loss_with_rejection": kit.Display(
        "Loss with rejection", doc="The average cost of the rule drawn, counting its rejections."
    ),
    "excess_loss": kit.Display(
        "Your excess loss", doc="How much more your boundary costs, on average, than the best."
    ),
}


def measure(
    rule: core.Rule,
    theta: float | None,
    reject_cost: float | None,
    x_hat: float | None,
    first_on_left: bool,
) -> dict[str, Any]:
    drawn = rule if x_hat is None else rule.with_boundary(x_hat, first_on_left=first_on_left)
    readouts: dict[str, Any] = {
        "boundaries": rule.boundaries,
        "expected_loss": rule.expected_loss,
        "error_rate": rule.error_rate,
    }
    if rejection := reject(rule, theta, reject_cost):
        readouts["reject_rate"] = rejection.reject_rate
        readouts["accepted_error_rate"] = rejection.accepted_error_rate
    if reject_cost is not None:
        readouts["loss_with_rejection"] = drawn.loss_with_rejection(reject_cost)
    if x_hat is not None:
        readouts["excess_loss"] = rule.excess_loss(drawn)
    return readouts


def relabel(p: Classes) -> dict[str, kit.Display]:
    """Return new labels for the readouts that are about another rule than the one drawn."""
    labels = {}
    if p.x_hat is not None:
        labels = {
            "boundaries": "Best boundary",
            "expected_loss": "Best rule’s loss",
            "error_rate": "Best rule’s error",
            "accepted_error_rate": "Best rule’s error if accepted",
        }
    displays = {name: replace(DISPLAYS[name], label=label) for name, label in labels.items()}
    if p.rejection:
        for name in ("expected_loss", "error_rate", "excess_loss"):
            display = displays.get(name, DISPLAYS[name])
            displays[name] = replace(
                display, label=f"{display.label} without rejection", aside=True
            )
    return displays


two_class_view = partial(
    kit.View[Any], app="decision_theory", measure=measure, displays=DISPLAYS, relabel=relabel
)
"""This builds the `View` of two classes from its `params`, `draw` and `main`."""
