"""Read off the values of a plot's curves at the place that a person points to."""

from collections.abc import Iterator

import numpy as np

from app.kit.scene.formatting import UNDEFINED, number
from app.kit.scene.marks import Area, Boxes, Line, Points, Shape
from app.kit.scene.scene import Plot
from core import Array

_NEAR = 0.02


def read_at(plot: Plot, u: float) -> tuple[float, list[tuple[str, str]]]:
    """Return a value of x near the position `u`, and the name and value of each mark there.

    x is the middle of a bar, or one at which the first curve was computed, so that curves on its
    grid are read exactly.
    """
    shapes = [mark for mark in plot.marks if isinstance(mark, Shape) and mark.name]
    shapes = [shape for shape in shapes if not shape.in_frame]
    x = plot.x.value(u)
    if bars := [shape for shape in shapes if _is_bars(shape)]:
        middles = bars[0].vertices()[0].mean(axis=1).round(9)
        x = float(middles[np.argmin(np.abs(middles - x))])
    elif grid := [xs for shape in shapes if len(xs := _inputs(shape)) > 2]:
        nearest = grid[0][np.argmin(np.abs(plot.x.place(grid[0]) - u))]
        is_within = grid[0][0] <= x <= grid[0][-1] or abs(plot.x.place(nearest) - u) < 2 * _NEAR
        x = float(nearest) if is_within else x
    return x, [(shape.name, text) for shape in shapes for text in _values(plot, shape, x)]


def _is_bars(shape: Shape) -> bool:
    """Tell whether the shape is a row of upright bars on the x axis."""
    return isinstance(shape, Boxes) and np.size(shape.top) > 1 and np.array_equal(shape.bottom, 0)


def _inputs(shape: Shape) -> Array:
    """Return the x of a line that is a function of x, or an empty array for any other shape."""
    if isinstance(shape, Line):
        xs, _ = shape.vertices()
        if len(xs) == 1 and (np.diff(xs[0]) >= 0).all() and xs[0, 0] < xs[0, -1]:
            return np.asarray(xs[0])
    return np.empty(0)


def _values(plot: Plot, shape: Shape, x: float) -> Iterator[str]:
    if len(xs := _inputs(shape)) and xs[0] <= x <= xs[-1]:
        yield number(float(np.interp(x, xs, shape.vertices()[1][0])))
    elif isinstance(shape, Area) and np.ndim(shape.lower) and shape.x[0] <= x <= shape.x[-1]:
        low, high = (np.interp(x, shape.x, np.asarray(y)) for y in (shape.lower, shape.upper))
        yield f"{number(low)} to {number(high)}" if np.isfinite(low + high) else UNDEFINED
    elif _is_bars(shape):
        xs, ys = shape.vertices()
        yield from map(number, ys[(xs[:, 0] <= x) & (x < xs[:, 1]), 2])
    elif isinstance(shape, Points):
        xs, ys = shape.vertices()
        near = np.abs(plot.x.place(xs) - plot.x.place(x)) < _NEAR / 2
        if near.sum() == 1:
            yield number(ys[near].item())
