"""Plot the training and test errors against the order of the polynomial (Figure 1.5)."""

import numpy as np

from app import kit
from app.views.fitting.shared.params import Penalised
from app.views.fitting.shared.plots import ORDER_AXIS, ORDERS, error_plot, fit_plot
from app.views.fitting.shared.readouts import (
    coefficients,
    fit_scene,
    held_out,
    measure_fit,
    rms_equation,
)
from app.views.fitting.shared.view import least_squares_view


def draw(p: Penalised, _: kit.Values) -> kit.Scene:
    fits, test = zip(*(held_out(p, M=M) for M in ORDERS.tolist()), strict=True)
    train, fit = np.array([fit.rms() for fit in fits]), fits[p.M]
    errors = error_plot(
        p,
        x=ORDER_AXIS,
        marks=[
            kit.Area(ORDERS.astype(float), lower=train, upper=test, style="first_tint", name="gap"),
            *kit.series(ORDERS, train, style="second", name="training"),
            *kit.series(ORDERS, test, style="first", name=p.source.held_out_name),
        ],
        training=train,
        held_out=test,
        cursor=kit.Cursor("M", at=p.M, step=1),
        size=1.25,
    )
    scene = kit.Scene(
        rows=[[errors], [fit_plot(p, fit)]],
        equations=[rms_equation(fit)],
        tables=[coefficients({f"M = {p.M}": fit})],
    )
    return fit_scene(p, fit, scene)


VIEW = least_squares_view(measure_fit, draw, main=("M", "N", "noise", "seed", "show"))
