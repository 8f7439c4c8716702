"""Show a density, its cumulative distribution and a change of variable (Figure 1.12, (1.27))."""

import math
from typing import Any

import numpy as np

import core
from app import kit

_X = kit.Axis("x", -4, 4)


class Params(kit.Settings):
    """The Gaussian density of x, and the interval that is shaded under it."""

    mu = kit.Real(
        0,
        bounds=(-1.5, 1.5),
        step=0.1,
        label="mean",
        symbol="μ",
        doc="Where the bell is centred.",
        group="Density of x",
    )
    sigma = kit.Real(
        1,
        bounds=(0.2, 2),
        step=0.05,
        label="width",
        symbol="σ",
        doc="The bell’s standard deviation.",
        group="Density of x",
    )
    x = kit.Real(
        0.5,
        bounds=(-3, 3),
        step=0.1,
        label="starts at",
        symbol="x",
        doc="The left end of the shaded interval.",
        group="Interval",
    )
    delta = kit.Real(
        0.4,
        bounds=(0.01, 1),
        step=0.01,
        label="length",
        symbol="δx",
        doc="How long the shaded interval is.",
        group="Interval",
    )


def measure(mu: float, sigma: float, x: float, delta: float) -> dict[str, Any]:
    gaussian = core.Gaussian(mu, sigma)
    return {
        "probability": math.exp(gaussian.log_mass(x, x + delta)),
        "mode_y": core.log_normal_mode(gaussian),
        "image_of_mode": math.exp(mu),
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    gaussian, interval = core.Gaussian(p.mu, p.sigma), np.linspace(p.x, p.x + p.delta, 21)
    rectangle = float(gaussian.pdf(p.x)) * p.delta
    return kit.Scene(
        rows=[[_density(gaussian, interval)], [_changed(gaussian, np.exp(interval), m)]],
        equations=[
            kit.Equation(
                "Probability of an interval",
                tag="1.24",
                tex=r"\int_x^{x+\delta x}p(z)\,\mathrm{d}z\simeq p(x)\,\delta x",
                numbers=f"{kit.number(m['probability'])} against {kit.number(rectangle)}",
            ),
            kit.Equation(
                "Change of variable",
                tag="1.27",
                tex=r"p_y(y)=p_x(x)\left|\frac{\mathrm{d}x}{\mathrm{d}y}\right|",
                numbers=f"mode of y = exp(μ − σ²) = {kit.number(m['mode_y'])}",
            ),
        ],
    )


def _density(gaussian: core.Gaussian, interval: core.Array) -> kit.Plot:
    x, peak = kit.gaussian_grid(_X, gaussian), float(gaussian.pdf(gaussian.mu))
    marks: list[kit.Mark] = [
        kit.Area(interval, upper=gaussian.pdf(interval), style="truth_area", name="interval δx"),
        kit.Line(x, gaussian.cdf(x), style="second", name="cumulative P(x)"),
        kit.Line(x, gaussian.pdf(x), style="first", name="density p(x)"),
    ]
    start = kit.handle_for(
        "x", label="Start of the interval", x=interval[0], y=0.03, step=0.1, in_frame=True
    )
    bell = kit.gaussian_handles(
        gaussian, peak=peak, sets=("mu", "sigma"), of="x", style="first", side=-1
    )
    y = kit.Axis("density, probability", 0, 1.1).including(peak)
    return kit.Plot("density", tab="Density of x", x=_X, y=y, marks=marks, handles=[*bell, start])


def _changed(gaussian: core.Gaussian, image: core.Array, m: kit.Values) -> kit.Plot:
    """Plot the density of y = exp(x), with the `image` of the interval shaded."""
    axis = kit.Axis("y = exp(x)", 0, 5).including(image[-1])
    logs = kit.Axis("", math.log(1e-3), math.log(axis.high))
    y, mode = np.exp(kit.gaussian_grid(logs, gaussian)), m["mode_y"]
    peak, old_peak = float(core.log_normal_pdf(mode, gaussian)), float(gaussian.pdf(gaussian.mu))
    shaded = core.log_normal_pdf(image, gaussian)
    marks: list[kit.Mark] = [
        kit.Area(image, upper=shaded, style="truth_area", name="the same interval"),
        kit.Line(y, gaussian.pdf(np.log(y)), style="third", name="without the Jacobian"),
        kit.Line(y, core.log_normal_pdf(y, gaussian), style="first", name="density of y"),
        kit.stems([mode, m["image_of_mode"]], top=[peak, old_peak], style="guide"),
        kit.Label(mode, peak, "mode", style="first", side="above"),
    ]
    heights = kit.Axis("density", 0, 1.1).including(1.15 * peak, old_peak)
    return kit.Plot("changed", tab="Density of y", x=axis, y=heights, marks=marks)


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "probability": kit.Display(
            "In the interval", doc="The shaded area: the probability that x falls in the interval."
        ),
        "mode_y": kit.Display("Mode of y", doc="Where the density of y = exp(x) is highest."),
        "image_of_mode": kit.Display(
            "exp(mode of x)", doc="Where the peak of x lands, which is not the peak of y."
        ),
    },
    draw=draw,
    main=("mu", "sigma", "x", "delta"),
)
