"""Show that of all densities with one variance, the Gaussian has most entropy (Result 1.21)."""

from typing import Any

import numpy as np

import core
from app.kit import (
    Axis,
    Cursor,
    Display,
    Equation,
    InUnits,
    Line,
    Mark,
    Plot,
    Points,
    Real,
    Scene,
    Values,
    View,
    gaussian_grid,
    handle_for,
    horizontal,
    number,
    sweep_plot,
)

_X = Axis("x", -4, 4)
_SIGMA = Axis("standard deviation σ", 0, 2.1)
_SIGMAS = np.geomspace(0.05, 2, 41)
_SHAPES = {
    "gaussian_entropy": ("Gaussian", "first"),
    "laplace_entropy": ("Laplace", "second"),
    "uniform_entropy": ("uniform", "fifth"),
}


class Params(InUnits):
    """The standard deviation that the three densities share."""

    sigma = Real(
        1,
        bounds=(0.05, 2),
        step=0.01,
        label="width",
        symbol="σ",
        doc="The standard deviation that all three shapes share.",
        group="Shapes",
    )


def measure(sigma: float, nats_per_unit: float) -> dict[str, Any]:
    return {
        "gaussian_entropy": core.Gaussian(0, sigma).entropy / nats_per_unit,
        "laplace_entropy": core.Laplace(0, sigma).entropy / nats_per_unit,
        "uniform_entropy": core.Uniform(0, sigma).entropy / nats_per_unit,
    }


def draw(p: Params, m: Values) -> Scene:
    laplace, uniform = (
        number(m["gaussian_entropy"] - m[name]) for name in ("laplace_entropy", "uniform_entropy")
    )
    return Scene(
        rows=[[_densities(p.sigma), _entropies(p, m)]],
        equations=[
            Equation(
                "The Gaussian’s entropy",
                tag="1.110",
                tex=rf"\mathrm{{H}}=\frac12{p.log}(2\pi e\sigma^2)",
                numbers=f"= {number(m['gaussian_entropy'])} {p.unit}",
            ),
            Equation(
                "The gap to another shape",
                tag="1.113",
                tex=r"\mathrm{H}[\mathcal{N}]-\mathrm{H}[p]=\mathrm{KL}(p\|\mathcal{N})",
                numbers=f"= {laplace} for Laplace, {uniform} for uniform",
            ),
        ],
    )


def _densities(sigma: float) -> Plot:
    gaussian, laplace = core.Gaussian(0, sigma), core.Laplace(0, sigma)
    uniform = core.Uniform(0, sigma)
    x, edge, top = gaussian_grid(_X, gaussian), uniform.width / 2, 1 / uniform.width
    curves = [
        (x, gaussian.pdf(x)),
        (x, laplace.pdf(x)),
        (np.array([_X.low, -edge, -edge, edge, edge, _X.high]), np.array([0, 0, top, top, 0, 0])),
    ]
    marks = [
        Line(*curve, style=style, name=name)
        for curve, (name, style) in zip(curves, _SHAPES.values(), strict=True)
    ]
    flank = float(gaussian.pdf(sigma))
    knob = handle_for(
        "sigma", label="Width of all three", x=sigma, y=flank, step=0.05, style="first"
    )
    y = Axis("density", 0, 1).including(laplace.pdf(0))
    return Plot("densities", tab="The shapes", x=_X, y=y, marks=marks, handles=[knob])


def _entropies(p: Params, m: Values) -> Plot:
    sweep = [measure(sigma, p.nats_per_unit) for sigma in _SIGMAS.tolist()]
    marks: list[Mark] = [horizontal(0, across=_SIGMA, style="thin")]
    for key, (name, style) in _SHAPES.items():
        marks.append(Line(_SIGMAS, [at[key] for at in sweep], style=style, name=f"H, {name}"))
        marks.append(Points(p.sigma, m[key], style=style))
    return sweep_plot(
        "entropies",
        tab="Their entropies",
        x=_SIGMA,
        y=Axis(f"entropy in {p.unit}", -1.9 / p.nats_per_unit, 2.6 / p.nats_per_unit),
        marks=marks,
        cursor=Cursor("sigma", at=p.sigma, step=0.05),
    )


VIEW = View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        key: Display(f"H, {name}", doc=f"The differential entropy of the {name} density.")
        for key, (name, _) in _SHAPES.items()
    },
    draw=draw,
    main=("sigma", "unit"),
)
