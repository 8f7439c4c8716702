"""Figures 1.28 and 1.29: which prediction each loss asks for."""

from functools import cache
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Real, Settings, Values
from app.scene.axes import Axis
from app.scene.formatting import number, plain
from app.scene.marks import Area, Label, Line, Mark, vertical
from app.scene.scene import Equation, Handle, Meter, Plot, Scene, Thumbnail
from app.views.common.gaussians import sideways
from app.views.view import View

_POWERS = [0.001, 0.01, 0.03, *(k / 10 for k in range(1, 21)), 2.5, 3, 4, 5, 6, 8, 10]
_T = Axis("target t", 0, 8)


class Params(Settings):
    q = Real(2, About("power of the loss", "q", "Loss"), (0.001, 10), stops=_POWERS)
    shape = Real(2, About("gamma shape", "k", "Skewed target"), (1, 5), step=0.1)
    x0 = Real(0.5, About("input", "x₀", "Regression"), (0, 1), step=0.01)


def measure(q: float, shape: float) -> dict[str, Any]:
    target = core.Gamma(shape)
    return {
        "minimiser": target.minimiser(q),
        "mode": target.mode,
        "median": target.median,
        "mean": target.mean,
    }


def draw(p: Params, m: Values) -> Scene:
    target = core.Gamma(p.shape)
    least = float(target.expected_loss(m["minimiser"], q=p.q))
    remarks = []
    if p.q < 1:
        remarks.append(
            f"As q → 0 the minimiser stops short of the mode, "
            f"at {number(target.minimiser(1e-9))} against {plain(m['mode'])}: "
            "the loss tends to 1 + q ln|y − t|, not to a 0–1 loss."
        )
    return Scene(
        [[_skewed(target, m), _regression(p.x0)]],
        [
            Equation(
                "Minkowski loss",
                "1.91",
                r"\mathbb{E}[L_q]=\int|y-t|^q\,p(t)\,\mathrm{d}t",
                f"least at y = {number(m['minimiser'])}, where it is {number(least)}",
            ),
            Equation(
                "For q = 2",
                "1.89",
                r"y(x)=\int t\,p(t|x)\,\mathrm{d}t=\mathbb{E}[t|x]",
                f"y({plain(p.x0)}) = {number(round(float(core.sine(p.x0)), 9))}",
            ),
        ],
        [Thumbnail(_loss(q), {"q": q}, q == p.q) for q in (0.3, 1, 2, 10)],
        remarks=remarks,
    )


def _skewed(target: core.Gamma, m: Values) -> Plot:
    t, y = np.linspace(0, _T.high**0.5, 121) ** 2, Axis("density p(t)", 0, 0.62)
    marks: list[Mark] = [
        Area("second_tint", t, 0, target.pdf(t)),
        Line("second", t, target.pdf(t), "p(t)"),
        vertical("first", m["minimiser"], 0, 0.4, "best prediction"),
    ]
    for name, height in (("mode", 0.56), ("median", 0.5), ("mean", 0.44)):
        marks.append(vertical("guide", m[name], 0, height))
        marks.append(Label("guide", m[name], height, name, "above"))
    return Plot("skewed", _T, y, marks, size=1.2)


def _regression(x0: float) -> Plot:
    x = np.linspace(0, 1, 81)
    marks = [
        Line("first", x, core.sine(x), "y(x) = E[t | x]"),
        *sideways(x0, core.Gaussian(float(core.sine(x0)), 0.3), 0.14, "p(t | x₀)"),
    ]
    knob = Handle("Input x₀", x0, -2.1, lambda to, _: {"x0": to}, (0.01, 0))
    axes = Axis("input x", -0.03, 1.15, (0, 0.5, 1)), Axis("target t", -2.3, 2.3)
    return Plot("regression", *axes, marks, [knob], drag=knob.move)


@cache
def _loss(q: float) -> Plot:
    error = np.linspace(-1, 1, 81) ** 3 * 2
    axes = Axis("y − t", -2, 2), Axis("loss", -0.05, 2.05)
    return Plot(
        f"q={q}", *axes, [Line("first", error, np.abs(error) ** q, "loss")], title=f"q = {q}"
    )


_METERS = {
    "minimiser": Meter("Best prediction"),
    "mode": Meter("Mode"),
    "median": Meter("Median"),
    "mean": Meter("Mean"),
}
VIEW = View(Params, measure, _METERS, draw, ("q", "shape", "x0"))
