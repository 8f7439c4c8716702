"""Figures 1.16 and 1.17: the predictive distribution."""

import math
from typing import Any

import core
from app.data.own import ALPHA_BOUNDS
from app.params.kinds import About, Choice, Real, Subset, Values
from app.scene.formatting import number, plain
from app.scene.marks import Area, Line, Mark
from app.scene.scene import Button, Equation, Handle, Meter, Scene
from app.views.common.gaussians import sideways
from app.views.fitting.shared.plots import axes, fit_plot, grid
from app.views.fitting.shared.readouts import METERS, errors, fit_scene
from app.views.fitting.shared.training import LAYERS, X_BOUNDS, Precisions
from app.views.view import View

_LAYERS = LAYERS | {"draws": "Draws from the posterior"}


class Params(Precisions):
    x0 = Real(0.5, About("predict at", "x₀", "Model"), X_BOUNDS, step=0.01)
    band = Choice(
        "bayes",
        About("Band", "", "Show"),
        {"bayes": "Bayesian", "ml": "Max. likelihood", "both": "Both"},
    )
    show = Subset(("truth", "fit"), Precisions.param.show.about, _LAYERS)


def measure(
    train: core.Dataset, test: core.Dataset | None, M: int, alpha: float, beta: float, x0: float
) -> dict[str, Any]:
    posterior = core.bayesian_fit(train, order=M, alpha=alpha, beta=beta)
    mean, sd = posterior.predict(train.x_scale.origin + x0 * train.x_scale.unit)
    _, readouts = errors(train, test, M, ln_lambda=math.log(alpha / beta))
    return {
        "predictive_mean": float(mean),
        "predictive_sd": float(sd),
        "log_evidence": posterior.log_evidence,
        **readouts,
    }


def draw(p: Params, m: Values) -> Scene:
    def posterior_of(data: core.Dataset) -> core.BayesianFit:
        return core.bayesian_fit(data, order=p.M, alpha=p.alpha, beta=p.beta)

    posterior, x, scale = posterior_of(p.train), grid(p, X_BOUNDS), p.train.x_scale
    x0, ml = scale.origin + p.x0 * scale.unit, core.least_squares(p.train, order=p.M)
    plain_ml = p.band == "ml" and len(p.train) > 0
    at_x0 = (
        (float(ml.predict(x0)), ml.rms())
        if plain_ml
        else (m["predictive_mean"], m["predictive_sd"])
    )
    marks, remarks = _bands(p, posterior, ml, x, bayesian=not plain_ml)
    if "draws" in p.show:
        marks.append(Line("faint_draw", x, posterior.draws(x, count=12, seed=p.seed), "draws of w"))
    if at_x0[1] > 0:
        marks += sideways(x0, core.Gaussian(*at_x0), 0.1 * scale.unit, "p(t | x₀)")
    knob = Handle(
        "Prediction point x₀",
        x0,
        axes(p)[1].value(0.04),
        lambda to, _: {"x0": (to - scale.origin) / scale.unit},
        (0.01 * scale.unit, 0),
    )
    fit = ml if plain_ml else posterior.mean
    plot = fit_plot(
        p,
        fit,
        lambda data: core.least_squares(data, order=p.M) if plain_ml else posterior_of(data).mean,
        name="least squares" if plain_ml else "mean m(x)",
        span=X_BOUNDS,
        under=marks,
        handles=[knob],
    )
    if p.alpha in ALPHA_BOUNDS and p.alpha == _best_alpha(p):
        remarks.append(f"The evidence is greatest at this limit of α, {plain(p.alpha)}.")
    if not len(p.train):
        remarks.append(f"This is the prior, with an sd of {number(m['predictive_sd'])} at x₀.")
    if p.own:
        remarks.append(f"x₀ = {plain(p.x0)} is {p.own.x_name} = {plain(x0)}.")
    scene = Scene(
        rows=[[plot]],
        equations=_equations(p, m, posterior, x0),
        buttons=[Button("Maximise evidence over α", "Model", lambda: {"alpha": _best_alpha(p)})],
        remarks=remarks,
    )
    return fit_scene(p, fit, scene)


def _best_alpha(p: Params) -> float:
    return float(f"{core.best_alpha(p.train, order=p.M, beta=p.beta, bounds=ALPHA_BOUNDS):.4g}")


def _bands(
    p: Params, posterior: core.BayesianFit, ml: core.Fit, x: core.Array, *, bayesian: bool
) -> tuple[list[Mark], list[str]]:
    marks: list[Mark] = []
    remarks = []
    if bayesian:
        (mean, sd), noise = posterior.predict(x), posterior.noise_sd
        band = "±1 sd" if len(p.train) else "±1 sd under the prior"
        marks.append(Area("first_area", x, mean - sd, mean + sd, band))
        marks.append(Area("first_core", x, mean - noise, mean + noise, "its noise part"))
    if p.band != "bayes" and len(p.train):
        curve, spread = ml.predict(x), ml.rms()
        marks.append(
            Area("third_area", x, curve - spread, curve + spread, "±1 sd, max. likelihood")
        )
        if bayesian:
            marks.append(Line("third", x, curve, "least squares"))
        if spread < 1e-9 * p.train.t_scale.unit:
            remarks.append("Least squares meets every point, so its band (1.64) has no width.")
    return marks, remarks


def _equations(p: Params, m: Values, posterior: core.BayesianFit, x0: float) -> list[Equation]:
    noise, spread = posterior.noise_sd**2, float(posterior.parameter_sd(x0)) ** 2
    return [
        Equation(
            "Predictive mean",
            "1.69, 1.70",
            r"m(x)=\beta\,\phi(x)^{\mathrm{T}}\mathbf{S}\sum_n\phi(x_n)t_n",
            f"p(t | x₀) = N({number(m['predictive_mean'])}, {number(m['predictive_sd'])}²)",
        ),
        Equation(
            "Predictive variance",
            "1.71",
            r"s^2(x)=\beta^{-1}+\phi(x)^{\mathrm{T}}\mathbf{S}\phi(x)",
            f"= {number(noise)} noise + {number(spread)} from w",
        ),
        Equation(
            "Posterior precision",
            "1.72",
            r"\mathbf{S}^{-1}=\alpha\mathbf{I}+\beta\sum_n\phi(x_n)\phi(x_n)^{\mathrm{T}}",
            f"λ = α/β = {number(p.alpha / p.beta)}, ln λ = {number(math.log(p.alpha / p.beta), 2)}",
        ),
    ]


_METERS = METERS | {"predictive_mean": Meter("Mean at x₀"), "predictive_sd": Meter("sd at x₀")}
VIEW = View(Params, measure, _METERS, draw, ("alpha", "beta", "M", "x0", "N", "band", "show"))
