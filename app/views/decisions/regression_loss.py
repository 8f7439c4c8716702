"""Show which prediction each loss function asks for (Figures 1.28 and 1.29)."""

from functools import cache
from typing import Any

import numpy as np

import core
from app import kit


class Params(kit.Settings):
    """The power of the loss, the shape of the target's density, and the input to predict at."""

    q = kit.Real(
        2,
        bounds=(0.001, 10),
        stops=[0.001, 0.01, 0.03, *(k / 10 for k in range(1, 21)), 2.5, 3, 4, 5, 6, 8, 10],
        label="power of the loss",
        symbol="q",
        doc="A miss costs its size to this power: 2 is squared loss, and 1 is absolute loss.",
        group="Loss",
    )
    shape = kit.Real(
        2,
        bounds=(1, 5),
        step=0.1,
        label="gamma shape",
        symbol="k",
        doc="The smaller it is, the more lopsided the target’s distribution.",
        group="Skewed target",
    )
    x0 = kit.Real(
        0.5,
        bounds=(0, 1),
        step=0.01,
        label="input",
        symbol="x₀",
        doc="The input at which the distribution of t is drawn, sideways.",
        group="Regression",
    )


def measure(q: float, shape: float) -> dict[str, Any]:
    target = core.Gamma(shape)
    return {
        "minimiser": target.minimiser(q),
        "mode": target.mode,
        "median": target.median,
        "mean": target.mean,
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    target = core.Gamma(p.shape)
    least = float(target.expected_loss(m["minimiser"], q=p.q))
    remarks = []
    if p.q < 1:
        remarks.append(
            "As q → 0 the minimiser stops short of the mode: "
            "the loss tends to 1 + q ln|y − t|, not to a 0–1 loss."
        )
    return kit.Scene(
        rows=[[_skewed(target, m), _regression(p.x0)]],
        equations=[
            kit.Equation(
                "Minkowski loss",
                tag="1.91",
                tex=r"\mathbb{E}[L_q]=\int|y-t|^q\,p(t)\,\mathrm{d}t",
                numbers=f"least at y = {kit.number(m['minimiser'])}, "
                f"where it is {kit.number(least)}",
            ),
            kit.Equation(
                "For q = 2",
                tag="1.89",
                tex=r"y(x)=\int t\,p(t|x)\,\mathrm{d}t=\mathbb{E}[t|x]",
                numbers=f"y({kit.plain(p.x0)}) = {kit.number(round(float(core.sine(p.x0)), 9))}",
            ),
        ],
        thumbnails_tab="Four losses",
        thumbnails=[
            kit.Thumbnail(_loss(q), values={"q": q}, chosen=q == p.q) for q in (0.3, 1, 2, 10)
        ],
        remarks=remarks,
    )


def _skewed(target: core.Gamma, m: kit.Values) -> kit.Plot:
    """Plot the skewed density of the target, with its mode, median, mean and best prediction."""

    def upright(at: float, height: float, *, style: str, name: str = "") -> kit.Line:
        return kit.Line([at, at], [0, height], style=style, name=name, in_frame=True)

    axis = kit.Axis("target t", 0, 8).including(m["minimiser"] + 1)
    t = np.linspace(0, axis.high**0.5, 121) ** 2
    density = target.pdf(t)
    marks: list[kit.Mark] = [
        kit.Area(t, upper=density, style="second_tint"),
        kit.Line(t, density, style="second", name="p(t)"),
        upright(m["minimiser"], 0.65, style="first", name="best prediction"),
    ]
    for name, height in (("mode", 0.9), ("median", 0.8), ("mean", 0.7)):
        marks.append(upright(m[name], height, style="guide"))
        marks.append(kit.Label(m[name], height, name, style="guide", side="above", in_frame=True))
    y = kit.Axis("density p(t)", 0, 0.62).including(density)
    return kit.Plot("skewed", tab="The target", x=axis, y=y, marks=marks, size=1.2)


def _regression(x0: float) -> kit.Plot:
    x, noise = np.linspace(0, 1, 81), core.Gaussian(float(core.sine(x0)), 0.3)
    knob = kit.handle_for("x0", label="Input x₀", x=x0, y=-2.1, step=0.01)
    return kit.Plot(
        "regression",
        tab="Regression",
        x=kit.Axis("input x", -0.03, 1.15, marked=(0, 0.5, 1)),
        y=kit.Axis("target t", -2.3, 2.3),
        marks=[
            kit.Line(x, core.sine(x), style="first", name="y(x) = E[t | x]"),
            *kit.sideways(noise, at=x0, reach=0.14, name="p(t | x₀)"),
        ],
        handles=[knob],
        drag=knob.move,
    )


@cache
def _loss(q: float) -> kit.Plot:
    """Plot the loss of power q for a thumbnail. It is cached, as it never changes."""
    error = np.linspace(-1, 1, 81) ** 3 * 2
    return kit.Plot(
        f"q={q}",
        x=kit.Axis("y − t", -2, 2),
        y=kit.Axis("loss", -0.05, 2.05),
        marks=[kit.Line(error, np.abs(error) ** q, style="first", name="loss")],
        title=f"q = {q}",
    )


VIEW = kit.View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        "minimiser": kit.Display("Best prediction", doc="The prediction of least average loss."),
        "mode": kit.Display("Mode", doc="Where the density is highest."),
        "median": kit.Display("Median", doc="The value with half the probability on each side."),
        "mean": kit.Display("Mean", doc="The average value."),
    },
    draw=draw,
    main=("q", "shape", "x0"),
)
