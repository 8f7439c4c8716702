"""Plot two classes along x: their densities, their posteriors, and the decision regions."""

from collections.abc import Iterator, Sequence

import numpy as np

import core
from app import kit
from app.views.decisions.shared.params import Classes

X_AXIS = kit.Axis("measurement x", -6.5, 6.5, marked=tuple(range(-6, 7, 2)))
NAMES = ("class 1", "class 2")
_STYLES = ("first", "second")
_DENSITY_AXES = {
    "joint": kit.Axis("joint density", 0, 0.36, marked=(0, 0.1, 0.2, 0.3)),
    "conditional": kit.Axis("conditional density", 0, 0.62, marked=(0, 0.2, 0.4, 0.6)),
}
_POSTERIOR_AXIS = kit.Axis("posterior", -0.02, 1.2, marked=(0, 0.5, 1))
_ROOM_FOR_LABELS = 1.12
_AROUND_A_BOUNDARY = np.linspace(-0.12, 0.12, 9)


def on_plot(rule: core.Rule) -> list[float]:
    """Return the boundaries of `rule` that lie within the x axis."""
    return [edge for edge in rule.boundaries if X_AXIS.low <= edge <= X_AXIS.high]


def x_grid(p: Classes) -> core.Array:
    """Return values of x that are dense around each bell, and where the posterior can be a step."""
    modes = [mode for modes in p.classes.modes for _, mode in modes]
    steps = np.add.outer(on_plot(p.rule), _AROUND_A_BOUNDARY)
    tails = np.linspace(X_AXIS.low, X_AXIS.high, 121)  # their shaded areas are the error rates
    return np.unique(np.concatenate([kit.gaussian_grid(X_AXIS, *modes), tails, steps], axis=None))


def visible(region: core.Region) -> Iterator[tuple[float, float]]:
    """Return the intervals of `region`, cut to the x axis."""
    return iter(region & core.Region(False, (X_AXIS.low, X_AXIS.high)))


def backdrop(p: Classes, *, names: Sequence[str] = ()) -> list[kit.Mark]:
    """Return marks for the decision regions, the boundaries and the reject region.

    They are labelled if the `names` of the classes are given.
    """
    marks: list[kit.Mark] = []
    for k, region in enumerate((p.drawn_rule.region, ~p.drawn_rule.region)):
        for low, high in visible(region & ~p.rejected):
            marks.append(kit.strip(low, high, style=f"{_STYLES[k]}_tint"))
            if names and high - low > 3.3:
                text = f"decide {names[k]}"
                marks.append(
                    kit.Label((low + high) / 2, 0.94, text, style=_STYLES[k], in_frame=True)
                )
    marks += [kit.strip(*ends, style="hatched", name="reject") for ends in visible(p.rejected)]
    inside = on_plot(p.rule)
    marks.append(kit.vertical(inside, style="ink", name="best boundary" if names else ""))
    outside = [edge for edge in p.rule.boundaries if edge not in inside and names]
    for row, edge in enumerate(outside):
        x, text = float(np.clip(edge, X_AXIS.low, X_AXIS.high)), f"boundary at {kit.number(edge)}"
        text = f"← {text}" if edge < 0 else f"{text} →"
        marks.append(kit.Label(x, 0.8 - 0.12 * row, text, style="ink", in_frame=True))
    return marks


def density_plot(
    p: Classes,
    *,
    names: Sequence[str] = NAMES,
    mistakes: Sequence[str] = ("class 1 missed", "class 2 missed"),
    over: Sequence[kit.Mark] = (),
    labelled: bool = True,
    size: float = 1,
) -> kit.Plot:
    """Plot the two densities, with handles on them and the marks `over` them.

    The drawn rule's errors are shaded under the joint densities, whichever are shown, so that their
    area is their probability.
    """
    x, conditional = x_grid(p), p.densities == "conditional"
    density = p.classes.conditional if conditional else p.classes.joint
    marks, handles, curves = backdrop(p, names=names if labelled else ()), [], density(x)
    for k, wrong in enumerate((~p.drawn_rule.region, p.drawn_rule.region)):
        style = _STYLES[k]
        for at, joint in _accepted(p, x, wrong):
            marks.append(kit.Area(at, upper=joint[k], style=f"{style}_area", name=mistakes[k]))
        if conditional:
            weighted = curves[k] * p.classes.priors[k]
            marks.append(kit.Line(x, weighted, style=f"{style}_thin", name=f"{names[k]} × prior"))
        marks.append(kit.Line(x, curves[k], style=style, name=names[k]))
        gaussian = (p.classes.first, p.classes.second)[k]
        handles += kit.gaussian_handles(
            gaussian,
            peak=float(density(gaussian.mu)[k]),
            sets=(f"mu{k + 1}", f"sigma{k + 1}"),
            of=names[k],
            style=style,
            side=1 if k else -1,
        )
    if p.x_hat is not None:
        marks += [*_avoidable(p, x), kit.vertical(p.x_hat, style="third", name="your boundary x̂")]
        knob = kit.handle_for(
            "x_hat", label="Your boundary", x=p.x_hat, y=0.8, step=0.1, style="third", in_frame=True
        )
        handles.append(knob)
    y = _DENSITY_AXES[p.densities].including(_ROOM_FOR_LABELS * curves.max())
    return kit.Plot(
        "densities",
        tab="Densities",
        x=X_AXIS,
        y=y,
        marks=[*marks, *over],
        handles=handles,
        size=size,
    )


def _accepted(
    p: Classes, x: core.Array, region: core.Region
) -> Iterator[tuple[core.Array, core.Array]]:
    """Yield x and the joint densities along each interval of `region` that is not rejected."""
    for low, high in visible(region & ~p.rejected):
        inside = np.concatenate([[low], x[(x > low) & (x < high)], [high]])
        yield inside, p.classes.joint(inside)


def _avoidable(p: Classes, x: core.Array) -> Iterator[kit.Area]:
    """Yield the areas where the person's rule differs from the best one."""
    own, best = p.drawn_rule.region, p.rule.region
    # With equal losses, the avoidable error is the area between the joint densities.
    equal_losses = p.loss[1] == p.loss[2] > 0 == p.loss[0] == p.loss[3]
    name = "avoidable" if equal_losses else "where the best rule differs"
    for region in (own & ~best, best & ~own):
        for at, joint in _accepted(p, x, region):
            lower = joint.min(axis=0) if equal_losses else 0
            yield kit.Area(at, lower=lower, upper=joint.max(axis=0), style="third_area", name=name)


def posterior_plot(p: Classes, *, labelled: bool = False, size: float = 1) -> kit.Plot:
    """Plot the two posteriors, with a handle on the threshold θ if that is on."""
    x, marks, handles = x_grid(p), backdrop(p, names=NAMES if labelled else ()), []
    for style, curve, name in zip(_STYLES, p.classes.posterior(x), NAMES, strict=True):
        marks.append(kit.Line(x, curve, style=style, name=f"p({name} | x)"))
    if p.theta is not None and p.reject_cost is None:
        marks.append(kit.horizontal(p.theta, across=X_AXIS, style="third", name="θ"))
        knob = kit.Handle(
            id="theta",
            label="Threshold θ",
            x=-5.5,
            y=p.theta,
            move=lambda _, to: {"theta": to},
            step=(0, 0.01),
            style="third",
        )
        handles.append(knob)
    return kit.Plot(
        "posteriors",
        tab="Posteriors",
        x=X_AXIS,
        y=_POSTERIOR_AXIS,
        marks=marks,
        handles=handles,
        size=size,
    )
