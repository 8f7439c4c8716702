"""Compute the readouts, equations and tables of a polynomial fit."""

import math
from dataclasses import replace
from typing import Any

import core
from app import kit
from app.views.fitting.shared.params import Penalised, Training

DISPLAYS = {
    "train_rms": kit.Display(
        "Training RMS",
        doc="The root-mean-square error: how far the curve typically misses the points it was "
        "fitted to.",
        undefined="there are no points",
    ),
    "test_rms": kit.Display(
        "Test RMS", doc="How far the curve typically misses 100 fresh points that it has not seen."
    ),
    "validation_rms": kit.Display(
        "Validation RMS",
        doc="The typical miss on a second set of fresh points, kept for choosing λ.",
    ),
    "cv_rms": kit.Display(
        "Cross-val. RMS",
        doc="The typical miss on each point when the curve is fitted without that point’s fold.",
        undefined="too few points, or too large",
    ),
    "log_evidence": kit.Display(
        "ln evidence",
        doc="How probable the model made these data before it saw them; higher is better.",
    ),
    "w": kit.Display(
        "Coefficients", doc="The weight of each power of x in the curve.", table="coefficients"
    ),
    "w_norm": kit.Display(
        "‖w‖", doc="The overall size of the coefficients, which the penalty limits."
    ),
}


def errors(
    train: core.Dataset, test: core.Dataset | None, M: int, **penalty: Any
) -> tuple[core.Fit, dict[str, Any]]:
    """Return the fit and its errors (1.3). Without a test set, cross-validation stands in."""
    fit = core.least_squares(train, order=M, **penalty)
    if test is None:
        cv_rms = core.cross_validation(train).rms(order=M, **penalty)
        return fit, {"train_rms": fit.rms(), "cv_rms": cv_rms}
    return fit, {"train_rms": fit.rms(), "test_rms": fit.rms(test)}


def measure_fit(
    train: core.Dataset,
    test: core.Dataset | None,
    M: int,
    ln_lambda: float | None,
    penalise_intercept: bool,
) -> dict[str, Any]:
    fit, readouts = errors(
        train, test, M, ln_lambda=ln_lambda, penalise_intercept=penalise_intercept
    )
    return readouts | {"w": fit.w}


def measure_ridge(
    train: core.Dataset,
    test: core.Dataset | None,
    M: int,
    ln_lambda: float | None,
    penalise_intercept: bool,
) -> dict[str, Any]:
    readouts = measure_fit(train, test, M, ln_lambda, penalise_intercept)
    return readouts | {"w_norm": math.hypot(*readouts["w"])}


def held_out(p: Penalised, **changes: Any) -> tuple[core.Fit, float]:
    """Return a fit and its test or cross-validation error.

    `changes` override the `train`, `M` or `ln_lambda` of `p`.
    """
    names = "train", "test", "M", "ln_lambda", "penalise_intercept"
    fit, readouts = errors(**{name: getattr(p, name) for name in names} | changes)
    _, error = readouts.values()
    return fit, error


def penalty_name(ln_lambda: float | None) -> str:
    return "No penalty" if ln_lambda is None else f"ln λ = {kit.plain(ln_lambda)}"


def minimised(p: Penalised, fit: core.Fit) -> kit.Equation:
    """Return the equation for what the fit minimises: (1.2), or (1.4) once there is a penalty."""
    rms = fit.rms() / fit.data.t_scale.unit if len(fit.data) else 0
    numbers = f"= {kit.number(len(fit.data) * rms**2 / 2)}"
    squares = r"\frac12\sum_n\{y(x_n,\mathbf{w})-t_n\}^2"
    if fit.penalty:
        w = fit.scaled_w if p.penalise_intercept else fit.scaled_w[1:]
        norm = r"\|\mathbf{w}\|^2" if p.penalise_intercept else r"\sum_{j>0}w_j^2"
        tag, tex = "1.4", rf"{squares}+\frac{{\lambda}}{{2}}{norm}"
        numbers += f" + {kit.number(fit.penalty * float(w @ w) / 2)}"
    else:
        tag, tex = "1.2", rf"E(\mathbf{{w}})={squares}"
    if fit.data.scales:
        numbers += " in scaled units"
    return kit.Equation("What is minimised", tag=tag, tex=tex, numbers=numbers)


def rms_equation(fit: core.Fit) -> kit.Equation:
    n, rms = len(fit.data), fit.rms()
    return kit.Equation(
        "Training error",
        tag="1.3",
        tex=r"E_{\mathrm{RMS}}=\sqrt{2E(\mathbf{w}^\star)/N}",
        numbers=f"= √(2 × {kit.number(n * rms**2 / 2)} / {n:,}) = {kit.number(rms)}" if n else "",
    )


def coefficients(fits: dict[str, core.Fit], *, chosen: str = "") -> kit.Table:
    """Return a table of coefficients, with a column for each of the named fits."""
    return kit.Table(
        "coefficients",
        title="Coefficients",
        rows=[f"w{kit.subscript(j)}" for j in range(max(fit.order for fit in fits.values()) + 1)],
        columns={name: fit.w.tolist() for name, fit in fits.items()},
        text=kit.compact,
        chosen=chosen,
        bars=True,
        presented=len(fits) > 1,
    )


def fit_scene(p: Training, fit: core.Fit, scene: kit.Scene) -> kit.Scene:
    """Return the scene with the buttons and remarks that every view of a fit has."""
    remarks = [*scene.remarks]
    if not len(p.source.train):
        remarks.append("There are no points to fit. Add one on the plot.")
    elif len(fit.data) and not fit.unique:
        remarks.append(
            f"Fewer than {fit.order + 1} distinct x: many polynomials fit equally well. "
            "This is the one of least ‖w‖."
        )
    buttons = [*scene.buttons, *p.source.buttons()]
    return replace(scene, buttons=buttons, remarks=[*remarks, *p.source.remarks()])
