"""Figure 1.8: the errors against ln λ, and λ picked on data that the fit has not seen."""

from typing import Any

import numpy as np

import core
from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.marks import Line, Mark, Points
from app.scene.scene import Button, Scene
from app.views.common.sweeps import Cursor, error_plot
from app.views.fitting.shared.plots import fit_plot
from app.views.fitting.shared.readouts import (
    METERS,
    coefficients,
    fit_scene,
    measure_ridge,
    minimised,
    penalty_name,
)
from app.views.fitting.shared.training import Penalised
from app.views.view import View

_SLIDER = Penalised.param.ln_lambda
_LEVELS = np.array(_SLIDER.stops)
_AXIS = Axis("penalty ln λ", -41, 6, (-40, -30, -20, -10, 0))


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


def draw(p: Penalised, _: Values) -> Scene:
    sweep: dict[str, Any] = {
        "order": p.M,
        "ln_lambdas": _LEVELS,
        "penalise_intercept": p.penalise_intercept,
    }

    def curve(style: str, data: core.Dataset, name: str) -> Line:
        return Line(style, _LEVELS, core.rms_by_penalty(p.train, data, **sweep), name)

    marks: list[Mark] = [curve("second", p.train, "training")]
    if p.test and p.validation:
        judge = curve("third", p.validation, "validation")
        marks += [curve("first", p.test, "test"), judge]
    else:
        scores = core.cross_validation(p.train).by_penalty(**sweep)
        marks.append(judge := Line("first", _LEVELS, scores, "cross-validation"))
    best, fit = float(_LEVELS[np.argmin(judge.y)]), p.fit()
    marks.append(Points("pick", best, np.min(judge.y), "its least"))
    at = _SLIDER.position(-1) if p.ln_lambda is None else p.ln_lambda
    cursor = Cursor("ln_lambda", at, _SLIDER.step)
    scene = Scene(
        rows=[[error_plot(p, _AXIS, marks, cursor, size=1.25)], [fit_plot(p, fit, p.fit)]],
        equations=[minimised(p, fit)],
        tables=[coefficients({penalty_name(p.ln_lambda): fit}, "")],
        buttons=[Button(f"Pick λ by {judge.name}", "Model", lambda: {"ln_lambda": best})],
    )
    return fit_scene(p, fit, scene)


VIEW = View(Penalised, measure, METERS, draw, ("ln_lambda", "M", "N", "noise", "seed", "show"))
