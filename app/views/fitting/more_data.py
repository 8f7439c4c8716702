"""Show a polynomial of one order fitted to more and more points (Figure 1.6)."""

from app import kit
from app.views.fitting.shared.params import Penalised
from app.views.fitting.shared.plots import error_plot, fit_plot, thumbnail
from app.views.fitting.shared.readouts import (
    coefficients,
    fit_scene,
    held_out,
    measure_fit,
    rms_equation,
)
from app.views.fitting.shared.view import least_squares_view

_SHOWN = (15, 100)


def draw(p: Penalised, _: kit.Values) -> kit.Scene:
    results = {len(sample): held_out(p, train=sample) for sample in p.source.growing()}
    sizes, fit, now = list(results), p.fit(), max(len(p.train), 2)
    train, test = zip(*((each.rms(), error) for each, error in results.values()), strict=True)
    resizable = "N" not in p.unused()
    errors = error_plot(
        p,
        x=kit.Axis("points N (log axis)", 1.8, 1.1 * max(sizes[-1], 10), log=True),
        marks=[
            kit.Line(sizes, train, style="second", name="training"),
            kit.Line(sizes, test, style="first", name=p.source.held_out_name),
        ],
        training=train,
        held_out=test,
        cursor=kit.Cursor("N", at=now, step=max(1, now / 4)) if resizable else None,
    )
    thumbnails = [
        thumbnail(
            p,
            each,
            name=f"N={n}",
            title=f"N = {n}",
            error=error,
            values={"N": n} if resizable else {},
        )
        for n, (each, error) in results.items()
        if n in _SHOWN
    ]
    scene = kit.Scene(
        rows=[[fit_plot(p, fit, size=1.2), errors]],
        thumbnails_tab="Two sizes",
        thumbnails=thumbnails,
        equations=[rms_equation(fit)],
        tables=[coefficients({f"N = {len(p.train):,}": fit})],
        remarks=p.source.growing_remarks,
    )
    return fit_scene(p, fit, scene)


VIEW = least_squares_view(measure_fit, draw, main=("N", "noise", "seed", "M", "show"))
