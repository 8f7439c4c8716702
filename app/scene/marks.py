"""The five kinds of mark. Each wears a named style, and one with a `name` is in the legend."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.scene.axes import Axis
from app.scene.styles import STYLES
from core import Array


@dataclass(frozen=True, eq=False)
class Line:
    """One polyline or, if `x` or `y` has two dimensions, one for each row."""

    style: str
    x: ArrayLike
    y: ArrayLike
    name: str = ""

    def vertices(self) -> tuple[Array, Array]:
        return _rows(self.x, self.y)


@dataclass(frozen=True, eq=False)
class Area:
    """What lies between two curves."""

    style: str
    x: Array
    lower: ArrayLike
    upper: ArrayLike
    name: str = ""

    def vertices(self) -> tuple[Array, Array]:
        y = np.empty((2, len(self.x)))
        y[0], y[1] = self.lower, self.upper
        return np.concatenate([self.x, self.x[::-1]])[None], np.concatenate([y[0], y[1, ::-1]])[
            None
        ]


@dataclass(frozen=True, eq=False)
class Boxes:
    """Rectangles: bars, cells and regions."""

    style: str
    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike
    top: ArrayLike
    name: str = ""

    def vertices(self) -> tuple[Array, Array]:
        sides = np.array(np.broadcast_arrays(self.left, self.right, self.bottom, self.top), float)
        sides = sides.reshape(4, -1).T
        return sides[:, [0, 1, 1, 0]], sides[:, [2, 2, 3, 3]]


@dataclass(frozen=True, eq=False)
class Points:
    """Markers. Where there are more than a picture can show, `drawn` picks those that it does."""

    style: str
    x: ArrayLike
    y: ArrayLike
    name: str = ""
    drawn: NDArray[np.intp] | None = None

    def vertices(self) -> tuple[Array, Array]:
        x, y = _rows(self.x, self.y)
        return (x, y) if self.drawn is None else (x[:, self.drawn], y[:, self.drawn])


@dataclass(frozen=True, eq=False)
class Label:
    """Text on one `side` of a point."""

    style: str
    x: float
    y: float
    text: str
    side: Literal["centre", "left", "right", "above", "below"] = "centre"


Shape: TypeAlias = Line | Area | Boxes | Points
Mark: TypeAlias = Shape | Label


def _rows(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    a, b = np.array(x, float, ndmin=2, copy=None), np.array(y, float, ndmin=2, copy=None)
    if a.shape != b.shape:
        a, b = np.broadcast_arrays(a, b)
    return a, b


def vertical(style: str, x: ArrayLike, bottom: ArrayLike, top: ArrayLike, name: str = "") -> Line:
    """A vertical segment at each x."""
    at = np.reshape(x, (-1, 1))
    ends = np.empty((len(at), 2))
    ends[:, 0], ends[:, 1] = bottom, top
    return Line(style, at, ends, name)


def horizontal(style: str, y: float, axis: Axis, name: str = "") -> Line:
    """A level line right across `axis`."""
    return Line(style, [axis.low, axis.high], [y, y], name)


@dataclass(frozen=True)
class Placed:
    """A shape in its plot's frame, which runs from 0 to 1 each way. Rows are separate pieces."""

    shape: Shape
    u: Array
    v: Array


def place(shape: Shape, x: Axis, y: Axis) -> Iterator[Placed]:
    """`shape` in the frame, then arrowheads wherever data or a result leave it."""
    xs, ys = shape.vertices()
    if not xs.size:
        return
    u, v = x.place(xs), y.place(ys)
    if len(v) == 1 and np.isnan(v.min()):
        defined = ~np.isnan(v)
        u, v = u[defined][None], v[defined][None]
    if not v.size:
        return
    if v.min() >= 0 and v.max() <= 1:
        yield Placed(shape, u, v)
        return
    yield Placed(shape, u, v.clip(-6, 7))
    if isinstance(shape, Points) or STYLES[shape.style].result:
        for style, edge, beyond in (("above", 0.97, v > 1), ("below", 0.03, v < 0)):
            if len(at := _exits(shape, u, v, beyond, round(edge))):
                yield Placed(Points(style, (), ()), at[None], np.full((1, len(at)), edge))


def _exits(shape: Shape, u: Array, v: Array, beyond: NDArray[np.bool_], edge: int) -> Array:
    if isinstance(shape, Boxes):
        return np.asarray(u[beyond.any(axis=1)].mean(axis=1))
    if isinstance(shape, Points):
        return np.unique(u[beyond].round(2))
    if beyond.all():
        return np.array([0.5])
    row, i = np.nonzero(beyond[:, 1:] != beyond[:, :-1])
    share = (edge - v[row, i]) / (v[row, i + 1] - v[row, i])
    return np.asarray(u[row, i] + share * (u[row, i + 1] - u[row, i]))
