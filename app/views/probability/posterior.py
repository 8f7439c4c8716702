"""Show a coin's prior, likelihood and posterior, beside the frequentist's bootstrap (§1.2.3)."""

import math
from functools import partial
from typing import Any

import numpy as np

import core
from app import kit

_MOST = 500
_MU = kit.Axis("chance of heads μ", -0.03, 1.03, marked=(0, 0.25, 0.5, 0.75, 1))
# Closer together at the ends, where a sharp posterior is narrowest.
_GRID = np.sin(np.linspace(0, np.pi / 2, 241)) ** 2


def _tosses(default: int, *, side: str) -> kit.Whole:
    return kit.Whole(
        default,
        bounds=(0, _MOST),
        stops=[*range(20), *range(20, 100, 5), *range(100, _MOST + 1, 50)],
        label=side,
        doc=f"How many tosses have come up {side}.",
        group="Tosses",
    )


def _prior_count(symbol: str, *, side: str) -> kit.Real:
    return kit.Real(
        2,
        bounds=(1, 50),
        stops=[1, 1.5, *range(2, 10), *range(10, 51, 5)],
        label=f"prior {side}",
        symbol=symbol,
        doc=f"The prior is Beta(a, b), in which {symbol} acts as a count of {side} already seen.",
        group="Prior",
    )


class Params(kit.Settings):
    """The tosses so far, the Beta prior, and the coin that the buttons toss."""

    heads = _tosses(3, side="heads")
    tails = _tosses(0, side="tails")
    a = _prior_count("a", side="heads")
    b = _prior_count("b", side="tails")
    coin = kit.Real(
        0.5,
        bounds=(0, 1),
        step=0.05,
        label="true chance of heads",
        doc="How often the Toss buttons give heads.",
        group="The coin to toss",
    )
    seed = kit.seed_setting(group="The coin to toss", carried=False)


def measure(heads: int, tails: int, a: float, b: float) -> dict[str, Any]:
    posterior, n = core.Beta(a, b).after(heads=heads, tails=tails), heads + tails
    return {
        "mu_ml": heads / n if n else math.nan,
        "posterior_mean": posterior.mean,
        "bootstrap_sd": math.sqrt(heads * tails / n**3) if n else math.nan,
        "posterior_sd": posterior.sd,
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    def toss(id: str, label: str, times: int) -> kit.Button:
        press = partial(_toss, p, times)
        return kit.Button(id=id, label=label, group="Tosses", press=press, repeats=True)

    a, b = kit.plain(p.a + p.heads), kit.plain(p.b + p.tails)
    seed = core.next_seed(p.seed)  # the same seed would give the same tosses again
    clear = kit.button_for("clear", "Clear", group="Tosses", heads=0, tails=0, seed=seed)
    return kit.Scene(
        rows=[[_beliefs(p), _bootstrap(p, m)]],
        remarks=[] if p.heads + p.tails else ["With no toss yet, the posterior is the prior."],
        equations=[
            kit.Equation(
                "Likelihood × prior",
                tag="1.44",
                tex=r"p(\mu|\mathcal{D})\propto\mu^h(1-\mu)^t\,\mathrm{Beta}(\mu|a,b)",
                numbers=f"∝ Beta(μ | {a}, {b})",
            ),
            kit.Equation(
                "Posterior mean",
                tag="1.34",
                tex=r"\mathbb{E}[\mu|\mathcal{D}]=\frac{a+h}{a+b+h+t}",
                numbers=f"= {a} / ({a} + {b}) = {kit.number(m['posterior_mean'])}",
            ),
        ],
        buttons=[toss("toss", "Toss", 1), toss("toss-10", "Toss 10", 10), clear],
    )


def _toss(p: Params, times: int) -> kit.Values:
    so_far = p.heads + p.tails
    heads = int((core.uniforms(so_far + times, seed=p.seed)[so_far:] < p.coin).sum())
    counts = {"heads": p.heads + heads, "tails": p.tails + times - heads}
    if max(counts.values()) > _MOST:
        raise kit.InputError(
            f"there is room for {_MOST} heads and {_MOST} tails; press Clear first"
        )
    return counts


def _beliefs(p: Params) -> kit.Plot:
    prior = core.Beta(p.a, p.b)
    posterior = prior.after(heads=p.heads, tails=p.tails)
    # A flat prior's posterior is the likelihood, scaled to an area of 1.
    likelihood = core.Beta(1, 1).after(heads=p.heads, tails=p.tails)
    before, evidence, after = (each.pdf(_GRID) for each in (prior, likelihood, posterior))
    marks: list[kit.Mark] = [
        kit.Area(_GRID, upper=after, style="first_area"),
        kit.Line(_GRID, before, style="second", name="prior"),
        kit.Line(_GRID, evidence, style="fifth", name="likelihood, scaled"),
        kit.Line(_GRID, after, style="first", name="posterior"),
        kit.stems(posterior.mean, top=posterior.pdf(posterior.mean), style="first_thin"),
    ]

    def move(mu: float, _: float) -> kit.Values:
        """Move the prior's mean and keep a + b, unless a or b would then fall below 1."""
        mean = min(max(mu, 0.05), 0.95)
        strength = max(p.a + p.b, 1 / min(mean, 1 - mean))
        return {"a": mean * strength, "b": (1 - mean) * strength}

    knob = kit.Handle(
        id="prior",
        label="Mean of the prior",
        x=prior.mean,
        y=float(prior.pdf(prior.mean)),
        move=move,
        step=(0.02, 0),
        style="second",
    )
    y = kit.Axis("density", 0, 4.4).including(before, evidence, after)
    return kit.Plot("beliefs", tab="Bayesian", x=_MU, y=y, marks=marks, handles=[knob], size=1.4)


def _bootstrap(p: Params, m: kit.Values) -> kit.Plot:
    marks: list[kit.Mark] = [kit.Label(0.5, 0.5, "no tosses to resample", style="guide")]
    y = kit.Axis("share of resamples", 0, 1.08, marked=(0, 0.5, 1))
    if n := p.heads + p.tails:
        shares = core.bootstrap_heads(heads=p.heads, tails=p.tails)
        (seen,) = np.nonzero(shares > 1e-3 * shares.max())
        y = kit.Axis(y.label, 0, 0.05).including(shares)
        marks = [
            kit.vertical(m["mu_ml"], style="guide", name="best μ"),
            kit.stems(seen / n, top=shares[seen], style="truth"),
            kit.Points(seen / n, shares[seen], style="fifth", name="bootstrap"),
        ]
    x = kit.Axis("best μ of a resample", _MU.low, _MU.high, marked=(0, 0.5, 1))
    return kit.Plot("bootstrap", tab="Frequentist", x=x, y=y, marks=marks)


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "mu_ml": kit.Display(
            "Best μ",
            doc="The μ of greatest likelihood: the share of the tosses that were heads.",
            undefined="no toss yet",
        ),
        "posterior_mean": kit.Display(
            "Posterior mean", doc="The probability, given the tosses, that the next is heads."
        ),
        "bootstrap_sd": kit.Display(
            "Bootstrap sd",
            doc="How much the best μ varies when the tosses are resampled with replacement.",
            undefined="no toss yet",
            aside=True,
        ),
        "posterior_sd": kit.Display(
            "Posterior sd", doc="How uncertain μ still is, given the tosses.", aside=True
        ),
    },
    draw=draw,
    play=kit.Play("heads", label="Play: more heads"),
    main=("heads", "tails", "a", "b"),
)
