"""The plots of a polynomial among its points."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

import core
from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.formatting import number
from app.scene.marks import Line, Mark, Points, vertical
from app.scene.scene import Handle, Plot, Thumbnail
from app.views.fitting.shared.training import MAX_POINTS, Training, seeded

_T_AXIS = Axis("target t", -1.75, 1.75, (-1, 0, 1))
# Closer together towards the ends, where a polynomial of high order turns fastest.
_GRID = (np.linspace(0, 1, 161) + (1 - np.cos(np.linspace(0, np.pi, 161))) / 2) / 2


def grid(p: Training, span: tuple[float, float] = (0, 1)) -> core.Array:
    """Inputs to draw a curve at, where the data run from 0 to 1."""
    return p.train.x_scale.outward(span[0] + (span[1] - span[0]) * _GRID)


def axes(p: Training, span: tuple[float, float] = (0, 1)) -> tuple[Axis, Axis]:
    low, high = span[0] - 0.03, span[1] + 0.03
    if p.own:
        return p.own.x_axis(low, high), p.own.t_axis
    return Axis("input x", low, high, (0, 0.25, 0.5, 0.75, 1)), _T_AXIS


def fit_plot(
    p: Training,
    fit: core.Fit,
    refit: Callable[[core.Dataset], core.Fit],
    *,
    name: str = "",
    span: tuple[float, float] | None = None,
    under: Sequence[Mark] = (),
    handles: Sequence[Handle] = (),
    size: float = 1,
) -> Plot:
    """The points, which can be edited, and the layers in `show`."""
    data, unused = fit.data, p.unused()
    shown = [layer for layer in p.show if f"show.{layer}" not in unused]
    span = span or ((min(0, *data.x), max(1, *data.x)) if p.points and not p.own else (0, 1))
    x, drawn = grid(p, span), p.own.drawn if p.own else None
    marks = [*under]
    if "others" in shown:
        samples = (
            seeded(max(len(data), 2), core.next_seed(p.seed, k), p.noise) for k in range(1, 21)
        )
        curves = np.array([refit(sample).predict(x) for sample in samples])
        marks.append(Line("faint", x, curves, "fits to 20 other samples"))
    if "truth" in shown:
        marks.append(Line("truth", x, core.sine(x), "sin 2πx"))
    if "test" in shown and p.test:
        marks.append(Points("test_data", p.test.x, p.test.t, "test points"))
    if "residuals" in shown:
        some = data if drawn is None else data[drawn]
        marks.append(vertical("stem", some.x, some.t, fit.predict(some.x), "residuals"))
    if "fit" in shown:
        marks.append(Line("first", x, fit.predict(x), name or f"fit, M = {fit.order}"))
    style = "data" if len(data) <= 40 else "small_data" if len(data) <= 200 else "dense_data"
    marks.append(Points(style, data.x, data.t, f"training points ({len(data):,})", drawn))
    editable = not p.own and len(data) <= MAX_POINTS
    return Plot(
        "fit",
        *axes(p, span),
        marks,
        [*handles, *(_point_handle(data, i) for i in range(len(data) * editable))],
        click=partial(_edited, data, len(data)) if editable and len(data) < MAX_POINTS else None,
        size=size,
    )


def add_point(data: core.Dataset) -> Values:
    """A new point on the axis, in the widest gap between the inputs."""
    edges = np.unique([0, 1, *data.x])
    widest = int(np.argmax(np.diff(edges)))
    return _edited(data, len(data), edges[widest : widest + 2].mean(), 0)


def _point_handle(data: core.Dataset, i: int) -> Handle:
    edit = partial(_edited, data, i)
    return Handle(f"Point {i + 1}", data.x[i], data.t[i], edit, (0.01, 0.05), "point", remove=edit)


def _edited(data: core.Dataset, i: int, *point: float) -> Values:
    """The points with number `i` moved to `point`, or added there, or else removed."""
    pairs = list(zip(data.x.tolist(), data.t.tolist(), strict=True))
    if point:
        x = min(max(point[0], data.x.min(initial=0)), data.x.max(initial=1))
        point = x, min(max(point[1], _T_AXIS.low), _T_AXIS.high)
    flat = [value for pair in [*pairs[:i], point, *pairs[i + 1 :]] for value in pair]
    return {"points": tuple(round(float(value), 4) + 0.0 for value in flat)}


def thumbnail(
    p: Training, name: str, title: str, fit: core.Fit, error: float, values: Values
) -> Thumbnail:
    """A small picture of `fit`, which applies `values`."""
    x, data = grid(p)[::2], fit.data
    marks: list[Mark] = [] if p.own else [Line("truth", x, core.sine(x), "sin 2πx")]
    drawn = p.own.drawn[:: 1 + len(p.own.drawn) // 300] if p.own and data is p.train else None
    style = "small_data" if len(data) <= 40 else "dense_data"
    marks.append(Line("first", x, fit.predict(x), "fit"))
    marks.append(Points(style, data.x, data.t, "training points", drawn))
    chosen = data is p.train and all(getattr(p, key) == value for key, value in values.items())
    caption = f"{'CV' if p.own else 'test'} {number(error)}"
    return Thumbnail(Plot(name, *axes(p), marks, title=title), values, chosen, caption)
