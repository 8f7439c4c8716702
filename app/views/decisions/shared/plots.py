"""The plots of two classes along x: densities, posteriors, and the regions behind them."""

from collections.abc import Iterator, Sequence

import numpy as np

import core
from app.scene.axes import Axis
from app.scene.formatting import number
from app.scene.marks import Area, Boxes, Label, Line, Mark, horizontal, vertical
from app.scene.scene import Handle, Plot
from app.views.common import gaussians
from app.views.decisions.shared.classes import Classes

X_AXIS = Axis("measurement x", -6.5, 6.5, tuple(range(-6, 7, 2)))
NAMES = ("class 1", "class 2")
_STYLES = ("first", "second")
_DENSITY_AXES = {
    "joint": Axis("joint density", 0, 0.36, (0, 0.1, 0.2, 0.3)),
    "conditional": Axis("conditional density", 0, 0.62, (0, 0.2, 0.4, 0.6)),
}
_POSTERIOR_AXIS = Axis("posterior", -0.02, 1.2, (0, 0.5, 1))


def on_plot(rule: core.Rule) -> list[float]:
    """The boundaries of `rule` that the x axis reaches."""
    return [edge for edge in rule.boundaries if X_AXIS.low <= edge <= X_AXIS.high]


def x_grid(p: Classes) -> core.Array:
    """Fine around each bell, and around each boundary, where the posterior can be a step."""
    steps = [core.Gaussian(edge, 0.03) for edge in on_plot(p.rule)]
    modes = [mode for modes in p.classes.modes for _, mode in modes]
    x = gaussians.grid(X_AXIS.low, X_AXIS.high, *modes)
    return np.union1d(x, np.ravel([gaussians.around(step)[::6] for step in steps]))


def visible(region: core.Region) -> Iterator[tuple[float, float]]:
    """The intervals of `region`, cut to the plot."""
    return iter(region & core.Region(False, (X_AXIS.low, X_AXIS.high)))


def backdrop(p: Classes, y: Axis, names: Sequence[str] = ()) -> list[Mark]:
    """Decision regions, boundaries and the reject region; labelled, if `names` are given."""
    marks: list[Mark] = []
    top, rejected = y.value(0.94), p.rejection.region if p.rejection else core.Region(False)
    for k, region in enumerate((p.drawn_rule.region, ~p.drawn_rule.region)):
        for low, high in visible(region):
            marks.append(Boxes(f"{_STYLES[k]}_tint", low, high, y.low, y.high))
        for low, high in visible(region & ~rejected):
            if names and high - low > 2.6:
                marks.append(Label(_STYLES[k], (low + high) / 2, top, f"decide {names[k]}"))
    for low, high in visible(rejected):
        marks.append(Boxes("hatched", low, high, y.low, y.high, "reject"))
    inside = on_plot(p.rule)
    marks.append(vertical("ink", inside, y.low, y.high, "best boundary" * bool(names)))
    outside = [edge for edge in p.rule.boundaries if edge not in inside and names]
    for row, edge in enumerate(outside):
        x, height = float(np.clip(edge, X_AXIS.low, X_AXIS.high)), y.value(0.8 - 0.12 * row)
        text = f"boundary at {number(edge)}"
        marks.append(Label("ink", x, height, f"← {text}" if edge < 0 else f"{text} →"))
    return marks


def density_plot(
    p: Classes,
    names: Sequence[str] = NAMES,
    mistakes: Sequence[str] = ("class 1 missed", "class 2 missed"),
    *,
    over: Sequence[Mark] = (),
    labelled: bool = True,
    size: float = 1,
) -> Plot:
    """The densities with the errors shaded: of the person's own boundary, if they drew one."""
    y, x = _DENSITY_AXES[p.densities], x_grid(p)
    density = p.classes.joint if p.densities == "joint" else p.classes.conditional
    rule = p.drawn_rule

    def across(region: core.Region) -> Iterator[tuple[core.Array, core.Array]]:
        for low, high in visible(region):
            inside = np.concatenate([[low], x[(x > low) & (x < high)], [high]])
            yield inside, density(inside)

    marks = backdrop(p, y, names if labelled else ())
    handles, curves = [], density(x)
    for k, wrong in enumerate((~rule.region, rule.region)):
        marks += [Area(f"{_STYLES[k]}_area", at, 0, d[k], mistakes[k]) for at, d in across(wrong)]
        marks.append(Line(_STYLES[k], x, curves[k], names[k]))
        gaussian, own = (p.classes.first, p.classes.second)[k], (f"mu{k + 1}", f"sigma{k + 1}")
        peak = float(density(gaussian.mu)[k])
        handles += gaussians.bell_handles(gaussian, peak, _STYLES[k], own, names[k], 2 * k - 1)
    if p.x_hat is not None:
        # With equal losses, the avoidable error is the area between the joint densities.
        between = p.loss[1] == p.loss[2] > 0 == p.loss[0] == p.loss[3]
        between &= p.densities == "joint" or p.prior1 == 0.5
        for region in (rule.region & ~p.rule.region, p.rule.region & ~rule.region):
            for at, d in across(region):
                marks.append(
                    Area("third_area", at, d.min(axis=0) * between, d.max(axis=0), "avoidable")
                )
        marks.append(vertical("third", p.x_hat, y.low, y.high, "your boundary x̂"))
        knob = Handle(
            "Your boundary",
            p.x_hat,
            y.value(0.8),
            lambda to, _: {"x_hat": to},
            (0.1, 0),
            style="third",
        )
        handles.append(knob)
    return Plot("densities", X_AXIS, y, [*marks, *over], handles, size=size)


def posterior_plot(p: Classes, *, labelled: bool = False, size: float = 1) -> Plot:
    x, y = x_grid(p), _POSTERIOR_AXIS
    marks, handles = backdrop(p, y, NAMES if labelled else ()), []
    for style, curve, name in zip(_STYLES, p.classes.posterior(x), NAMES, strict=True):
        marks.append(Line(style, x, curve, f"p({name} | x)"))
    if p.theta is not None and p.reject_cost is None:
        marks.append(horizontal("third", p.theta, X_AXIS, "θ"))
        handles.append(
            Handle(
                "Threshold θ", -5.5, p.theta, lambda _, to: {"theta": to}, (0, 0.01), style="third"
            )
        )
    return Plot("posteriors", X_AXIS, y, marks, handles, size=size)
