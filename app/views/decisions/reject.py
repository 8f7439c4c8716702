"""Figure 1.26: leave the doubtful inputs undecided."""

from functools import lru_cache

import numpy as np

import core
from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.formatting import number, percent, plain
from app.scene.marks import Line, Points
from app.scene.scene import Equation, Plot, Scene
from app.views.decisions.shared.classes import METERS, Classes, measure
from app.views.decisions.shared.plots import density_plot, posterior_plot
from app.views.view import View

_DOUBTS = np.array(
    [0.5, 0.45, 0.4, 0.33, 0.26, 0.2, 0.14, 0.09, 0.05, 0.025, 0.01, 3e-3, 3e-4, 1e-6]
)
_PERCENT = tuple((k / 2, f"{50 * k}%") for k in range(3))
_ERROR_AXIS = Axis("error if accepted", 0, 0.32, tuple((k / 10, f"{10 * k}%") for k in range(4)))


def draw(p: Classes, m: Values) -> Scene:
    rejected, error = m.get("reject_rate", 0.0), m.get("accepted_error_rate", m["error_rate"])
    trade_off = Plot(
        "trade_off",
        Axis("rejected", -0.02, 1.02, _PERCENT),
        _ERROR_AXIS,
        [
            _curve(p.classes, p.loss, p.reject_cost is not None),
            Points("ink", rejected, error, "now"),
        ],
    )
    if p.reject_cost is None:
        tex, limit = r"\max_k\,p(\mathcal{C}_k|x)\le\theta", p.theta
    else:
        tex, limit = r"\min_j\sum_kL_{kj}\,p(\mathcal{C}_k|x)\ge\lambda", p.reject_cost
    name = "θ" if p.reject_cost is None else "λ"
    numbers = (
        "rejection is off"
        if limit is None
        else f"{name} = {plain(limit)} rejects {percent(rejected)}"
    )
    accepted = 1 - rejected
    return Scene(
        [
            [posterior_plot(p, labelled=True, size=1.1)],
            [density_plot(p, mistakes=("", ""), labelled=False), trade_off],
        ],
        [
            Equation("Reject where", "§1.5.3", tex, numbers),
            Equation(
                "Error on the rest",
                "1.78",
                r"\frac{p(\text{mistake},\text{accepted})}{p(\text{accepted})}",
                f"= {number(error * accepted)} / {number(accepted)} = {percent(error)}"
                if accepted
                else "",
            ),
        ],
    )


@lru_cache(maxsize=64)
def _curve(classes: core.TwoClasses, loss: tuple[float, ...], by_cost: bool) -> Line:
    rule = classes.decide([loss[:2], loss[2:]])
    if by_cost:
        # The cheaper action costs most where the two tie, and least where a class is certain.
        first = np.linspace(0, 1, 2001)
        cheaper = (rule.loss.T @ [first, 1 - first]).min(axis=0)
        costs = cheaper.min() + np.ptp(cheaper) * 2.02 * _DOUBTS
        results = [rule.reject(cost=cost) for cost in costs.tolist()]
    else:
        results = [rule.reject(theta=1 - doubt) for doubt in _DOUBTS.tolist()]
    rates = [0, *(result.reject_rate for result in results)]
    errors = [rule.error_rate, *(result.accepted_error_rate for result in results)]
    return Line("first", rates, errors, "as λ falls" if by_cost else "as θ rises")


VIEW = View(Classes, measure, METERS, draw, ("theta", "prior1", "mu1", "sigma1", "mu2", "sigma2"))
