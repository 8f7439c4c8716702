"""Show how leaving the doubtful inputs undecided lowers the error on the rest (Figure 1.26)."""

from functools import lru_cache

import numpy as np

import core
from app import kit
from app.views.decisions.shared.params import Classes
from app.views.decisions.shared.plots import density_plot, posterior_plot
from app.views.decisions.shared.readouts import two_class_view

_DOUBTS = np.array(
    [0.5, 0.45, 0.4, 0.33, 0.26, 0.2, 0.14, 0.09, 0.05, 0.025, 0.01, 3e-3, 3e-4, 1e-6]
)
_REJECTED_AXIS = kit.Axis("rejected", -0.02, 1.02, marked=(0, 0.5, 1), percent=True)
_ERROR_AXIS = kit.Axis("error if accepted", 0, 0.32, marked=(0, 0.1, 0.2, 0.3), percent=True)


def draw(p: Classes, m: kit.Values) -> kit.Scene:
    rule, by_cost = p.drawn_rule, p.reject_cost is not None
    rejected = p.rejection.reject_rate if p.rejection else 0.0
    error = p.rejection.accepted_error_rate if p.rejection else rule.error_rate
    curve = _curve(p.classes, p.loss, rule.region, by_cost=by_cost)
    trade_off = kit.Plot(
        "trade_off",
        tab="The trade-off",
        x=_REJECTED_AXIS,
        y=_ERROR_AXIS.including(curve.y, error),
        marks=[curve, kit.Points(rejected, error, style="ink", name="now")],
        size=0.8,
    )
    accepted = 1 - rejected
    on_the_rest = (
        f"= {kit.number(error * accepted)} / {kit.number(accepted)} = {kit.percent(error)}"
    )
    posteriors, densities = _classes(p, m)
    return kit.Scene(
        rows=[[posteriors], [densities, trade_off]],
        equations=[
            _condition(p, rejected),
            kit.Equation(
                "Error on the rest" if p.x_hat is None else "Your error on the rest",
                tag="1.78",
                tex=r"\frac{p(\text{mistake},\text{accepted})}{p(\text{accepted})}",
                numbers=on_the_rest if accepted else "",
            ),
        ],
    )


def _classes(p: Classes, _: kit.Values) -> list[kit.Plot]:
    """Return the plots of the posteriors and of the densities."""
    return [posterior_plot(p, labelled=True), density_plot(p, labelled=False, size=1.1)]


def _condition(p: Classes, rejected: float) -> kit.Equation:
    if p.reject_cost is None:
        name, limit, tex = "θ", p.theta, r"\max_k\,p(\mathcal{C}_k|x)\le\theta"
    else:
        name, limit, tex = "λ", p.reject_cost, r"\min_j\sum_kL_{kj}\,p(\mathcal{C}_k|x)\ge\lambda"
    numbers = "rejection is off"
    if limit is not None:
        numbers = f"{name} = {kit.plain(limit)} rejects {kit.percent(rejected)}"
    return kit.Equation("Reject where", tag="§1.5.3", tex=tex, numbers=numbers)


@lru_cache(maxsize=64)
def _curve(
    classes: core.TwoClasses, loss: tuple[float, ...], region: core.Region, *, by_cost: bool
) -> kit.Line:
    """Trace the error against the share rejected. It is cached, as θ and λ do not change it."""
    rule = core.Rule(classes, np.reshape(loss, (2, 2)), region)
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
    return kit.Line(rates, errors, style="fourth", name="as λ falls" if by_cost else "as θ rises")


VIEW = two_class_view(
    params=Classes,
    draw=draw,
    in_a_drag={"densities": _classes},
    main=("theta", "reject_cost", "prior1", "mu1", "sigma1", "mu2", "sigma2"),
)
