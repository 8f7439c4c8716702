"""Define the five kinds of mark that a plot can draw: lines, areas, boxes, points and labels."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from app.kit.scene.axes import Axis
from app.kit.scene.styles import STYLES, band_style
from core import Array


@dataclass(frozen=True, eq=False, kw_only=True)
class _Styled:
    """The fields that every kind of mark has."""

    style: str
    """The name of one of the styles, which sets its colour, dashes and marker."""
    name: str = ""
    """Its name in the legend, the text description and the CSV export. Without one it is in none of
    them.
    """
    in_frame: bool = False
    """Whether y is a share of the plot's height, from 0 to 1, and not a value on the y axis."""

    def __post_init__(self) -> None:
        if self.style not in STYLES:
            raise ValueError(f"there is no style {self.style!r}; docs/kit.md shows them")


@dataclass(frozen=True, eq=False)
class Line(_Styled):
    """A line through the points (x, y). If `x` or `y` has two dimensions, each row is a line."""

    x: ArrayLike
    y: ArrayLike

    def vertices(self) -> tuple[Array, Array]:
        return _rows(self.x, self.y)


@dataclass(frozen=True, eq=False)
class Area(_Styled):
    """The band between the curves `lower` and `upper`, each a number or a value for each `x`.

    In a curve's style, such as "first", the band is pale so that the curve shows against it.
    """

    x: Array
    _: KW_ONLY
    lower: ArrayLike = 0
    upper: ArrayLike

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "style", band_style(self.style))

    def vertices(self) -> tuple[Array, Array]:
        y = np.empty((2, len(self.x)))
        y[0], y[1] = self.lower, self.upper
        there_and_back = np.concatenate([self.x, self.x[::-1]]), np.concatenate([y[0], y[1, ::-1]])
        return _rows(*there_and_back)


@dataclass(frozen=True, eq=False, kw_only=True)
class Boxes(_Styled):
    """Rectangles, for bars, cells and regions. Each side is a number, or a value for each box."""

    left: ArrayLike
    right: ArrayLike
    bottom: ArrayLike = 0
    top: ArrayLike

    def vertices(self) -> tuple[Array, Array]:
        sides = np.empty((4, *np.broadcast(self.left, self.right, self.bottom, self.top).shape))
        sides[0], sides[1], sides[2], sides[3] = self.left, self.right, self.bottom, self.top
        corners = sides.reshape(4, -1).take([0, 1, 1, 0, 2, 2, 3, 3], axis=0).T
        return corners[:, :4], corners[:, 4:]


@dataclass(frozen=True, eq=False)
class Points(_Styled):
    """A marker at each point (x, y). Either may be a single number."""

    x: ArrayLike
    y: ArrayLike
    _: KW_ONLY
    drawn: NDArray[np.intp] | None = None
    """The indices of the points to draw, if there are too many. The CSV export still has them all.
    """

    def vertices(self) -> tuple[Array, Array]:
        x, y = _rows(self.x, self.y)
        return (x, y) if self.drawn is None else (x[:, self.drawn], y[:, self.drawn])


@dataclass(frozen=True, eq=False)
class Label(_Styled):
    """A piece of text at the point (x, y)."""

    x: float
    y: float
    text: str
    _: KW_ONLY
    side: Literal["centre", "left", "right", "above", "below"] = "centre"
    """Where the text lies from the point: "centre", "left", "right", "above" or "below"."""


Shape = Line | Area | Boxes | Points
"""A mark that has vertices, which is any but a label."""
Mark = Shape | Label
"""The type of any mark: a `Line`, `Area`, `Boxes`, `Points` or `Label`."""


def _rows(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return x and y as arrays of one two-dimensional shape, with a row for each piece.

    Every mark passes through here, and `np.broadcast_arrays` makes a frame measurably slower.
    """
    a, b = np.array(x, float, ndmin=2, copy=None), np.array(y, float, ndmin=2, copy=None)
    if a.shape == b.shape:
        return a, b
    both = np.empty((2, *np.broadcast(a, b).shape))
    both[0], both[1] = a, b
    return both[0], both[1]


def stems(
    x: ArrayLike, *, bottom: ArrayLike = 0, top: ArrayLike, style: str, name: str = ""
) -> Line:
    """Return a vertical segment from `bottom` to `top` at each x."""
    at = np.reshape(x, (-1, 1))
    ends = np.empty((len(at), 2))
    ends[:, 0], ends[:, 1] = bottom, top
    return Line(at, ends, style=style, name=name)


def vertical(x: ArrayLike, *, style: str, name: str = "") -> Line:
    """Return a line from the bottom of the plot to its top at each x."""
    return Line(np.reshape(x, (-1, 1)), [0, 1], style=style, name=name, in_frame=True)


def horizontal(y: float, *, across: Axis, style: str, name: str = "") -> Line:
    """Return a level line at `y`, from one end of the x axis `across` to the other."""
    return Line([across.low, across.high], [y, y], style=style, name=name)


def strip(left: float, right: float, *, style: str, name: str = "") -> Boxes:
    """Return a box that fills the plot's whole height between two values of x."""
    return Boxes(left=left, right=right, top=1, style=style, name=name, in_frame=True)
