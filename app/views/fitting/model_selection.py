"""Compare four ways to choose the order of the polynomial (§1.3 and Figure 1.18)."""

import math
from typing import Any

import numpy as np

import core
from app import kit
from app.views.fitting.shared.params import Precisions
from app.views.fitting.shared.plots import ORDER_AXIS, ORDERS, fit_plot, inputs
from app.views.fitting.shared.readouts import DISPLAYS, fit_scene

_CV_AXIS = kit.Axis("CV error (log axis)", 0.1, 30, marked=(0.1, 0.3, 1, 3, 10), log=True)
_SCORE_AXIS = kit.Axis("score, less its best", -21, 3, marked=(-20, -10, 0))
_RUNS_DRAWN = 10
_MOST_RINGED = 300
_TOO_FEW = "needs two points"
_LOG_LIKELIHOOD = r"\ln p(\mathcal{D}|\mathbf{w}_{\mathrm{ML}})"


class Params(Precisions):
    """The parameters of a Bayesian fit, with the folds of cross-validation and the run to show."""

    folds = kit.Whole(
        10,
        bounds=(2, 1000),
        stops=[*range(2, 11), 12, 15, 20, 30, 50, 100, 200, 500, 1000],
        label="folds",
        symbol="S",
        doc="The number of groups that the points are split into, each held out in turn.",
        group="Model",
    )
    run = kit.Whole(
        0,
        bounds=(0, 1000),
        label="run shown",
        doc="Which run of cross-validation the fit is drawn for; 0 is the fit to all the points.",
        group="Model",
    )


def measure(train: core.Dataset, M: int, folds: int, alpha: float, beta: float) -> dict[str, Any]:
    aic, bic = core.information_criteria(train)
    return {
        "cv_rms": core.cross_validation(train, folds=folds).rms(order=M),
        "aic": aic[M],
        "bic": bic[M],
        "log_evidence": core.log_evidence(train, alpha=alpha, beta=beta)[M],
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    cv = core.cross_validation(p.train, folds=p.folds)
    aic, bic = core.information_criteria(p.train)
    evidence = core.log_evidence(p.train, alpha=p.alpha, beta=p.beta)
    scores = {"Cross-validation": -cv.by_order, "AIC": aic, "BIC": bic, "Evidence": evidence}
    picks = {name: _best(score) if len(p.train) else math.nan for name, score in scores.items()}

    remarks = []
    if 2 <= cv.folds < p.folds:
        remarks.append(f"{cv.folds} points make only {cv.folds} folds, of one point each.")
    if p.run > cv.folds:
        remarks.append(f"There is no run {p.run} among {cv.folds} folds.")
    columns = {"order M": list(picks.values())}
    choices = kit.Table(
        "choices",
        title="Each one’s choice",
        tab="Choices",
        rows=[*picks],
        columns=columns,
        text=_order,
    )
    scene = kit.Scene(
        rows=[
            [_cv_plot(p, cv, picks["Cross-validation"]), _criteria_plot(p, scores, picks)],
            [_fit_plot(p), _folds(p, cv.folds)],
        ],
        equations=_equations(p, m),
        tables=[choices],
        remarks=remarks,
    )
    return fit_scene(p, p.fit(p.train), scene)


def _fit_plot(p: Params, *, dragged: bool = False) -> kit.Plot:
    """Plot the fit to all the points, over the fit and held-out points of any chosen run."""
    cv, under = core.cross_validation(p.train, folds=p.folds), list[kit.Mark]()
    if cv.folds >= max(p.run, 2) and p.run:
        is_held = cv.fold == p.run - 1
        fit, x = p.fit(p.train[~is_held]), inputs(p, p.source.span)
        held = p.train[np.flatnonzero(is_held)[:_MOST_RINGED]]
        under = [
            kit.Line(x, fit.predict(x), style="third", name=f"fit of run {p.run}"),
            kit.stems(held.x, bottom=held.t, top=fit.predict(held.x), style="held_stem"),
            kit.Points(held.x, held.t, style="held", name="held out"),
        ]
    return fit_plot(p, p.fit(p.train), under=under, dragged=dragged)


def _best(score: core.Array) -> float:
    """Return the lowest order whose score ties with the best."""
    if np.isnan(score).all():
        return math.nan
    best = np.nanmax(score)
    return float(np.argmax(score >= best - 1e-12 * abs(best)))


def _order(value: float) -> str:
    return kit.UNDEFINED if math.isnan(value) else f"{value:.0f}"


def _cv_plot(p: Params, cv: core.CrossValidation, pick: float) -> kit.Plot:
    least = np.fmin.reduce(cv.by_order)
    marks = kit.series(ORDERS, cv.by_order, style="first", name="cross-validation")
    marks.append(kit.Points(pick, least, style="pick", name="its choice"))
    if cv.folds < 2:
        marks.append(kit.Label(9, 0.5, _TOO_FEW, style="guide", in_frame=True))
    y = p.source.error_axis(_CV_AXIS, least / 1.3, least * 2, cv.by_order[0])
    return kit.sweep_plot(
        "cv",
        tab="Cross-val.",
        x=ORDER_AXIS,
        y=y,
        marks=marks,
        cursor=kit.Cursor("M", at=p.M, step=1),
    )


def _criteria_plot(p: Params, scores: dict[str, core.Array], picks: dict[str, float]) -> kit.Plot:
    marks: list[kit.Mark] = []
    for style, name in (("first", "AIC"), ("second", "BIC"), ("third", "Evidence")):
        if not math.isnan(picks[name]):
            marks += [
                kit.Line(ORDERS, scores[name] - np.nanmax(scores[name]), style=style, name=name),
                kit.Points(picks[name], 0, style="pick"),
                kit.Points(picks[name], 0, style=style),
            ]
    cursor = kit.Cursor("M", at=p.M, step=1)
    return kit.sweep_plot(
        "criteria", tab="Criteria", x=ORDER_AXIS, y=_SCORE_AXIS, marks=marks, cursor=cursor
    )


def _equations(p: Params, m: kit.Values) -> list[kit.Equation]:
    k, aic, bic = p.M + 2, "", ""
    if not math.isnan(m["aic"]):
        fitted = f"= {kit.number(m['aic'] + k)}"
        aic = f"{fitted} − {k}, with k = M + 2"
        bic = f"{fitted} − {kit.number(k / 2 * math.log(len(p.train)))}"
    return [
        kit.Equation("AIC", tag="1.73", tex=f"{_LOG_LIKELIHOOD}-k", numbers=aic),
        kit.Equation(
            "BIC", tag="§4.4.1", tex=rf"{_LOG_LIKELIHOOD}-\frac{{k}}{{2}}\ln N", numbers=bic
        ),
    ]


def _folds(p: Params, folds: int) -> kit.Plot:
    """Plot which fold each run of cross-validation holds out. A click chooses a run."""
    runs = np.arange(min(folds, _RUNS_DRAWN) if folds > 1 else 0)
    count, last = max(folds, 1), max(len(runs), 1)
    rows: dict[str, Any] = {"bottom": runs + 0.62, "top": runs + 1.38}
    marks: list[kit.Mark] = [
        kit.Boxes(left=0.5, right=count + 0.5, **rows, style="second_area", name="training"),
        kit.Boxes(left=runs + 0.5, right=runs + 1.5, **rows, style="third_bar", name="held out"),
    ]
    if folds < 2:
        marks.append(kit.Label(1, 1, _TOO_FEW, style="guide", side="above"))
    elif folds <= 30:
        marks.append(kit.vertical(np.arange(1, folds) + 0.5, style="divider"))
    if 0 < p.run <= len(runs):
        chosen: dict[str, Any] = {"bottom": p.run - 0.45, "top": p.run + 0.45}
        marks.append(kit.Boxes(left=0.5, right=count + 0.5, **chosen, style="chosen"))

    def choose(_: float, at: float) -> kit.Values:
        run = min(max(round(at), 1), len(runs))
        return {"run": 0 if run == p.run else run}

    ticks = sorted({1, (count + 1) // 2, count}) if folds > 5 else range(1, count + 1)
    label = "run" if folds <= _RUNS_DRAWN else f"first {last} runs"
    return kit.Plot(
        "folds",
        tab="Folds",
        x=kit.Axis("fold", 0.5, count + 0.5, marked=tuple(ticks)),
        y=kit.Axis(label, last + 0.5, 0.5, marked=tuple(range(1, last + 1, 1 if last <= 5 else 3))),
        marks=marks,
        click=choose,
        hint="Choose a run to see its fit.",
    )


_INTERPOLATES = "the fit meets every point"
_DISPLAYS = DISPLAYS | {
    "aic": kit.Display(
        "AIC",
        doc="The best log likelihood, less one for each parameter; higher is better.",
        undefined=_INTERPOLATES,
    ),
    "bic": kit.Display(
        "BIC",
        doc="Like AIC, but each parameter costs more as the data grow; higher is better.",
        undefined=_INTERPOLATES,
    ),
}
VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays=_DISPLAYS,
    draw=draw,
    in_a_drag={"fit": lambda p, _: [_fit_plot(p, dragged=True)]},
    main=("M", "folds", "N", "noise", "seed", "show"),
)
