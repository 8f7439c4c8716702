"""Show that of all densities with one variance, the Gaussian has most entropy (Result 1.21)."""

from typing import Any

import numpy as np

import core
from app import kit

_X = kit.Axis("x", -4, 4)
_SIGMA = kit.Axis("standard deviation σ", 0, 2.1)
_SIGMAS = np.geomspace(0.05, 2, 41)
_SHAPES = {
    "gaussian_entropy": ("Gaussian", "first"),
    "laplace_entropy": ("Laplace", "second"),
    "uniform_entropy": ("uniform", "fifth"),
}


class Params(kit.InUnits):
    """The standard deviation that the three densities share."""

    sigma = kit.Real(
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


def draw(p: Params, m: kit.Values) -> kit.Scene:
    laplace, uniform = (
        kit.number(m["gaussian_entropy"] - m[name])
        for name in ("laplace_entropy", "uniform_entropy")
    )
    return kit.Scene(
        rows=[[_densities(p.sigma), _entropies(p, m)]],
        equations=[
            kit.Equation(
                "The Gaussian’s entropy",
                tag="1.110",
                tex=rf"\mathrm{{H}}=\frac12{p.log}(2\pi e\sigma^2)",
                numbers=f"= {kit.number(m['gaussian_entropy'])} {p.unit}",
            ),
            kit.Equation(
                "The gap to another shape",
                tag="1.113",
                tex=r"\mathrm{H}[\mathcal{N}]-\mathrm{H}[p]=\mathrm{KL}(p\|\mathcal{N})",
                numbers=f"= {laplace} for Laplace, {uniform} for uniform",
            ),
        ],
    )


def _densities(sigma: float) -> kit.Plot:
    gaussian, laplace = core.Gaussian(0, sigma), core.Laplace(0, sigma)
    uniform = core.Uniform(0, sigma)
    x, edge, top = kit.gaussian_grid(_X, gaussian), uniform.width / 2, 1 / uniform.width
    curves = [
        (x, gaussian.pdf(x)),
        (x, laplace.pdf(x)),
        (np.array([_X.low, -edge, -edge, edge, edge, _X.high]), np.array([0, 0, top, top, 0, 0])),
    ]
    marks = [
        kit.Line(*curve, style=style, name=name)
        for curve, (name, style) in zip(curves, _SHAPES.values(), strict=True)
    ]
    flank = float(gaussian.pdf(sigma))
    knob = kit.handle_for(
        "sigma", label="Width of all three", x=sigma, y=flank, step=0.05, style="first"
    )
    y = kit.Axis("density", 0, 1).including(laplace.pdf(0))
    return kit.Plot("densities", tab="The shapes", x=_X, y=y, marks=marks, handles=[knob])


def _entropies(p: Params, m: kit.Values) -> kit.Plot:
    sweep = [measure(sigma, p.nats_per_unit) for sigma in _SIGMAS.tolist()]
    marks: list[kit.Mark] = [kit.horizontal(0, across=_SIGMA, style="thin")]
    for key, (name, style) in _SHAPES.items():
        marks.append(kit.Line(_SIGMAS, [at[key] for at in sweep], style=style, name=f"H, {name}"))
        marks.append(kit.Points(p.sigma, m[key], style=style))
    return kit.sweep_plot(
        "entropies",
        tab="Their entropies",
        x=_SIGMA,
        y=kit.Axis(f"entropy in {p.unit}", -1.9 / p.nats_per_unit, 2.6 / p.nats_per_unit),
        marks=marks,
        cursor=kit.Cursor("sigma", at=p.sigma, step=0.05),
    )


VIEW = kit.View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        key: kit.Display(f"H, {name}", doc=f"The differential entropy of the {name} density.")
        for key, (name, _) in _SHAPES.items()
    },
    draw=draw,
    main=("sigma", "unit"),
)
