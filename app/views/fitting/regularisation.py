"""Figure 1.7 and Table 1.2: a penalty on the size of the coefficients."""

from app.params.kinds import Values
from app.scene.scene import Scene
from app.views.fitting.shared.plots import fit_plot, thumbnail
from app.views.fitting.shared.readouts import (
    METERS,
    coefficients,
    fit_scene,
    held_out,
    measure_ridge,
    minimised,
    penalty_name,
)
from app.views.fitting.shared.training import Penalised
from app.views.view import View

_SHOWN = {"off": None, "-18": -18.0, "0": 0.0}


def draw(p: Penalised, _: Values) -> Scene:
    levels = sorted({*_SHOWN.values(), p.ln_lambda}, key=lambda v: -99 if v is None else v)
    results = {level: held_out(p, ln_lambda=level) for level in levels}
    fit = results[p.ln_lambda][0]
    fits = {penalty_name(level): result for level, (result, _) in results.items()}
    scene = Scene(
        rows=[[fit_plot(p, fit, p.fit)]],
        thumbnails=[
            thumbnail(p, f"ln_lambda={name}", penalty_name(v), *results[v], {"ln_lambda": v})
            for name, v in _SHOWN.items()
        ],
        equations=[minimised(p, fit)],
        tables=[coefficients(fits, penalty_name(p.ln_lambda))],
    )
    return fit_scene(p, fit, scene)


_MAIN = ("ln_lambda", "M", "penalise_intercept", "N", "noise", "seed", "show")
VIEW = View(Penalised, measure_ridge, METERS, draw, _MAIN)
