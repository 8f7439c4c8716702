"""Plot a polynomial among its points, and its errors against a parameter."""

import math
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import ArrayLike

import core
from app import kit
from app.views.fitting.shared.editing import Editor, Span
from app.views.fitting.shared.params import Training

ORDERS = np.arange(core.MAX_ORDER + 1)
ORDER_AXIS = kit.Axis("order M", -0.5, core.MAX_ORDER + 0.5, marked=tuple(range(0, 16, 3)))
_RMS_AXIS = kit.Axis("RMS error", -0.03, 1.3, marked=(0, 0.3, 0.6, 0.9, 1.2))
_MOST_DRAWN = 1500
_MARKERS = {"data": 20, "medium_data": 50, "small_data": 200, "dense_data": math.inf}
# Closer together towards the ends, where a polynomial of high order turns fastest.
_GRID = (np.linspace(0, 1, 161) + (1 - np.cos(np.linspace(0, np.pi, 161))) / 2) / 2


def inputs(p: Training, span: Span) -> core.Array:
    """Return the values of x at which to draw a curve across `span`, in the data's own units."""
    return p.train.x_scale.outward(span[0] + (span[1] - span[0]) * _GRID)


def fit_plot(
    p: Training,
    fit: core.Fit,
    *,
    name: str = "",
    span: Span | None = None,
    under: Sequence[kit.Mark] = (),
    handles: Sequence[kit.Handle] = (),
    including: ArrayLike = (),
    size: float = 1,
    dragged: bool = False,
) -> kit.Plot:
    """Plot the training points, which can be edited, and the layers that `p.show` names.

    The marks `under` are drawn first, and the axis for t grows to hold the values `including`. A
    plot that is being `dragged` needs no handles, as the page keeps those that it has.
    """
    source, data = p.source, fit.data
    shown = [layer for layer in p.show if f"show.{layer}" not in p.unused()]
    reach, (x_axis, t_axis) = span or source.span, source.axes(span or (0, 1))
    x, marks, targets = inputs(p, reach), [*under], [source.train.t, including]
    drawn = source.drawn if data is source.train else np.arange(min(len(data), _MOST_DRAWN))

    def editor() -> Editor:
        if data is not source.train:
            raise kit.InputError("points can be edited once they have all arrived")
        return source.editor()

    if "others" in shown:
        curves = np.array([p.fit(sample).predict(x) for sample in source.others()])
        marks.append(kit.Line(x, curves, style="faint", name="fits to 20 other samples"))
    if "truth" in shown:
        marks += source.truth(x)
    if "test" in shown and p.test:
        marks.append(kit.Points(p.test.x, p.test.t, style="test_data", name="test points"))
        targets.append(p.test.t)
    if "residuals" in shown:
        some = data if drawn is None else data[drawn]
        fitted = fit.predict(some.x)
        marks.append(kit.stems(some.x, bottom=some.t, top=fitted, style="stem", name="residuals"))
    if "fit" in shown:
        marks.append(
            kit.Line(x, fit.predict(x), style="first", name=name or f"fit, M = {fit.order}")
        )
    style = next(style for style, most in _MARKERS.items() if len(data) <= most)
    label = f"training points ({len(data):,})"
    marks.append(kit.Points(data.x, data.t, style=style, name=label, drawn=drawn))
    t_axis = t_axis.including(*targets)
    with suppress(kit.InputError):  # a click on the plot gives the reason
        handles = [] if dragged else [*handles, *editor().handles(span=reach, t_axis=t_axis)]

    def add(x: float, t: float) -> kit.Values:
        return editor().add(x, t, span=reach, t_axis=t_axis)

    return kit.Plot(
        "fit", x=x_axis, y=t_axis, marks=marks, handles=handles, click=add, tab="The fit", size=size
    )


def thumbnail(
    p: Training, fit: core.Fit, *, name: str, title: str, error: float, values: kit.Values
) -> kit.Thumbnail:
    """Return a thumbnail of `fit` with its held-out `error`, which sets `values` if clicked."""
    source, data = p.source, fit.data
    x, (x_axis, t_axis) = inputs(p, source.span)[::2], source.axes((0, 1))
    drawn = source.drawn if data is p.train else None
    if drawn is not None:
        drawn = drawn[:: 1 + len(drawn) // 300]
    style = "small_data" if len(data) <= 40 else "dense_data"
    marks = [
        *source.truth(x),
        kit.Line(x, fit.predict(x), style="first", name="fit"),
        kit.Points(data.x, data.t, style=style, name="training points", drawn=drawn),
    ]
    return kit.Thumbnail(
        kit.Plot(name, x=x_axis, y=t_axis.including(data.t), marks=marks, title=title),
        values=values,
        chosen=data is p.train and all(getattr(p, key) == value for key, value in values.items()),
        caption=f"{source.held_out_caption} {kit.number(error)}",
    )


def error_plot(
    p: Training,
    *,
    x: kit.Axis,
    marks: Sequence[kit.Mark],
    training: ArrayLike,
    held_out: ArrayLike,
    cursor: kit.Cursor | None,
    size: float = 1,
) -> kit.Plot:
    """Plot errors against a parameter, on an axis that fits all but wild held-out errors."""
    y = p.source.error_axis(_RMS_AXIS, training, 1.25 * np.fmin.reduce(np.asarray(held_out)))
    marks = [*p.source.noise_floor(x), *marks]
    return kit.sweep_plot(
        "errors", x=x, y=y, marks=marks, cursor=cursor, tab="The errors", size=size
    )
