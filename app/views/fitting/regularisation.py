"""Show the effect of a penalty on the size of the coefficients (Figure 1.7 and Table 1.2)."""

import math

from app import kit
from app.views.fitting.shared.params import Penalised
from app.views.fitting.shared.plots import fit_plot, thumbnail
from app.views.fitting.shared.readouts import (
    coefficients,
    fit_scene,
    held_out,
    measure_ridge,
    minimised,
    penalty_name,
)
from app.views.fitting.shared.view import least_squares_view

_SHOWN = {None: "off", -18.0: "-18", 0.0: "0"}


def draw(p: Penalised, _: kit.Values) -> kit.Scene:
    levels = sorted({*_SHOWN, p.ln_lambda}, key=lambda v: -math.inf if v is None else v)
    results = {level: held_out(p, ln_lambda=level) for level in levels}
    fit = results[p.ln_lambda][0]
    fits = {penalty_name(level): each for level, (each, _) in results.items()}
    thumbnails = [
        thumbnail(
            p,
            each,
            name=f"ln_lambda={_SHOWN[level]}",
            title=penalty_name(level),
            error=error,
            values={"ln_lambda": level},
        )
        for level, (each, error) in results.items()
        if level in _SHOWN
    ]
    scene = kit.Scene(
        rows=[[fit_plot(p, fit)]],
        thumbnails_tab="Three penalties",
        thumbnails=thumbnails,
        equations=[minimised(p, fit)],
        tables=[coefficients(fits, chosen=penalty_name(p.ln_lambda))],
    )
    return fit_scene(p, fit, scene)


VIEW = least_squares_view(
    measure_ridge, draw, main=("ln_lambda", "M", "penalise_intercept", "N", "noise", "seed", "show")
)
