"""Convert marks from their own units to positions in the plot, which run from 0 to 1 each way."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from app.kit.scene.axes import Axis
from app.kit.scene.marks import Boxes, Points, Shape
from app.kit.scene.styles import STYLES
from core import Array


@dataclass(frozen=True)
class Placed:
    """A shape with its vertices as positions, `u` across and `v` up.

    Each row of those arrays is a separate piece.
    """

    shape: Shape
    u: Array
    v: Array


def place(shape: Shape, x: Axis, y: Axis) -> Iterator[Placed]:
    """Yield the placed shape, and then arrowheads wherever points or a result leave the plot."""
    xs, ys = shape.vertices()
    if not xs.size:
        return
    u, v = x.place(xs), ys if shape.in_frame else y.place(ys)
    lowest = v.min()
    if len(v) == 1 and np.isnan(lowest):
        defined = ~np.isnan(v)
        if not defined.any():
            return
        u, v = u[defined][None], v[defined][None]
        lowest = v.min()
    if lowest >= 0 and v.max() <= 1:
        yield Placed(shape, u, v)
        return
    yield Placed(shape, u, v.clip(-6, 7))
    if isinstance(shape, Points) or STYLES[shape.style].result:
        for style, edge, beyond in (("above", 0.97, v > 1), ("below", 0.03, v < 0)):
            if len(at := _exits(shape, u, v, beyond, round(edge))):
                yield Placed(Points((), (), style=style), at[None], np.full((1, len(at)), edge))


def _exits(shape: Shape, u: Array, v: Array, beyond: NDArray[np.bool_], edge: int) -> Array:
    """Return the horizontal positions at which the shape crosses the top or bottom `edge`."""
    if isinstance(shape, Boxes):
        return np.asarray(u[beyond.any(axis=1)].mean(axis=1))
    if isinstance(shape, Points):
        return np.unique(u[beyond].round(2))
    if beyond.all():
        return np.array([0.5])
    row, i = np.nonzero(beyond[:, 1:] != beyond[:, :-1])
    share = (edge - v[row, i]) / (v[row, i + 1] - v[row, i])
    return np.asarray(u[row, i] + share * (u[row, i + 1] - u[row, i]))
