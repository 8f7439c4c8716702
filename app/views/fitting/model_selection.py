"""§1.3 and Figure 1.18: four ways to choose the order."""

import math
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Values, Whole
from app.scene.axes import Axis
from app.scene.formatting import UNDEFINED, number
from app.scene.marks import Boxes, Label, Line, Mark, Points, vertical
from app.scene.scene import Equation, Meter, Plot, Scene, Table
from app.views.common.sweeps import ORDER_AXIS, ORDERS, Cursor, series, sweep_plot
from app.views.fitting.shared.plots import fit_plot
from app.views.fitting.shared.readouts import METERS, fit_scene
from app.views.fitting.shared.training import Precisions
from app.views.view import View

_CV_AXIS = Axis("CV error (log axis)", 0.1, 30, (0.1, 0.3, 1, 3, 10), log=True)
_SCORE_AXIS = Axis("score, less its best", -21, 3, (-20, -10, 0))
_RUNS_DRAWN = 10
_TOO_FEW = "needs two points"


class Params(Precisions):
    folds = Whole(
        10,
        About("folds", "S", "Model"),
        (2, 1000),
        stops=[*range(2, 11), 12, 15, 20, 30, 50, 100, 200, 500, 1000],
    )


def measure(train: core.Dataset, M: int, folds: int, alpha: float, beta: float) -> dict[str, Any]:
    aic, bic = core.information_criteria(train)
    return {
        "cv_rms": core.cross_validation(train, folds=folds).rms(order=M),
        "aic": aic[M],
        "bic": bic[M],
        "log_evidence": core.log_evidence(train, alpha=alpha, beta=beta)[M],
    }


def draw(p: Params, m: Values) -> Scene:
    cv, cursor = core.cross_validation(p.train, folds=p.folds), Cursor("M", p.M, 1)
    aic, bic = core.information_criteria(p.train)
    evidence = core.log_evidence(p.train, alpha=p.alpha, beta=p.beta)
    scores = {"Cross-validation": -cv.by_order, "AIC": aic, "BIC": bic, "Evidence": evidence}
    picks = {name: _best(score) if len(p.train) else math.nan for name, score in scores.items()}

    cv_marks = series("first", ORDERS, cv.by_order, "cross-validation")
    cv_marks.append(
        Points("pick", picks["Cross-validation"], np.fmin.reduce(cv.by_order), "its choice")
    )
    if cv.folds < 2:
        cv_marks.append(Label("guide", 9, 2, _TOO_FEW))
    criteria: list[Mark] = []
    for style, name in (("first", "AIC"), ("second", "BIC"), ("third", "Evidence")):
        if not math.isnan(picks[name]):
            criteria.append(Line(style, ORDERS, scores[name] - np.nanmax(scores[name]), name))
            criteria += [Points("pick", picks[name], 0), Points(style, picks[name], 0)]

    def refit(data: core.Dataset) -> core.Fit:
        return core.least_squares(data, order=p.M)

    fit, k = refit(p.train), p.M + 2

    def terms(charge: str) -> str:
        return "" if math.isnan(m["aic"]) else f"= {number(m['aic'] + k)} − {charge}"

    scene = Scene(
        rows=[
            [
                sweep_plot(
                    "cv", ORDER_AXIS, p.own.error_axis if p.own else _CV_AXIS, cv_marks, cursor
                ),
                sweep_plot("criteria", ORDER_AXIS, _SCORE_AXIS, criteria, cursor),
            ],
            [fit_plot(p, fit, refit), _folds(cv.folds)],
        ],
        equations=[
            Equation(
                "AIC",
                "1.73",
                r"\ln p(\mathcal{D}|\mathbf{w}_{\mathrm{ML}})-k",
                terms(f"{k}, with k = M + 2"),
            ),
            Equation(
                "BIC",
                "§4.4.1",
                r"\ln p(\mathcal{D}|\mathbf{w}_{\mathrm{ML}})-\frac{k}{2}\ln N",
                terms(number(k / 2 * math.log(len(p.train) or 1))),
            ),
        ],
        tables=[
            Table(
                "choices",
                "Each one’s choice",
                list(picks),
                {"order M": list(picks.values())},
                _order,
            )
        ],
    )
    return fit_scene(p, fit, scene)


def _best(score: core.Array) -> float:
    """The lowest order whose score ties with the best."""
    if np.isnan(score).all():
        return math.nan
    best = np.nanmax(score)
    return float(np.argmax(score >= best - 1e-12 * abs(best)))


def _order(value: float) -> str:
    return UNDEFINED if math.isnan(value) else f"{value:.0f}"


def _folds(folds: int) -> Plot:
    runs = np.arange(min(folds, _RUNS_DRAWN) if folds > 1 else 0)
    top, bottom, count = runs + 0.62, runs + 1.38, max(folds, 1)
    marks: list[Mark] = [
        Boxes("second_area", 0.5, count + 0.5, top, bottom, "training"),
        Boxes("first_bar", runs + 0.5, runs + 1.5, top, bottom, "held out"),
    ]
    if folds < 2:
        marks.append(Label("guide", 1, 1, _TOO_FEW, "above"))
    elif folds <= 30:
        marks.append(vertical("divider", np.arange(1, folds) + 0.5, 0.5, len(runs) + 0.5))
    ticks = tuple(sorted({1, (count + 1) // 2, count})) if folds > 5 else tuple(range(1, count + 1))
    last = max(len(runs), 1)
    label = "run" if folds <= _RUNS_DRAWN else f"first {last} runs"
    return Plot(
        "folds",
        Axis("fold", 0.5, count + 0.5, ticks),
        Axis(label, last + 0.5, 0.5, tuple(range(1, last + 1, 1 if last <= 5 else 3))),
        marks,
    )


_INTERPOLATES = "the fit meets every point"
_METERS = METERS | {
    "aic": Meter("AIC", undefined=_INTERPOLATES),
    "bic": Meter("BIC", undefined=_INTERPOLATES),
}
VIEW = View(Params, measure, _METERS, draw, ("M", "folds", "N", "noise", "seed", "show"))
