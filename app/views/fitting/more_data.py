"""Figure 1.6: the same order, fitted to more and more points."""

from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.marks import Line
from app.scene.scene import Scene
from app.views.common.sweeps import Cursor, error_plot, held_out_name
from app.views.fitting.shared.plots import fit_plot, thumbnail
from app.views.fitting.shared.readouts import (
    METERS,
    coefficients,
    fit_scene,
    held_out,
    measure_fit,
    rms_equation,
)
from app.views.fitting.shared.training import Penalised, seeded
from app.views.view import View

_SIZES = [*range(2, 13), 15, 18, 22, 25, 30, 40, 50, 60, 80, 100]
_SIZES += [120, 150, 200, 250, 350, 500, 700, 1000]


def draw(p: Penalised, _: Values) -> Scene:
    samples = p.own.subsets if p.own else [seeded(n, p.seed, p.noise) for n in _SIZES]
    results = {len(sample): held_out(p, sample) for sample in samples}
    sizes, fit = list(results), p.fit()
    marks = [
        Line("second", sizes, [f.rms() for f, _ in results.values()], "training"),
        Line("first", sizes, [error for _, error in results.values()], held_out_name(p)),
    ]
    axis = Axis("points N (log axis)", 1.8, 1.1 * max(sizes[-1], 10), log=True)
    cursor = None if p.own else Cursor("N", p.N, max(1, p.N / 4))
    thumbnails = [
        thumbnail(p, f"N={n}", f"N = {n}", *results[n], {} if p.own else {"N": n})
        for n in (15, 100)
        if n in results
    ]
    remark = (
        "The errors against N are for random subsets of your data."
        if p.own
        else ("The errors against N are for seeded samples, not for these points.")
    )
    scene = Scene(
        rows=[[fit_plot(p, fit, p.fit, size=1.2), error_plot(p, axis, marks, cursor)]],
        thumbnails=thumbnails,
        equations=[rms_equation(fit)],
        tables=[coefficients({f"N = {len(p.train):,}": fit}, "")],
        remarks=[] if p.is_seeded else [remark],
    )
    return fit_scene(p, fit, scene)


VIEW = View(Penalised, measure_fit, METERS, draw, ("N", "noise", "seed", "M", "show"))
