"""Show the Kullback–Leibler divergence between two Gaussians, in both directions (§1.6.1)."""

from functools import partial
from typing import Any

import numpy as np

import core
from app import kit

_X = kit.Axis("x", -8, 8)
_STYLES = {"p": "first", "q": "second"}
_ROLES = {"p": ("Truth", "the true distribution"), "q": ("Model", "the model of it")}


# The sliders of p and q agree, but q can go further, to the fit of a sample from any p.
def _mean(default: float, *, of: str, bounds: tuple[float, float] = (-5, 5)) -> kit.Real:
    group, role = _ROLES[of]
    return kit.Real(
        default,
        bounds=bounds,
        softbounds=(-5, 5),
        step=0.1,
        label=f"mean of {of}",
        symbol="μ",
        doc=f"The centre of {of}, {role}.",
        group=group,
    )


def _width(default: float, *, of: str, bounds: tuple[float, float] = (0.1, 5)) -> kit.Real:
    group, role = _ROLES[of]
    return kit.Real(
        default,
        bounds=bounds,
        softbounds=(0.1, 5),
        step=0.05,
        label=f"width of {of}",
        symbol="σ",
        doc=f"The standard deviation of {of}, {role}.",
        group=group,
    )


class Params(kit.InUnits):
    """The true Gaussian p, the model q, and a sample from p."""

    mu_q = _mean(1, of="q", bounds=(-40, 40))
    sigma_q = _width(2, of="q", bounds=(1e-6, 40))
    mu_p = _mean(0, of="p")
    sigma_p = _width(1, of="p")
    N = kit.Whole(
        0,
        bounds=(0, 1000),
        stops=[0, *range(2, 10), *range(10, 50, 5), 50, 70, 100, 200, 500, 1000],
        label="draws from p",
        symbol="N",
        doc="The size of a sample from p, which q can be fitted to.",
        group="Sample",
    )
    seed = kit.seed_setting(group="Sample")

    def unused(self) -> frozenset[str]:
        return frozenset() if self.N else frozenset({"seed"})


def measure(
    mu_p: float,
    sigma_p: float,
    mu_q: float,
    sigma_q: float,
    nats_per_unit: float,
    N: int,
    seed: int,
) -> dict[str, Any]:
    p, q = core.Gaussian(mu_p, sigma_p), core.Gaussian(mu_q, sigma_q)
    nats = {"kl_pq": core.kl_divergence(p, q), "kl_qp": core.kl_divergence(q, p)}
    if N:
        nats["kl_sample"] = core.kl_estimate(p, q, p.sample(N, seed=seed))
    return {name: value / nats_per_unit for name, value in nats.items()}


def draw(s: Params, m: kit.Values) -> kit.Scene:
    both = {"p": core.Gaussian(s.mu_p, s.sigma_p), "q": core.Gaussian(s.mu_q, s.sigma_q)}
    sample = both["p"].sample(s.N, seed=s.seed)
    across = _X.including(s.mu_q, sample)
    x = kit.gaussian_grid(across, *both.values())
    integrands = {
        (a, b): core.kl_integrand(both[a], both[b], x) / s.nats_per_unit for a, b in ("pq", "qp")
    }
    shaded, equations = [], []
    for (a, b), y in integrands.items():
        axis = kit.Axis(f"{a} log({a}/{b})", -0.3, 0.7, marked=(0, 0.3, 0.6))
        marks: list[kit.Mark] = [
            kit.Area(x, upper=y, style=f"{_STYLES[a]}_area", name=f"net area: KL({a}‖{b})"),
            kit.Line(x, y, style=_STYLES[a]),
        ]
        # On one scale, so that the two areas can be compared.
        axis = axis.including(*integrands.values())
        shaded.append(kit.Plot(f"kl_{a}{b}", tab=f"KL({a}‖{b})", x=across, y=axis, marks=marks))
        ratio = rf"\frac{{{a}(x)}}{{{b}(x)}}"
        equations.append(
            kit.Equation(
                f"Coding {a} with {b}",
                tag="1.113",
                tex=rf"\mathrm{{KL}}({a}\|{b})=\int {a}(x){s.log}{ratio}\,\mathrm{{d}}x",
                numbers=f"= {kit.number(m[f'kl_{a}{b}'])} {s.unit}",
            )
        )
    buttons, remarks = [], []
    if s.N:
        equations.append(
            kit.Equation(
                "KL(p‖q) from the sample",
                tag="1.119",
                tex=rf"\frac1N\sum_n\{{{s.log} p(x_n)-{s.log} q(x_n)\}}",
                numbers=f"= {kit.number(m['kl_sample'])} {s.unit}",
            )
        )
        fitted = partial(kit.fitted_gaussian, sample, sets=("mu_q", "sigma_q"))
        fit = kit.Button(id="fit", label="Fit q", group="Sample", press=fitted)
        buttons = [fit, kit.new_sample(s.seed, group="Sample")]
        if m["kl_sample"] < 0:
            remarks.append("q suits this sample better than p does, so the estimate is below 0.")
    top = [_densities(both, sample, across, x), _sweep(s, m, both["p"], sample)]
    return kit.Scene(rows=[top, shaded], equations=equations, buttons=buttons, remarks=remarks)


def _densities(
    both: dict[str, core.Gaussian], sample: core.Array, across: kit.Axis, x: core.Array
) -> kit.Plot:
    marks: list[kit.Mark] = [
        kit.Points(sample, 0.03, style="small_orange", name="sample", in_frame=True)
    ]
    handles = []
    for name, gaussian in both.items():
        marks.append(kit.Line(x, gaussian.pdf(x), style=_STYLES[name], name=name))
        handles += kit.gaussian_handles(
            gaussian,
            peak=float(gaussian.pdf(gaussian.mu)),
            sets=(f"mu_{name}", f"sigma_{name}"),
            of=name,
            style=_STYLES[name],
            side=1 if name == "q" else -1,
        )
    y = kit.Axis("density", 0, 0.62).including([handle.y for handle in handles])
    return kit.Plot("densities", tab="p and q", x=across, y=y, marks=marks, handles=handles)


def _sweep(s: Params, m: kit.Values, p: core.Gaussian, sample: core.Array) -> kit.Plot:
    """Plot both divergences against the mean of q."""
    across = kit.Axis("mean of q", -5.2, 5.2).including(s.mu_q)
    means = np.union1d(np.linspace(across.low, across.high, 41), [s.mu_p, s.mu_q]).tolist()
    moved = [core.Gaussian(mean, s.sigma_q) for mean in means]
    nats = {
        "pq": [core.kl_divergence(p, q) for q in moved],
        "qp": [core.kl_divergence(q, p) for q in moved],
    }
    marks: list[kit.Mark] = []
    for a, b in ("pq", "qp"):
        key, style = f"kl_{a}{b}", _STYLES[a]
        y = np.divide(nats[a + b], s.nats_per_unit)
        marks.append(kit.Line(means, y, style=style, name=f"KL({a}‖{b})"))
        marks.append(kit.Points(s.mu_q, m[key], style=style))
    if s.N:
        y = np.divide([core.kl_estimate(p, q, sample) for q in moved], s.nats_per_unit)
        marks.append(kit.Line(means, y, style="first_thin", name="from the sample"))
    return kit.sweep_plot(
        "sweep",
        tab="Both KLs",
        x=across,
        y=kit.Axis(s.unit, -0.2, 8, marked=(0, 2, 4, 6, 8)).including(
            1.15 * np.array([*m.values()])
        ),
        marks=marks,
        cursor=kit.Cursor("mu_q", at=s.mu_q, step=0.1),
    )


VIEW = kit.View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        f"kl_{a}{b}": kit.Display(
            f"KL({a}‖{b})",
            doc=f"The extra information needed, on average, to send draws from {a} with a code "
            f"made for {b}.",
        )
        for a, b in ("pq", "qp")
    }
    | {
        "kl_sample": kit.Display(
            "From the sample",
            doc="KL(p‖q) with a sample average in place of the integral, which the q of "
            "greatest likelihood makes least.",
        )
    },
    draw=draw,
    main=("mu_q", "sigma_q", "mu_p", "sigma_p", "N", "unit"),
)
