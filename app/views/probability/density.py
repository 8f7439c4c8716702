"""Figure 1.12 and (1.27): a density, its cumulative distribution, and a change of variable."""

import math
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Real, Settings, Values
from app.scene.axes import Axis
from app.scene.formatting import number
from app.scene.marks import Area, Label, Line, Mark, vertical
from app.scene.scene import Equation, Handle, Meter, Plot, Scene
from app.views.common.gaussians import around, bell_handles, grid
from app.views.view import View

_X, _Y = Axis("x", -4, 4), Axis("y = exp(x)", 0, 5)


class Params(Settings):
    mu = Real(0, About("mean", "μ", "Density of x"), (-1.5, 1.5), step=0.1)
    sigma = Real(1, About("width", "σ", "Density of x"), (0.2, 2), step=0.05)
    x = Real(0.5, About("starts at", "x", "Interval"), (-3, 3), step=0.1)
    delta = Real(0.4, About("length", "δx", "Interval"), (0.01, 1), step=0.01)


def measure(mu: float, sigma: float, x: float, delta: float) -> dict[str, Any]:
    gaussian = core.Gaussian(mu, sigma)
    return {
        "probability": math.exp(gaussian.log_mass(x, x + delta)),
        "mode_y": core.log_normal_mode(gaussian),
        "image_of_mode": math.exp(mu),
    }


def draw(p: Params, m: Values) -> Scene:
    gaussian = core.Gaussian(p.mu, p.sigma)
    x, interval = grid(_X.low, _X.high, gaussian), np.linspace(p.x, p.x + p.delta, 21)
    marks: list[Mark] = [
        Area("truth_area", interval, 0, gaussian.pdf(interval), "interval δx"),
        Line("second", x, gaussian.cdf(x), "cumulative P(x)"),
        Line("first", x, gaussian.pdf(x), "density p(x)"),
    ]
    handles = bell_handles(gaussian, float(gaussian.pdf(p.mu)), "first", ("mu", "sigma"), "x", -1)
    handles.append(Handle("Start of the interval", p.x, 0.03, lambda to, _: {"x": to}, (0.1, 0)))
    density = Plot("density", _X, Axis("density, probability", 0, 1.1), marks, handles)

    y = np.union1d(np.geomspace(1e-3, _Y.high, 120), np.exp(around(gaussian)).clip(1e-3, _Y.high))
    image, mode = np.exp(interval), m["mode_y"]
    peak = float(core.log_normal_pdf(mode, gaussian))
    marks = [
        Area("truth_area", image, 0, core.log_normal_pdf(image, gaussian), "the same interval"),
        Line("third", y, gaussian.pdf(np.log(y)), "without the Jacobian"),
        Line("first", y, core.log_normal_pdf(y, gaussian), "density of y"),
        vertical("guide", [mode, m["image_of_mode"]], 0, [peak, float(gaussian.pdf(p.mu))]),
        Label("first", mode, min(peak, 1), "mode", "above"),
    ]
    changed = Plot("changed", _Y, Axis("density", 0, 1.1), marks)
    return Scene(
        [[density], [changed]],
        [
            Equation(
                "Probability of an interval",
                "1.24",
                r"\int_x^{x+\delta x}p(z)\,\mathrm{d}z\simeq p(x)\,\delta x",
                f"{number(m['probability'])} against {number(float(gaussian.pdf(p.x)) * p.delta)}",
            ),
            Equation(
                "Change of variable",
                "1.27",
                r"p_y(y)=p_x(x)\left|\frac{\mathrm{d}x}{\mathrm{d}y}\right|",
                f"mode of y = exp(μ − σ²) = {number(mode)}",
            ),
        ],
    )


_METERS = {
    "probability": Meter("In the interval"),
    "mode_y": Meter("Mode of y"),
    "image_of_mode": Meter("exp(mode of x)"),
}
VIEW = View(Params, measure, _METERS, draw, ("mu", "sigma", "x", "delta"))
