"""§1.6.1: the Kullback–Leibler divergence between two Gaussians, in both directions."""

from typing import Any

import numpy as np

import core
from app.params.kinds import About, Real, Values
from app.scene.axes import Axis
from app.scene.formatting import number
from app.scene.marks import Area, Line, Mark, Points
from app.scene.scene import Equation, Meter, Plot, Scene
from app.views.common.gaussians import bell_handles, grid
from app.views.common.sweeps import Cursor, sweep_plot
from app.views.common.units import InUnits
from app.views.decisions.shared.classes import MEANS, WIDTHS
from app.views.view import View

_X = Axis("x", -8, 8)
_MEANS = np.linspace(-5, 5, 41)


class Params(InUnits):
    mu_q = Real(1, About("mean of q", "μ", "Model"), MEANS, step=0.1)
    sigma_q = Real(2, About("width of q", "σ", "Model"), WIDTHS, step=0.05)
    mu_p = Real(0, About("mean of p", "μ", "Truth"), MEANS, step=0.1)
    sigma_p = Real(1, About("width of p", "σ", "Truth"), WIDTHS, step=0.05)


def measure(
    mu_p: float, sigma_p: float, mu_q: float, sigma_q: float, nats_per_unit: float
) -> dict[str, Any]:
    p, q = core.Gaussian(mu_p, sigma_p), core.Gaussian(mu_q, sigma_q)
    return {
        "kl_pq": core.kl_divergence(p, q) / nats_per_unit,
        "kl_qp": core.kl_divergence(q, p) / nats_per_unit,
    }


def draw(s: Params, m: Values) -> Scene:
    p, q = core.Gaussian(s.mu_p, s.sigma_p), core.Gaussian(s.mu_q, s.sigma_q)
    x = grid(_X.low, _X.high, p, q)
    densities = Plot(
        "densities",
        _X,
        Axis("density", 0, 0.62),
        [Line("first", x, p.pdf(x), "p"), Line("second", x, q.pdf(x), "q")],
        bell_handles(p, float(p.pdf(p.mu)), "first", ("mu_p", "sigma_p"), "p", -1)
        + bell_handles(q, float(q.pdf(q.mu)), "second", ("mu_q", "sigma_q"), "q", 1),
    )
    means = np.union1d(_MEANS, [s.mu_p]).tolist()
    moved = [measure(s.mu_p, s.sigma_p, mean, s.sigma_q, s.nats_per_unit) for mean in means]
    marks: list[Mark] = []
    integrands, equations = [], []
    for style, (a, b), first, second in (("first", "pq", p, q), ("second", "qp", q, p)):
        key, name = f"kl_{a}{b}", f"KL({a}‖{b})"
        marks += [
            Line(style, means, [at[key] for at in moved], name),
            Points(style, s.mu_q, m[key]),
        ]
        y = core.kl_integrand(first, second, x) / s.nats_per_unit
        shaded: list[Mark] = [
            Area(f"{style}_area", x, 0, y, f"net area: {name}"),
            Line(style, x, y),
        ]
        integrands.append(
            Plot(key, _X, Axis(f"{a} log({a}/{b})", -0.3, 0.7, (0, 0.3, 0.6)), shaded)
        )
        tex = rf"\mathrm{{KL}}({a}\|{b})=\int {a}(x){s.log}\frac{{{a}(x)}}{{{b}(x)}}\,\mathrm{{d}}x"
        equations.append(
            Equation(f"Coding {a} with {b}", "1.113", tex, f"= {number(m[key])} {s.unit}")
        )
    axes = Axis("mean of q", -5.2, 5.2), Axis(s.unit, -0.2, 8, (0, 2, 4, 6, 8))
    sweep = sweep_plot("sweep", *axes, marks, Cursor("mu_q", s.mu_q, 0.1))
    return Scene([[densities, sweep], integrands], equations)


_METERS = {"kl_pq": Meter("KL(p‖q)"), "kl_qp": Meter("KL(q‖p)")}
VIEW = View(Params, measure, _METERS, draw, ("mu_q", "sigma_q", "mu_p", "sigma_p", "unit"))
