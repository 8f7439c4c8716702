"""Figures 1.30 and 1.31: the entropy of a histogram, and the convexity that bounds it."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Numbers, Real, Values
from app.scene.axes import Axis
from app.scene.formatting import number, plain
from app.scene.marks import Boxes, Label, Line, Mark, Points, horizontal, vertical
from app.scene.scene import Button, Equation, Handle, Meter, Plot, Scene
from app.views.common.bars import bar_handles, bars, with_share
from app.views.common.units import InUnits
from app.views.view import View

_MOST_STATES = 64


def _histogram(sd: float) -> tuple[float, ...]:
    return tuple(core.normalise(core.Gaussian(14.5, sd).pdf(np.arange(30))).tolist())


SHAPES = {
    "Narrow": _histogram(1.42057),
    "Broad": tuple(float(f"{value:.7g}") for value in _histogram(5.49324)),
    "Uniform": (1.0,) * 30,
    "One spike": (0.0,) * 14 + (1.0,) + (0.0,) * 15,
}
_CODE = {"p": (32.0, 16.0, 8.0, 4.0, 1.0, 1.0, 1.0, 1.0), "unit": "bits"}


class Params(InUnits):
    p = Numbers(
        SHAPES["Narrow"],
        About("weights, normalised for you", "p", "Distribution"),
        f"2 to {_MOST_STATES} weights of at least 0, not all 0",
        lambda v: 2 <= len(v) <= _MOST_STATES and min(v) >= 0 and any(v),
    )
    chord_a = Real(0.3, About("one end", "a", "Jensen’s chord"), (0.1, 4), step=0.05)
    chord_b = Real(3.5, About("other end", "b", "Jensen’s chord"), (0.1, 4), step=0.05)
    chord_lambda = Real(0.6, About("weight on a", "λ", "Jensen’s chord"), (0, 1), step=0.01)


def measure(p: tuple[float, ...], nats_per_unit: float) -> dict[str, Any]:
    return {
        "entropy": core.entropy(p) / nats_per_unit,
        "max_entropy": math.log(len(p)) / nats_per_unit,
    }


def draw(p: Params, m: Values) -> Scene:
    def apply(label: str, values: Values) -> Button:
        return Button(label, "Distribution", lambda: values)

    buttons = [apply(label, {"p": shape}) for label, shape in SHAPES.items()]
    buttons.append(apply("Eight-state code", _CODE))
    if len(p.p) < _MOST_STATES:
        buttons.append(apply("+ State", {"p": (*p.p, 0.0)}))
    if len(p.p) > 2:
        buttons.append(
            apply("− State", {"p": p.p[:-1] if any(p.p[:-1]) else (1.0,) * (len(p.p) - 1)})
        )
    chord, inequality = _chord(p.chord_a, p.chord_b, p.chord_lambda)
    numbers = f"= {number(m['entropy'])} ≤ {number(m['max_entropy'])} {p.unit}"
    return Scene(
        [[_bars(p, m)], [_gauge(p, m), chord]],
        [
            Equation(
                "Entropy", "1.98", rf"\mathrm{{H}}[p]=-\sum_ip_i{p.log} p_i\le{p.log} M", numbers
            ),
            inequality,
        ],
        buttons=buttons,
    )


def _bars(p: Params, m: Values) -> Plot:
    shares, n = core.normalise(p.p).tolist(), len(p.p)

    def move(i: int, share: float) -> Values:
        return {"p": with_share(shares, min(max(i, 0), n - 1), share)}

    x = Axis("state", -0.6, n - 0.4, tuple(range(0, n, 1 if n <= 12 else 5)))
    y = Axis("probability", 0, 0.42 if n > 16 else 1.03)
    marks: list[Mark] = [
        Label("value", x.high, y.value(0.88), f"H = {number(m['entropy'], 2)} {p.unit}"),
        bars("second_bar", shares, "p", first=0),
        horizontal("guide", 1 / n, x, "uniform, 1/M"),
    ]
    handles = bar_handles([f"State {i}" for i in range(n)], shares, move, first=0)
    return Plot(
        "histogram", x, y, marks, handles, click=lambda at, to: move(round(at), to), size=1.15
    )


def _gauge(p: Params, m: Values) -> Plot:
    x, ceiling = Axis("", 0, 1, ((0.5, "H[p]"),)), 1.1 * math.log(_MOST_STATES) / p.nats_per_unit
    marks: list[Mark] = [
        Boxes("first_bar", 0.3, 0.7, 0, m["entropy"], "entropy"),
        horizontal("ink", m["max_entropy"], x, f"its bound for M = {len(p.p)}"),
    ]
    return Plot("gauge", x, Axis(p.unit, 0, ceiling), marks, size=0.75)


@lru_cache(maxsize=8)
def _chord(a: float, b: float, weight: float) -> tuple[Plot, Equation]:
    x, at = np.geomspace(0.08, 4.2, 60), weight * a + (1 - weight) * b
    f_a, f_b, under = -np.log([a, b, at])
    over = weight * f_a + (1 - weight) * f_b
    marks: list[Mark] = [
        Line("first", x, -np.log(x), "f(x) = −ln x"),
        Line("second", [a, b], [f_a, f_b], "chord"),
        vertical("ink", at, under, over, "gap"),
        Points("small_data", [a, b, at], [f_a, f_b, under]),
        Label("second", a, f_a, "a", "above"),
        Label("second", b, f_b, "b", "above"),
    ]

    def slide(to: float, _: float) -> Values:
        return {"chord_lambda": (b - to) / (b - a) if a != b else weight}

    handles = [
        Handle("Chord end a", a, f_a, lambda to, _: {"chord_a": to}, (0.05, 0), style="second"),
        Handle("Chord end b", b, f_b, lambda to, _: {"chord_b": to}, (0.05, 0), style="second"),
        Handle("Point on the chord", at, over, slide, (abs(b - a) / 50 or 1, 0)),
    ]
    tex = r"f(\lambda a+\mu b)\le\lambda f(a)+\mu f(b)"
    numbers = f"{number(under)} ≤ {number(over)}, with μ = 1 − λ = {plain(1 - weight)}"
    plot = Plot("chord", Axis("x", 0, 4.2), Axis("f(x)", -1.7, 2.7), marks, handles, size=1.25)
    return plot, Equation("Convexity", "1.114", tex, numbers)


_METERS = {"entropy": Meter("Entropy H"), "max_entropy": Meter("Its bound")}
VIEW = View(Params, measure, _METERS, draw, ("p", "unit", "chord_lambda"))
