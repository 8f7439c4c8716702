"""Figures 1.13–1.15: the Gaussian, its likelihood, and the bias of the fitted variance."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Real, Settings, Subset, Values, Whole
from app.scene.axes import Axis
from app.scene.formatting import number
from app.scene.marks import Label, Line, Mark, Points, horizontal, vertical
from app.scene.scene import Button, Equation, Meter, Plot, Scene, Thumbnail
from app.views.common.gaussians import bell_handles, grid
from app.views.fitting.shared.readouts import new_sample
from app.views.view import View

_X = Axis("x", -4, 4)
_SAMPLES = 1000
_TRUTH = core.Gaussian(0, 1)


class Params(Settings):
    mu = Real(-0.5, About("mean", "μ", "Your Gaussian"), (-4, 4), step=0.05)
    sigma = Real(1.5, About("width", "σ", "Your Gaussian"), (0.05, 4), step=0.05)
    N = Whole(7, About("points", "N", "Sample"), (2, 50), step=1)
    seed = Whole(6, About("Seed", "", "Sample", carried=True), (0, core.MAX_SEED))
    show = Subset(
        ("sample",),
        About("what is drawn beside the Gaussian", "", "Show"),
        {"sample": "The sample"},
    )


def measure(mu: float, sigma: float, N: int, seed: int) -> dict[str, Any]:
    sample = core.Gaussian(0, 1).sample(N, seed=seed)
    mean, variance = core.maximum_likelihood(sample)
    return {
        "log_likelihood": core.Gaussian(mu, sigma).log_likelihood(sample),
        "mu_ml": float(mean),
        "sigma_ml": math.sqrt(variance),
        "variance_bias": core.variance_bias(N),
    }


def draw(p: Params, m: Values) -> Scene:
    bias, thumbnails, average = _many_samples(p.N, p.seed)
    best = {"mu": round(m["mu_ml"], 6), "sigma": round(m["sigma_ml"], 6)}
    return Scene(
        [[_guess(p), bias]],
        [
            Equation(
                "Log likelihood",
                "1.54",
                r"\sum_n\ln\mathcal{N}(x_n|\mu,\sigma^2)",
                f"= {number(m['log_likelihood'])}",
            ),
            Equation(
                "Bias of the variance",
                "1.58",
                r"\mathbb{E}[\sigma^2_{\mathrm{ML}}]=\frac{N-1}{N}\sigma^2",
                f"= {number(m['variance_bias'])}; these samples average {number(average)}",
            ),
        ],
        thumbnails,
        buttons=[
            Button("Go to the maximum", "Your Gaussian", lambda: best),
            new_sample("Sample", p.seed),
        ],
    )


def _guess(p: Params) -> Plot:
    guess = core.Gaussian(p.mu, p.sigma)
    x, peak = grid(_X.low, _X.high, guess), float(guess.pdf(p.mu))
    flank = peak * math.exp(-0.5)
    marks: list[Mark] = [
        vertical("guide", p.mu, 0, peak),
        Line("guide", [p.mu - p.sigma, p.mu + p.sigma], [flank, flank]),
        Label("guide", p.mu, peak, "μ", "above"),
        Label("guide", p.mu + p.sigma / 2, flank, "σ", "below"),
        Line("first", x, guess.pdf(x), "N(x | μ, σ²)"),
    ]
    if "sample" in p.show:
        sample = _TRUTH.sample(p.N, seed=p.seed)
        marks.append(vertical("stem", sample, 0, guess.pdf(sample), "density at each point"))
        marks.append(Points("small_data", sample, guess.pdf(sample)))
        marks.append(Points("ink", sample, 0, "sample"))
    handles = bell_handles(guess, peak, "first", ("mu", "sigma"), "your Gaussian", 1)
    return Plot("gaussian", _X, Axis("density", -0.02, 0.62), marks, handles, size=1.2)


@lru_cache(maxsize=64)
def _many_samples(n: int, seed: int) -> tuple[Plot, list[Thumbnail], float]:
    samples = _TRUTH.sample(n * _SAMPLES, seed=seed).reshape(_SAMPLES, n)
    means, variances = core.maximum_likelihood(samples)
    counts = np.unique(np.geomspace(1, _SAMPLES, 80).round().astype(int))
    running = np.cumsum(variances)[counts - 1] / counts
    axis = Axis("samples averaged (log axis)", 1, _SAMPLES, log=True)
    marks: list[Mark] = [
        horizontal("truth", 1, axis, "true σ²"),
        horizontal("guide", core.variance_bias(n), axis, "(N − 1)/N"),
        Line("first", counts, running, "mean fitted σ²"),
    ]
    thumbnails = []
    for k in range(3):
        fitted = core.Gaussian(means[k], math.sqrt(variances[k]))
        x = grid(_X.low, _X.high, fitted)
        pictured: list[Mark] = [
            Line("truth", x, _TRUTH.pdf(x), "true"),
            Line("first", x, fitted.pdf(x), "fitted"),
            Points("small_data", samples[k], 0, "sample"),
        ]
        plot = Plot(
            f"sample={k + 1}", _X, Axis("density", -0.06, 1.3), pictured, title=f"Sample {k + 1}"
        )
        thumbnails.append(Thumbnail(plot, {}, False, f"σ² = {number(variances[k], 2)}"))
    return Plot("bias", axis, Axis("variance", 0, 1.5), marks), thumbnails, float(running[-1])


_METERS = {
    "log_likelihood": Meter("ln likelihood"),
    "mu_ml": Meter("Best μ"),
    "sigma_ml": Meter("Best σ"),
    "variance_bias": Meter("(N − 1)/N"),
}
VIEW = View(Params, measure, _METERS, draw, ("mu", "sigma", "N", "seed", "show"))
