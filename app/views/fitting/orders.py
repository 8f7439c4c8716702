"""Compare the fits of order 0, 1, 3 and 9 (Figure 1.4 and Table 1.1)."""

from app import kit
from app.views.fitting.shared.params import Penalised
from app.views.fitting.shared.plots import fit_plot, thumbnail
from app.views.fitting.shared.readouts import (
    coefficients,
    fit_scene,
    held_out,
    measure_fit,
    minimised,
)
from app.views.fitting.shared.view import least_squares_view

_SHOWN = (0, 1, 3, 9)


def draw(p: Penalised, _: kit.Values) -> kit.Scene:
    results = {M: held_out(p, M=M) for M in sorted({*_SHOWN, p.M})}
    fit, fits = results[p.M][0], {f"M = {M}": each for M, (each, _) in results.items()}
    scene = kit.Scene(
        rows=[[fit_plot(p, fit)]],
        thumbnails_tab="Four orders",
        thumbnails=[
            thumbnail(p, each, name=f"M={M}", title=f"M = {M}", error=error, values={"M": M})
            for M, (each, error) in results.items()
            if M in _SHOWN
        ],
        equations=[minimised(p, fit)],
        tables=[coefficients(fits, chosen=f"M = {p.M}")],
    )
    return fit_scene(p, fit, scene)


VIEW = least_squares_view(measure_fit, draw, main=("M", "N", "noise", "seed", "data", "show"))
