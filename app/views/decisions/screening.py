"""Show a classifier trained on balanced classes meeting a rare disease (§1.5.4).

A second, independent test is then combined with the first.
"""

from typing import Any

import numpy as np

import core
from app import kit

_SIDE = 33
_CROWDS = kit.log_stops(3, 6)


def _score(default: float, *, of: str) -> kit.Real:
    return kit.Real(
        default,
        bounds=(0.001, 0.999),
        stops=[0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999],
        label=f"{of} score",
        doc=f"The probability of illness that the {of} classifier, trained on balanced classes, "
        "gives to those it flags.",
        group="Classifiers",
    )


class Params(kit.Settings):
    """How common the disease is, and the scores that the two tests give."""

    prior = kit.Real(
        0.001,
        bounds=(1e-6, 0.999),
        stops=kit.log_stops(-4, 0)[:-1],
        label="share who are ill",
        doc="The prior: how common the disease is among the people screened.",
        group="Population",
    )
    xray = _score(0.9, of="X-ray")
    blood = _score(0.95, of="blood")


def corrected(score: float, prior: float) -> core.Array:
    return core.correct_for_priors(
        [score, 1 - score], trained_on=[0.5, 0.5], population=[prior, 1 - prior]
    )


def measure(prior: float, xray: float, blood: float) -> dict[str, Any]:
    first, second = corrected(xray, prior), corrected(blood, prior)
    return {
        "posterior_xray": first[0],
        "posterior_blood": second[0],
        "posterior_both": core.combine_posteriors(first, second, prior=[prior, 1 - prior])[0],
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    # A test that flags the share s of the ill and 1 − s of the healthy has the balanced score s.
    after_xray = np.array([p.prior * p.xray, (1 - p.prior) * (1 - p.xray)])
    after_both = after_xray * [p.blood, 1 - p.blood]
    crowd = max(size for size in _CROWDS if size * after_xray.sum() <= _SIDE**2 - 1)
    first, both = (np.rint(crowd * shares).astype(int) for shares in (after_xray, after_both))
    alone = f"X-ray flags {first.sum():,} of {kit.count(crowd)} people"
    then = f"blood test flags {both.sum():,} of those"
    if p.prior == 0.5:
        label, prior = "Make it rare", 0.001
    else:
        label, prior = "Balance the classes", 0.5
    return kit.Scene(
        rows=[
            [
                _people("xray", "X-ray", alone, first, first),
                _people("both", "Then blood", then, first, both),
            ]
        ],
        remarks=[
            f"The X-ray flags {kit.percent(p.xray)} of the ill, "
            f"{kit.percent(1 - p.xray)} of the rest."
        ],
        equations=[
            kit.Equation(
                "A new prior",
                tag="1.82",
                tex=r"p(\mathcal{C}_k|x_{\mathrm{I}})\propto\text{score}_k\,\frac{p(\mathcal{C}_k)}{1/2}",
                numbers=f"ill : healthy = {kit.plain(p.xray)} × {kit.plain(p.prior)} : "
                f"{kit.plain(1 - p.xray)} × {kit.plain(1 - p.prior)}",
            ),
            kit.Equation(
                "Two independent tests",
                tag="1.85",
                tex=r"p(\mathcal{C}_k|x_{\mathrm{I}},x_{\mathrm{B}})\propto\frac{p(\mathcal{C}_k|"
                r"x_{\mathrm{I}})\,p(\mathcal{C}_k|x_{\mathrm{B}})}{p(\mathcal{C}_k)}",
                numbers=f"ill : healthy = {kit.number(m['posterior_both'])} : "
                f"{kit.number(1 - m['posterior_both'])}",
            ),
        ],
        buttons=[kit.button_for("balance", label, group="Population", prior=prior)],
    )


def _people(name: str, tab: str, label: str, called: core.Array, flagged: core.Array) -> kit.Plot:
    """Plot a square for each person whom the X-ray called back.

    `called` counts the ill and the healthy among them, and `flagged` those whom the tests so far
    still flag.
    """
    (ill, healthy), first_healthy = flagged, called[0]
    cleared = [(ill, first_healthy), (first_healthy + healthy, int(called.sum()))]
    edges, ends = np.arange(1, _SIDE)[:, None], [0, _SIDE]
    marks: list[kit.Mark] = [
        _squares([(0, ill)], style="ill"),
        _squares([(first_healthy, first_healthy + healthy)], style="healthy"),
        _squares(cleared, style="cleared"),
        kit.Line(edges, ends, style="divider"),
        kit.Line(ends, edges, style="divider"),
    ]
    across, up = kit.Axis(label, 0, _SIDE, marked=()), kit.Axis("", 0, _SIDE, marked=())
    return kit.Plot(name, tab=tab, x=across, y=up, marks=marks, square=True)


def _squares(runs: list[tuple[int, int]], *, style: str) -> kit.Boxes:
    """Return boxes that cover the people from each run's start to its stop, one box in each row."""
    rows = np.arange(_SIDE)
    left, right = (np.array(runs).T[..., None] - _SIDE * rows).clip(0, _SIDE)
    filled = right > left
    bottom, name = np.nonzero(filled)[1], f"{(right - left).sum():,} {style}"
    return kit.Boxes(
        left=left[filled],
        right=right[filled],
        bottom=bottom,
        top=bottom + 1,
        style=style,
        name=name,
    )


VIEW = kit.View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        "posterior_xray": kit.Display(
            "p(ill | X-ray)",
            doc="The chance of illness once the X-ray flags you.",
            text=kit.percent,
        ),
        "posterior_blood": kit.Display(
            "p(ill | blood alone)",
            doc="The chance of illness if the blood test flags you, with no X-ray taken.",
            text=kit.percent,
            aside=True,
        ),
        "posterior_both": kit.Display(
            "p(ill | both)", doc="The chance of illness once both tests flag you.", text=kit.percent
        ),
    },
    draw=draw,
    play=kit.Play("prior", label="Play the prior"),
    main=("prior", "xray", "blood"),
)
