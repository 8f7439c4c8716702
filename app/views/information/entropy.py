"""Show the entropy of a histogram, and the convexity that bounds it (Figures 1.30 and 1.31)."""

import math
from functools import lru_cache, partial
from typing import Any

import numpy as np

import core
from app import kit

_MOST_STATES = 64


def _histogram(sd: float) -> tuple[float, ...]:
    return tuple(core.normalise(core.Gaussian(14.5, sd).pdf(np.arange(30))).tolist())


_NARROW = _histogram(1.42057)
_BROAD = tuple(float(f"{value:.7g}") for value in _histogram(5.49324))


def _chord_end(default: float, *, label: str, symbol: str) -> kit.Real:
    return kit.Real(
        default,
        bounds=(0.1, 4),
        step=0.05,
        label=label,
        symbol=symbol,
        doc="Where the straight chord meets the convex curve.",
        group="Jensen’s chord",
    )


class Params(kit.InUnits):
    """The weights of the histogram, and the chord that illustrates Jensen's inequality."""

    p = kit.Numbers(
        _NARROW,
        accepts=f"2 to {_MOST_STATES} weights of at least 0, not all 0",
        valid=lambda v: 2 <= len(v) <= _MOST_STATES and min(v) >= 0 and any(v),
        label="list of weights",
        symbol="p",
        doc="A weight for each state; they are scaled to add up to 1.",
        group="Distribution",
    )
    chord_a = _chord_end(0.3, label="one end", symbol="a")
    chord_b = _chord_end(3.5, label="other end", symbol="b")
    chord_lambda = kit.Real(
        0.6,
        bounds=(0, 1),
        step=0.01,
        label="weight on a",
        symbol="λ",
        doc="How near to a the chord is compared with the curve.",
        group="Jensen’s chord",
    )


def measure(p: tuple[float, ...], nats_per_unit: float) -> dict[str, Any]:
    return {
        "entropy": core.entropy(p) / nats_per_unit,
        "max_entropy": math.log(len(p)) / nats_per_unit,
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    chord, inequality = _chord(p.chord_a, p.chord_b, p.chord_lambda)
    entropy = kit.Equation(
        "Entropy",
        tag="1.98",
        tex=rf"\mathrm{{H}}[p]=-\sum_ip_i{p.log} p_i\le{p.log} M",
        numbers=f"= {kit.number(m['entropy'])} ≤ {kit.number(m['max_entropy'])} {p.unit}",
    )
    return kit.Scene(
        rows=[[_bars(p, m)], [_gauge(p, m), chord]],
        equations=[entropy, inequality],
        buttons=_buttons(p.p),
    )


def _buttons(weights: tuple[float, ...]) -> list[kit.Button]:
    button = partial(kit.button_for, group="Distribution")
    buttons = [
        button("narrow", "Narrow", p=_NARROW),
        button("broad", "Broad", p=_BROAD),
        button("uniform", "Uniform", p=(1,) * 30),
        button("spike", "One spike", p=(0,) * 14 + (1,) + (0,) * 15),
        button("code", "Eight-state code", p=(32, 16, 8, 4, 1, 1, 1, 1), unit="bits"),
    ]
    if len(weights) < _MOST_STATES:
        buttons.append(button("more", "+ State", p=(*weights, 0)))
    if len(rest := weights[:-1]) > 1:
        buttons.append(button("fewer", "− State", p=rest if any(rest) else (1,) * len(rest)))
    return buttons


def _bars(p: Params, m: kit.Values) -> kit.Plot:
    shares, n = core.normalise(p.p).tolist(), len(p.p)
    x = kit.Axis("state", -0.6, n - 0.4, marked=tuple(range(0, n, 1 if n <= 12 else 5)))
    caption = f"H = {kit.number(m['entropy'], places=2)} {p.unit}"
    return kit.bar_plot(
        "histogram",
        tab="Distribution",
        x=x,
        y=kit.Axis("probability", 0, 0.42 if n > 16 else 1.03),
        marks=[
            kit.Label(x.high, 0.88, caption, style="value", in_frame=True),
            kit.bars(shares, style="second_bar", name="p", first=0),
            kit.horizontal(1 / n, across=x, style="guide", name="uniform, 1/M"),
        ],
        shares={f"State {i}": share for i, share in enumerate(shares)},
        sets="p",
        first=0,
        size=1.15,
    )


def _gauge(p: Params, m: kit.Values) -> kit.Plot:
    """Plot the entropy as one bar, under a line at its upper bound."""
    x = kit.Axis("", 0, 1, marked=((0.5, "H[p]"),))
    y = kit.Axis(p.unit, 0, 1.1 * math.log(_MOST_STATES) / p.nats_per_unit)
    marks: list[kit.Mark] = [
        kit.Boxes(left=0.3, right=0.7, top=m["entropy"], style="first_bar", name="entropy"),
        kit.horizontal(
            m["max_entropy"], across=x, style="ink", name=f"its bound for M = {len(p.p)}"
        ),
    ]
    return kit.Plot("gauge", tab="Its entropy", x=x, y=y, marks=marks, size=0.75)


@lru_cache(maxsize=8)
def _chord(a: float, b: float, weight: float) -> tuple[kit.Plot, kit.Equation]:
    """Return the plot of a chord over a convex curve, and the inequality that it shows."""
    x, at = np.geomspace(0.08, 4.2, 60), weight * a + (1 - weight) * b
    f_a, f_b, under = -np.log([a, b, at])
    over = weight * f_a + (1 - weight) * f_b
    marks: list[kit.Mark] = [
        kit.Line(x, -np.log(x), style="plain_result", name="f(x) = −ln x"),
        kit.Line([a, b], [f_a, f_b], style="fourth", name="chord"),
        kit.stems(at, bottom=under, top=over, style="third", name="gap"),
        kit.Points(at, under, style="ink"),
        kit.Label(a, f_a, "a", style="fourth", side="above"),
        kit.Label(b, f_b, "b", style="fourth", side="above"),
    ]
    ends = [
        kit.handle_for(
            f"chord_{end}",
            label=f"Chord end {end}",
            x=to,
            y=-math.log(to),
            step=0.05,
            style="fourth",
        )
        for end, to in (("a", a), ("b", b))
    ]
    between = kit.Handle(
        id="chord_lambda",
        label="Point on the chord",
        x=at,
        y=over,
        move=lambda to, _: {"chord_lambda": (b - to) / (b - a) if a != b else weight},
        step=(abs(b - a) / 50 or 1, 0),
        style="third",
    )
    plot = kit.Plot(
        "chord",
        tab="The chord",
        x=kit.Axis("x", 0, 4.2),
        y=kit.Axis("f(x)", -1.7, 2.7),
        marks=marks,
        handles=[*ends, between],
        size=1.25,
    )
    return plot, kit.Equation(
        "Convexity",
        tag="1.114",
        tex=r"f(\lambda a+\mu b)\le\lambda f(a)+\mu f(b)",
        numbers=f"{kit.number(under)} ≤ {kit.number(over)}, "
        f"with μ = 1 − λ = {kit.plain(1 - weight)}",
    )


VIEW = kit.View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        "entropy": kit.Display("Entropy H", doc="The average surprise of learning the state."),
        "max_entropy": kit.Display(
            "Its bound", doc="The most entropy that this many states can have, when all are equal."
        ),
    },
    draw=draw,
    play=kit.Play("chord_lambda", label="Play the chord", plot="chord"),
    main=("p", "unit", "chord_lambda"),
)
