"""Let a person move, add and delete training points."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

import numpy as np

import core
from app import kit

Span = tuple[float, float]
"""A range of x, on a scale where the data run from 0 to 1."""
MAX_POINTS = 200
MAX_DELETED = 1000
X_BOUNDS, T_BOUNDS = (-0.25, 1.25), (-100, 100)
_EDGE = 0.03
"""No point is moved into this share of the plot's height at either end, where it is cut off."""


def valid_points(values: tuple[float, ...]) -> bool:
    x, t = values[::2], values[1::2]
    x_inside = all(X_BOUNDS[0] <= v <= X_BOUNDS[1] and not 0 < abs(v) < 1e-12 for v in x)
    t_inside = all(T_BOUNDS[0] <= v <= T_BOUNDS[1] for v in t)
    return len(x) == len(t) <= MAX_POINTS and x_inside and t_inside


@dataclass(frozen=True)
class Editor:
    """An editor of the training points, whose methods return the new values of parameters.

    A point keeps its number when others are deleted, so a change that arrives late still finds it.
    """

    data: core.Dataset
    _: KW_ONLY
    numbers: Sequence[int]
    deleted: tuple[float, ...]

    def handles(self, *, span: Span, t_axis: kit.Axis) -> list[kit.Handle]:
        """Return a handle on each point, which keeps it within `span` and the axis for t."""

        def handle(i: int, x: float, t: float) -> kit.Handle:
            return kit.Handle(
                id=f"point-{self.numbers[i]}",
                label=f"Point {self.numbers[i]}",
                x=x,
                y=t,
                move=partial(self._put, i, span=span, t_axis=t_axis),
                step=(0.01, 0.05),
                look="point",
                remove=partial(self._remove, i),
            )

        return [handle(i, x, t) for i, (x, t) in enumerate(self._pairs())]

    def add(self, x: float, t: float, *, span: Span, t_axis: kit.Axis) -> kit.Values:
        """Return the values that add a point at (x, t)."""
        self._check_room()
        return self._put(len(self.data), x, t, span=span, t_axis=t_axis)

    def fill(self) -> kit.Values:
        """Return the values that add a point at t = 0, in the widest gap between the inputs."""
        self._check_room()
        edges = np.unique([0, 1, *self.data.x])
        widest = int(np.argmax(np.diff(edges)))
        return _as_values([*self._pairs(), (edges[widest : widest + 2].mean(), 0)])

    def _check_room(self) -> None:
        if len(self.data) >= MAX_POINTS:
            raise kit.InputError(f"there is room for {MAX_POINTS} edited points; delete one first")

    def _pairs(self) -> list[tuple[float, float]]:
        return list(zip(self.data.x.tolist(), self.data.t.tolist(), strict=True))

    def _put(self, i: int, x: float, t: float, *, span: Span, t_axis: kit.Axis) -> kit.Values:
        reach = [t_axis.value(_EDGE), t_axis.value(1 - _EDGE), *self.data.t[i : i + 1]]
        low, high = np.clip([min(reach), max(reach)], *T_BOUNDS)
        pairs = self._pairs()
        pairs[i : i + 1] = [(min(max(x, span[0]), span[1]), min(max(t, low), high))]
        return _as_values(pairs)

    def _remove(self, i: int) -> kit.Values:
        pairs = self._pairs()
        del pairs[i]
        return {**_as_values(pairs), "deleted": (*self.deleted, self.numbers[i])[-MAX_DELETED:]}


def _as_values(pairs: Sequence[tuple[float, float]]) -> kit.Values:
    return {"points": tuple(round(float(value), 4) + 0.0 for pair in pairs for value in pair)}
