"""Figure 1.5: training and test error against the order."""

import numpy as np

from app.params.kinds import Values
from app.scene.marks import Area
from app.scene.scene import Scene
from app.views.common.sweeps import ORDER_AXIS, ORDERS, Cursor, error_plot, held_out_name, series
from app.views.fitting.shared.plots import fit_plot
from app.views.fitting.shared.readouts import (
    METERS,
    coefficients,
    fit_scene,
    held_out,
    measure_fit,
    rms_equation,
)
from app.views.fitting.shared.training import Penalised
from app.views.view import View


def draw(p: Penalised, _: Values) -> Scene:
    fits, test = zip(*(held_out(p, M=M) for M in ORDERS.tolist()), strict=True)
    train, fit = np.array([fit.rms() for fit in fits]), fits[p.M]
    marks = [
        Area("first_tint", ORDERS.astype(float), train, test, "gap"),
        *series("second", ORDERS, train, "training"),
        *series("first", ORDERS, test, held_out_name(p)),
    ]
    errors = error_plot(p, ORDER_AXIS, marks, Cursor("M", p.M, 1), size=1.25)
    scene = Scene(
        rows=[[errors], [fit_plot(p, fit, p.fit)]],
        equations=[rms_equation(fit)],
        tables=[coefficients({f"M = {p.M}": fit}, "")],
    )
    return fit_scene(p, fit, scene)


VIEW = View(Penalised, measure_fit, METERS, draw, ("M", "N", "noise", "seed", "show"))
