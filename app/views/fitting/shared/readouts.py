"""The readouts, equations and tables of a polynomial fit."""

import math
from dataclasses import replace
from typing import Any

import core
from app.params.numerals import short_exponent
from app.scene.formatting import number, plain, subscript
from app.scene.scene import Button, Equation, Meter, Scene, Table
from app.views.fitting.shared.plots import add_point
from app.views.fitting.shared.training import MAX_POINTS, Penalised, Training

METERS = {
    "train_rms": Meter("Training RMS", undefined="there are no points"),
    "test_rms": Meter("Test RMS"),
    "validation_rms": Meter("Validation RMS"),
    "cv_rms": Meter("Cross-val. RMS", undefined="too few points, or too large"),
    "log_evidence": Meter("ln evidence"),
    "w": Meter("Coefficients", table="coefficients"),
    "w_norm": Meter("‖w‖"),
}


def errors(
    train: core.Dataset, test: core.Dataset | None, M: int, **penalty: Any
) -> tuple[core.Fit, dict[str, Any]]:
    """The fit and its errors (1.3). Without a test set, cross-validation stands in."""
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


def held_out(
    p: Penalised, data: core.Dataset | None = None, **changes: Any
) -> tuple[core.Fit, float]:
    """The fit with `M` or `ln_lambda` changed, and its test or cross-validation error."""
    fit, readouts = errors(
        p.train if data is None else data,
        p.test,
        changes.get("M", p.M),
        ln_lambda=changes.get("ln_lambda", p.ln_lambda),
        penalise_intercept=p.penalise_intercept,
    )
    return fit, readouts["cv_rms" if p.own else "test_rms"]


def penalty_name(ln_lambda: float | None) -> str:
    return "No penalty" if ln_lambda is None else f"ln λ = {plain(ln_lambda)}"


def minimised(p: Penalised, fit: core.Fit) -> Equation:
    """(1.2), or (1.4) once there is a penalty."""
    rms = fit.rms() / fit.data.t_scale.unit if len(fit.data) else 0
    misfit = number(len(fit.data) * rms**2 / 2)
    squares = r"\frac12\sum_n\{y(x_n,\mathbf{w})-t_n\}^2"
    scaled = " in scaled units" * bool(p.own)
    if not fit.penalty:
        return Equation(
            "What is minimised", "1.2", rf"E(\mathbf{{w}})={squares}", f"= {misfit}{scaled}"
        )
    w = fit.scaled_w[not p.penalise_intercept :]
    norm = r"\|\mathbf{w}\|^2" if p.penalise_intercept else r"\sum_{j>0}w_j^2"
    numbers = f"= {misfit} + {number(fit.penalty * float(w @ w) / 2)}{scaled}"
    return Equation("What is minimised", "1.4", rf"{squares}+\frac{{\lambda}}{{2}}{norm}", numbers)


def rms_equation(fit: core.Fit) -> Equation:
    n, rms = len(fit.data), fit.rms()
    numbers = f"= √(2 × {number(n * rms**2 / 2)} / {n:,}) = {number(rms)}" if n else ""
    tex = r"E_{\mathrm{RMS}}=\sqrt{2E(\mathbf{w}^\star)/N}"
    return Equation("Training error", "1.3", tex, numbers)


def coefficients(fits: dict[str, core.Fit], chosen: str) -> Table:
    rows = [f"w{subscript(j)}" for j in range(max(fit.order for fit in fits.values()) + 1)]
    columns = {name: fit.w.tolist() for name, fit in fits.items()}
    return Table("coefficients", "Coefficients", rows, columns, _coefficient, "", chosen, bars=True)


def _coefficient(value: float) -> str:
    if 1e7 <= abs(value) < math.inf or 0 < abs(value) < 1e-3:
        return short_exponent(f"{value:.1e}").replace("-", "−")
    return number(value, 2)


def fit_scene(p: Training, fit: core.Fit, scene: Scene) -> Scene:
    """`scene`, with the buttons and remarks that every view of a fit has."""
    buttons, remarks = [*scene.buttons], [*scene.remarks]
    if not len(fit.data):
        remarks.append("There are no points to fit. Click the plot to add one.")
    elif not fit.unique:
        remarks.append(
            f"Fewer than {fit.order + 1} distinct x: many polynomials fit equally well. "
            "This is the one of least ‖w‖."
        )
    if p.own:
        remarks.append("λ, α and β act on x scaled to [0, 1] and t standardised.")
    else:
        buttons.append(new_sample("Data", p.seed))
        if len(fit.data) < MAX_POINTS:
            buttons.append(Button("Add a point", "More", lambda: add_point(fit.data)))
    return replace(scene, buttons=buttons, remarks=remarks)


def new_sample(group: str, seed: int) -> Button:
    return Button("New sample", group, lambda: {"seed": core.next_seed(seed)})
