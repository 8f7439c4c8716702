"""Show the Gaussian, its likelihood, and the bias of the fitted variance (Figures 1.13–1.15)."""

import math
from functools import lru_cache, partial
from typing import Any

import numpy as np

import core
from app import kit

_X = kit.Axis("x", -4, 4)
_SAMPLES = 1000
_TRUTH = core.Gaussian(0, 1)


class Params(kit.Settings):
    """The person's Gaussian, and the sample that it is compared with."""

    # The bounds hold the maximum for every seed: no draw lies more than 6.7 from zero.
    mu = kit.Real(
        -0.5,
        bounds=(-7, 7),
        softbounds=(-4, 4),
        step=0.05,
        label="mean",
        symbol="μ",
        doc="Where your bell is centred.",
        group="Your Gaussian",
    )
    sigma = kit.Real(
        1.5,
        bounds=(1e-12, 7),
        softbounds=(0.05, 4),
        step=0.05,
        label="width",
        symbol="σ",
        doc="Your bell’s standard deviation.",
        group="Your Gaussian",
    )
    N = kit.Whole(
        7,
        bounds=(2, 50),
        label="points",
        symbol="N",
        doc="How many points each sample has.",
        group="Sample",
    )
    seed = kit.seed_setting(group="Sample")
    show = kit.Subset(
        ["sample"],
        choices={"sample": "The sample"},
        label="layers",
        doc="What is drawn beside the Gaussian.",
        group="Show",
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


def draw(p: Params, m: kit.Values) -> kit.Scene:
    bias, thumbnails, average = _many_samples(p.N, p.seed)
    best = partial(kit.fitted_gaussian, _TRUTH.sample(p.N, seed=p.seed), sets=("mu", "sigma"))
    return kit.Scene(
        rows=[[_gaussian_plot(p), bias]],
        equations=[
            kit.Equation(
                "Log likelihood",
                tag="1.54",
                tex=r"\sum_n\ln\mathcal{N}(x_n|\mu,\sigma^2)",
                numbers=f"= {kit.number(m['log_likelihood'])}",
            ),
            kit.Equation(
                "Bias of the variance",
                tag="1.58",
                tex=r"\mathbb{E}[\sigma^2_{\mathrm{ML}}]=\frac{N-1}{N}\sigma^2",
                numbers=f"= {kit.number(m['variance_bias'])}; "
                f"these samples average {kit.number(average)}",
            ),
        ],
        thumbnails_tab="Three samples",
        thumbnails=thumbnails,
        buttons=[
            kit.Button(id="best", label="Go to the maximum", group="Your Gaussian", press=best),
            kit.new_sample(p.seed, group="Sample"),
        ],
    )


def _gaussian_plot(p: Params) -> kit.Plot:
    guess, sample = core.Gaussian(p.mu, p.sigma), _TRUTH.sample(p.N, seed=p.seed)
    axis, peak = _X.including(p.mu, sample), float(guess.pdf(p.mu))
    x, flank = kit.gaussian_grid(axis, guess), peak * math.exp(-0.5)
    marks: list[kit.Mark] = [
        kit.stems(p.mu, top=peak, style="guide"),
        kit.Line([p.mu - p.sigma, p.mu + p.sigma], [flank, flank], style="guide"),
        kit.Label(p.mu, peak, "μ", style="guide", side="above"),
        kit.Label(p.mu + p.sigma / 2, flank, "σ", style="guide", side="below"),
        kit.Line(x, guess.pdf(x), style="first", name="N(x | μ, σ²)"),
    ]
    if "sample" in p.show:
        marks += [
            kit.stems(sample, top=guess.pdf(sample), style="stem", name="density at each point"),
            kit.Points(sample, guess.pdf(sample), style="small_data"),
            kit.Points(sample, 0, style="ink", name="sample"),
        ]
    handles = kit.gaussian_handles(
        guess, peak=peak, sets=("mu", "sigma"), of="your Gaussian", style="first", side=1
    )
    y = kit.Axis("density", -0.02, 0.62).including(1.08 * peak)
    return kit.Plot(
        "gaussian", tab="Your Gaussian", x=axis, y=y, marks=marks, handles=handles, size=1.2
    )


@lru_cache(maxsize=64)
def _many_samples(n: int, seed: int) -> tuple[kit.Plot, list[kit.Thumbnail], float]:
    """Fit many samples, and return the plot of the bias, three thumbnails and the mean variance.

    It is cached, as dragging the person's Gaussian does not change it.
    """
    samples = _TRUTH.sample(n * _SAMPLES, seed=seed).reshape(_SAMPLES, n)
    means, variances = core.maximum_likelihood(samples)
    counts = np.unique(np.geomspace(1, _SAMPLES, 80).round().astype(int))
    running = np.cumsum(variances)[counts - 1] / counts
    axis = kit.Axis("samples averaged (log axis)", 1, _SAMPLES, log=True)
    marks: list[kit.Mark] = [
        kit.horizontal(1, across=axis, style="truth", name="true σ²"),
        kit.horizontal(core.variance_bias(n), across=axis, style="guide", name="(N − 1)/N"),
        kit.Line(counts, running, style="first", name="mean fitted σ²"),
    ]
    bias = kit.Plot(
        "bias",
        tab="The bias",
        x=axis,
        y=kit.Axis("variance", 0, 1.5).including(running),
        marks=marks,
    )
    fits = (core.Gaussian(means[k], math.sqrt(variances[k])) for k in range(3))
    thumbnails = [_fitted(k + 1, samples[k], fitted) for k, fitted in enumerate(fits)]
    return bias, thumbnails, float(running[-1])


def _fitted(which: int, sample: core.Array, fitted: core.Gaussian) -> kit.Thumbnail:
    x = kit.gaussian_grid(_X, fitted)
    marks: list[kit.Mark] = [
        kit.Line(x, _TRUTH.pdf(x), style="truth", name="true"),
        kit.Line(x, fitted.pdf(x), style="first", name="fitted"),
        kit.Points(sample, 0, style="small_data", name="sample"),
    ]
    y = kit.Axis("density", -0.06, 1.3)
    plot = kit.Plot(f"sample={which}", x=_X, y=y, marks=marks, title=f"Sample {which}")
    return kit.Thumbnail(plot, caption=f"σ² = {kit.number(fitted.sigma**2, places=2)}")


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "log_likelihood": kit.Display(
            "ln likelihood", doc="How probable your bell makes the sample; higher is better."
        ),
        "mu_ml": kit.Display(
            "Best μ", doc="The mean of greatest likelihood: the sample’s own mean."
        ),
        "sigma_ml": kit.Display(
            "Best σ", doc="The width of greatest likelihood: the sample’s spread about its mean."
        ),
        "variance_bias": kit.Display(
            "(N − 1)/N", doc="The fitted variance, on average, as a share of the true one."
        ),
    },
    draw=draw,
    main=("mu", "sigma", "N", "seed", "show"),
)
