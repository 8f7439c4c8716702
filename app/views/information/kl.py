"""§1.6.1: the Kullback–Leibler divergence between two Gaussians, in both directions."""

from typing import Any

import numpy as np

import core
from app.kit import (
    Area,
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
    gaussian_handles,
    number,
    sweep_plot,
)

_X = Axis("x", -8, 8)
_MEANS = np.linspace(-5, 5, 41)
_STYLES = {"p": "first", "q": "second"}
_ROLES = {"p": ("Truth", "the true distribution"), "q": ("Model", "the model of it")}


def _mean(default: float, *, of: str) -> Real:
    group, role = _ROLES[of]
    doc = f"The centre of {of}, {role}."
    return Real(
        default, bounds=(-5, 5), step=0.1, label=f"mean of {of}", symbol="μ", doc=doc, group=group
    )


def _width(default: float, *, of: str) -> Real:
    group, role = _ROLES[of]
    return Real(
        default,
        bounds=(0.1, 5),
        step=0.05,
        label=f"width of {of}",
        symbol="σ",
        doc=f"The standard deviation of {of}, {role}.",
        group=group,
    )


class Params(InUnits):
    mu_q = _mean(1, of="q")
    sigma_q = _width(2, of="q")
    mu_p = _mean(0, of="p")
    sigma_p = _width(1, of="p")


def measure(
    mu_p: float, sigma_p: float, mu_q: float, sigma_q: float, nats_per_unit: float
) -> dict[str, Any]:
    p, q = core.Gaussian(mu_p, sigma_p), core.Gaussian(mu_q, sigma_q)
    return {
        "kl_pq": core.kl_divergence(p, q) / nats_per_unit,
        "kl_qp": core.kl_divergence(q, p) / nats_per_unit,
    }


def draw(s: Params, m: Values) -> Scene:
    both = {"p": core.Gaussian(s.mu_p, s.sigma_p), "q": core.Gaussian(s.mu_q, s.sigma_q)}
    x = gaussian_grid(_X, *both.values())
    integrands = {
        (a, b): core.kl_integrand(both[a], both[b], x) / s.nats_per_unit for a, b in ("pq", "qp")
    }
    shaded, equations = [], []
    for (a, b), y in integrands.items():
        axis = Axis(f"{a} log({a}/{b})", -0.3, 0.7, marked=(0, 0.3, 0.6))
        marks: list[Mark] = [
            Area(x, upper=y, style=f"{_STYLES[a]}_area", name=f"net area: KL({a}‖{b})"),
            Line(x, y, style=_STYLES[a]),
        ]
        # On one scale, so that the two areas can be compared.
        axis = axis.including(*integrands.values())
        shaded.append(Plot(f"kl_{a}{b}", tab=f"KL({a}‖{b})", x=_X, y=axis, marks=marks))
        ratio = rf"\frac{{{a}(x)}}{{{b}(x)}}"
        equations.append(
            Equation(
                f"Coding {a} with {b}",
                tag="1.113",
                tex=rf"\mathrm{{KL}}({a}\|{b})=\int {a}(x){s.log}{ratio}\,\mathrm{{d}}x",
                numbers=f"= {number(m[f'kl_{a}{b}'])} {s.unit}",
            )
        )
    return Scene(rows=[[_densities(both, x), _sweep(s, m)], shaded], equations=equations)


def _densities(both: dict[str, core.Gaussian], x: core.Array) -> Plot:
    marks, handles = [], []
    for name, gaussian in both.items():
        marks.append(Line(x, gaussian.pdf(x), style=_STYLES[name], name=name))
        handles += gaussian_handles(
            gaussian,
            peak=float(gaussian.pdf(gaussian.mu)),
            sets=(f"mu_{name}", f"sigma_{name}"),
            of=name,
            style=_STYLES[name],
            side=1 if name == "q" else -1,
        )
    y = Axis("density", 0, 0.62).including([handle.y for handle in handles])
    return Plot("densities", tab="p and q", x=_X, y=y, marks=marks, handles=handles)


def _sweep(s: Params, m: Values) -> Plot:
    means = np.union1d(_MEANS, [s.mu_p]).tolist()
    moved = [measure(s.mu_p, s.sigma_p, mean, s.sigma_q, s.nats_per_unit) for mean in means]
    marks: list[Mark] = []
    for a, b in ("pq", "qp"):
        key, style = f"kl_{a}{b}", _STYLES[a]
        marks.append(Line(means, [at[key] for at in moved], style=style, name=f"KL({a}‖{b})"))
        marks.append(Points(s.mu_q, m[key], style=style))
    return sweep_plot(
        "sweep",
        tab="Both KLs",
        x=Axis("mean of q", -5.2, 5.2),
        y=Axis(s.unit, -0.2, 8, marked=(0, 2, 4, 6, 8)).including(1.15 * max(m.values())),
        marks=marks,
        cursor=Cursor("mu_q", at=s.mu_q, step=0.1),
    )


VIEW = View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        f"kl_{a}{b}": Display(
            f"KL({a}‖{b})",
            doc=f"The extra information needed, on average, to send draws from {a} with a code "
            f"made for {b}.",
        )
        for a, b in ("pq", "qp")
    },
    draw=draw,
    main=("mu_q", "sigma_q", "mu_p", "sigma_p", "unit"),
)
