"""Figure 1.4 and Table 1.1: fits of order 0, 1, 3 and 9."""

from app.params.kinds import Values
from app.scene.scene import Scene
from app.views.fitting.shared.plots import fit_plot, thumbnail
from app.views.fitting.shared.readouts import (
    METERS,
    coefficients,
    fit_scene,
    held_out,
    measure_fit,
    minimised,
)
from app.views.fitting.shared.training import Penalised
from app.views.view import View

_SHOWN = (0, 1, 3, 9)


def draw(p: Penalised, _: Values) -> Scene:
    results = {M: held_out(p, M=M) for M in sorted({*_SHOWN, p.M})}
    fit = results[p.M][0]
    scene = Scene(
        rows=[[fit_plot(p, fit, p.fit)]],
        thumbnails=[thumbnail(p, f"M={M}", f"M = {M}", *results[M], {"M": M}) for M in _SHOWN],
        equations=[minimised(p, fit)],
        tables=[coefficients({f"M = {M}": f for M, (f, _) in results.items()}, f"M = {p.M}")],
    )
    return fit_scene(p, fit, scene)


VIEW = View(Penalised, measure_fit, METERS, draw, ("M", "N", "noise", "seed", "data", "show"))
