"""Let a person fit a line by hand, and show its place on the bowl E(w) (Results 1.1 and 1.2)."""

from dataclasses import replace
from typing import Any

import numpy as np

import core
from app import kit

_X, _T = kit.Axis("x", -0.1, 1.1, marked=(0, 0.5, 1)), kit.Axis("t", -2.2, 2.2)
_W0, _W1 = kit.Axis("intercept w₀", -2.2, 2.2), kit.Axis("slope w₁", -4.4, 4.4)
_RADII = np.arange(1, 7)
_PLAIN = {
    "error": kit.Display("E(w)", doc="Half the total area of the squares on your line’s misses."),
    "least_error": kit.Display("Least E(w)", doc="The error of the least-squares line."),
}
_ASIDE = {name: replace(display, aside=True) for name, display in _PLAIN.items()}


class Params(kit.Settings):
    """The person's line, the penalty, and the sample that the line is fitted to."""

    # The bounds hold the best line for every seed: no point lies more than 2 from the sine.
    w0 = kit.Real(
        -0.5,
        bounds=(-5, 5),
        softbounds=(-2, 2),
        step=0.05,
        label="intercept",
        symbol="w₀",
        doc="The height of your line at x = 0.",
        group="Your line",
    )
    w1 = kit.Real(
        0.5,
        bounds=(-10, 10),
        softbounds=(-4, 4),
        step=0.05,
        label="slope",
        symbol="w₁",
        doc="How far your line rises from x = 0 to x = 1.",
        group="Your line",
    )
    ln_lambda = kit.RealOrOff(
        None,
        bounds=(-5, 5),
        step=0.25,
        label="penalty",
        symbol="ln λ",
        doc="How much large coefficients add to the error.",
        group="Penalty",
    )
    N = kit.Whole(
        10,
        bounds=(2, 30),
        label="points",
        symbol="N",
        doc="How many points the line is fitted to.",
        group="Data",
    )
    seed = kit.seed_setting(group="Data")


def measure(w0: float, w1: float, ln_lambda: float | None, N: int, seed: int) -> dict[str, Any]:
    data = core.sine_data(n=N, seed=seed)
    readouts = {
        "error": core.sum_of_squares(data, [w0, w1]),
        "least_error": N * core.least_squares(data, order=1).rms() ** 2 / 2,
    }
    if ln_lambda is not None:
        best = core.least_squares(data, order=1, ln_lambda=ln_lambda).w
        readouts["penalised_error"] = core.sum_of_squares(data, [w0, w1], ln_lambda=ln_lambda)
        readouts["least_penalised_error"] = core.sum_of_squares(data, best, ln_lambda=ln_lambda)
    return readouts


def draw(p: Params, m: kit.Values) -> kit.Scene:
    data = core.sine_data(n=p.N, seed=p.seed)
    best = core.least_squares(data, order=1, ln_lambda=p.ln_lambda)
    bottom = {"w0": round(best.w[0], 6), "w1": round(best.w[1], 6)}
    equations = [
        kit.Equation(
            "Sum of squares",
            tag="1.2",
            tex=r"E(\mathbf{w})=\frac12\sum_n\{w_0+w_1x_n-t_n\}^2",
            numbers=f"= {kit.number(m['error'])}",
        )
    ]
    if best.penalty:
        added = best.penalty * (p.w0**2 + p.w1**2) / 2
        equations.append(
            kit.Equation(
                "With the penalty",
                tag="1.4",
                tex=r"\tilde{E}(\mathbf{w})=E(\mathbf{w})+\frac{\lambda}{2}\|\mathbf{w}\|^2",
                numbers=f"= {kit.number(m['error'])} + {kit.number(added)} "
                f"= {kit.number(m['penalised_error'])}",
            )
        )
    return kit.Scene(
        rows=[[_line(p, data), _bowl(p, best)]],
        equations=equations,
        buttons=[
            kit.Button(
                id="best", label="Go to the bottom", group="Your line", press=lambda: bottom
            ),
            kit.new_sample(p.seed, group="Data"),
        ],
    )


def _line(p: Params, data: core.Dataset) -> kit.Plot:
    """Plot the person's line among the points, with a square on each residual."""
    y, ends = p.w0 + p.w1 * data.x, np.array([_X.low, _X.high])
    t = _T.including(data.t, p.w0 + p.w1 * ends)
    # Each side is the same share of the frame, and the square opens towards the middle.
    side = np.abs(y - data.t) * (_X.high - _X.low) / (t.high - t.low)
    far = data.x + np.where(data.x < 0.5, side, -side)
    marks: list[kit.Mark] = [
        kit.Boxes(
            left=data.x, right=far, bottom=y, top=data.t, style="first_core", name="residual²"
        ),
        kit.stems(data.x, bottom=y, top=data.t, style="stem"),
        kit.Line(ends, p.w0 + p.w1 * ends, style="first", name="your line"),
        kit.Points(data.x, data.t, style="data", name="data"),
    ]

    def move_left(_: float, to: float) -> kit.Values:
        w0 = round(min(max(to, -2), 2), 2)
        return {"w0": w0, "w1": p.w0 + p.w1 - w0}

    handles = [
        kit.Handle(
            id=id_, label=label, x=x, y=p.w0 + p.w1 * x, move=move, step=(0, 0.05), style="first"
        )
        for id_, label, x, move in (
            ("left", "Left end of your line", 0, move_left),
            ("right", "Right end of your line", 1, lambda _, to: {"w1": to - p.w0}),
        )
    ]
    return kit.Plot(
        "line", tab="Your line", x=_X, y=t, marks=marks, handles=handles, size=1.4, square=True
    )


def _bowl(p: Params, best: core.Fit) -> kit.Plot:
    """Plot the contours of the error over the two coefficients."""
    # The error exceeds its least by ½ dᵀAd at a step d from the bottom, with A of (1.123).
    phi = core.design_matrix(best.data.x, order=1)
    curvature = phi.T @ phi + best.penalty * np.eye(2)
    rings = core.ellipse(best.w, np.linalg.inv(curvature), radius=_RADII)
    marks: list[kit.Mark] = [
        kit.Line(*rings, style="thin", name="equal Ẽ(w)" if best.penalty else "equal E(w)")
    ]
    if best.penalty:
        plain = core.least_squares(best.data, order=1).w
        marks += [
            kit.Points(0, 0, style="ink", name="w = 0"),
            kit.Points(*plain, style="truth", name="unpenalised"),
        ]
    marks.append(kit.Points(*best.w, style="cross", name="bottom"))
    marks.append(kit.Points(p.w0, p.w1, style="first", name="your line"))
    knob = kit.Handle(
        id="w",
        label="Your line’s coefficients",
        x=p.w0,
        y=p.w1,
        move=lambda w0, w1: {"w0": w0, "w1": w1},
        step=(0.05, 0.05),
        style="first",
    )
    x, y = _W0.including(p.w0, best.w[0]), _W1.including(p.w1, best.w[1])
    return kit.Plot("bowl", tab="The bowl", x=x, y=y, marks=marks, handles=[knob], drag=knob.move)


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        **_PLAIN,
        "penalised_error": kit.Display("Ẽ(w)", doc="Your line’s error, with the penalty added."),
        "least_penalised_error": kit.Display(
            "Least Ẽ(w)", doc="The height of the bottom of the bowl, with the penalty added."
        ),
    },
    relabel=lambda p: {} if p.ln_lambda is None else _ASIDE,
    draw=draw,
    main=("w0", "w1", "ln_lambda", "N"),
)
