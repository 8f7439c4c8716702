"""Plot the errors against ln λ, and pick λ on data that the fit has not seen (Figure 1.8)."""

from typing import Any

import numpy as np

import core
from app import kit
from app.views.fitting.shared.params import Penalised
from app.views.fitting.shared.plots import error_plot, fit_plot
from app.views.fitting.shared.readouts import (
    coefficients,
    fit_scene,
    measure_ridge,
    minimised,
    penalty_name,
)
from app.views.fitting.shared.view import least_squares_view

_SLIDER = Penalised.param.ln_lambda
_LEVELS = np.array(_SLIDER.stops)
_AXIS = kit.Axis("penalty ln λ", -41, 6, marked=(-40, -30, -20, -10, 0))


def measure(
    train: core.Dataset,
    test: core.Dataset | None,
    validation: core.Dataset | None,
    M: int,
    ln_lambda: float | None,
    penalise_intercept: bool,
) -> dict[str, Any]:
    readouts = measure_ridge(train, test, M, ln_lambda, penalise_intercept)
    if validation is not None:
        fit = core.least_squares(
            train, order=M, ln_lambda=ln_lambda, penalise_intercept=penalise_intercept
        )
        readouts["validation_rms"] = fit.rms(validation)
    return readouts


def draw(p: Penalised, _: kit.Values) -> kit.Scene:
    sweep: dict[str, Any] = {
        "order": p.M,
        "ln_lambdas": _LEVELS,
        "penalise_intercept": p.penalise_intercept,
    }

    def curve(data: core.Dataset, *, style: str, name: str) -> kit.Line:
        return kit.Line(
            _LEVELS, core.rms_by_penalty(p.train, data, **sweep), style=style, name=name
        )

    training = curve(p.train, style="second", name="training")
    marks: list[kit.Mark] = [training]
    if p.test and p.validation:
        marks.append(curve(p.test, style="first", name="test"))
        judge = curve(p.validation, style="third", name="validation")
    else:
        scores = core.cross_validation(p.train).by_penalty(**sweep)
        judge = kit.Line(_LEVELS, scores, style="first", name="cross-validation")
    best, fit = float(_LEVELS[np.argmin(judge.y)]), p.fit()
    marks += [judge, kit.Points(best, np.asarray(judge.y).min(), style="pick", name="its least")]
    at = _SLIDER.position(-1) if p.ln_lambda is None else p.ln_lambda
    errors = error_plot(
        p,
        x=_AXIS,
        marks=marks,
        training=training.y,
        held_out=judge.y,
        cursor=kit.Cursor("ln_lambda", at=at, step=_SLIDER.step),
        size=1.25,
    )
    scene = kit.Scene(
        rows=[[errors], [fit_plot(p, fit)]],
        equations=[minimised(p, fit)],
        tables=[coefficients({penalty_name(p.ln_lambda): fit})],
        buttons=[kit.button_for("pick", f"Pick λ by {judge.name}", group="Model", ln_lambda=best)],
    )
    return fit_scene(p, fit, scene)


VIEW = least_squares_view(measure, draw, main=("ln_lambda", "M", "N", "noise", "seed", "show"))
