"""Hold the two columns of a person's own data that are fitted, and choose axes for them."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import core
from app.kit.scene.axes import Axis
from app.kit.scene.date_axis import TimeScale, axis_for, value_text

LARGEST, SMALLEST = 1e100, 1e-100
MAX_SHARED = 200
MAX_NAME = 80
_MAX_DRAWN = 1500


@dataclass(frozen=True, eq=False)
class OwnData:
    """Two columns of a person's own data, with their names and axes that suit them.

    A view whose parameters derive from `TakesData` gets one as `p.own`.
    """

    data: core.Dataset
    """The points, as a standardised `core.Dataset`."""
    x_name: str
    t_name: str
    origin: str = ""
    """The name of the file, if the points came from one."""
    columns: tuple[int, int] = (1, 2)
    """The numbers, from 1, of the file's columns for x and t."""
    report: tuple[str, ...] = ()
    """Sentences that say what was left out of the file, and why."""

    @cached_property
    def best_fit(self) -> core.Fit:
        """The least-squares fit, at the order that cross-validation picks."""
        order = int(np.nanargmin(core.cross_validation(self.data).by_order))
        return core.least_squares(self.data, order=order)

    @cached_property
    def first_rows(self) -> list[tuple[str, str]]:
        """The first three points, written as text for the page's preview."""
        pairs = zip(self.data.x[:3].tolist(), self.data.t[:3].tolist(), strict=True)
        return [(value_text(self.x_name, x), value_text(self.t_name, t)) for x, t in pairs]

    @cached_property
    def clocks(self) -> dict[str, TimeScale]:
        """The time scales of "x" and "t", for whichever of them holds dates or times."""
        names = {"x": self.x_name, "t": self.t_name}
        return {axis: clock for axis, name in names.items() if (clock := TimeScale.named(name))}

    def x_axis(self, low: float, high: float) -> Axis:
        """Return the x axis from `low` to `high`, on a scale where the data run from 0 to 1."""
        scale = self.data.x_scale
        return axis_for(self.x_name, *(scale.origin + end * scale.unit for end in (low, high)))

    @cached_property
    def t_axis(self) -> Axis:
        """An axis that holds every value of t, with a margin."""
        low, high = float(self.data.t.min()), float(self.data.t.max())
        margin = 0.18 * (high - low or abs(high) or 1)
        return axis_for(self.t_name, low - margin, high + margin)

    @cached_property
    def error_axis(self) -> Axis:
        """The axis for errors, which is logarithmic since a good fit can be very close."""
        spread = self.data.t_scale.unit
        low = np.clip(self.best_fit.rms() / 3, spread * 1e-9, spread / 10)
        return Axis("RMS error (log axis)", float(low), spread * 4, log=True)

    @cached_property
    def drawn(self) -> NDArray[np.intp]:
        """The indices of the points to draw, where there are too many to draw them all.

        One is taken from each occupied cell of a grid, which keeps the outliers.
        """
        rows = np.arange(len(self.data))
        u, v = self.x_axis(0, 1).place(self.data.x), self.t_axis.place(self.data.t)
        cells = 400.0
        while len(rows) > _MAX_DRAWN:
            occupied = (u[rows] * cells).round() * 1000 + (v[rows] * cells).round()
            rows = rows[np.unique(occupied, return_index=True)[1]]
            cells /= 1.4
        return rows

    @cached_property
    def subsets(self) -> list[core.Dataset]:
        """Nested random subsets of growing size, ending with all the data."""
        n = len(self.data)
        shuffled = np.argsort(core.uniforms(n, seed=6), kind="stable")
        sizes = {*np.geomspace(2, min(n, 1000), 10).round().astype(int).tolist(), 15, 100}
        return [self.data[shuffled[:size]] for size in sorted(sizes) if size < n] + [self.data]

    def as_values(self) -> dict[str, Any]:
        """Return the parameters that carry these points in a link."""
        points = tuple(np.column_stack([self.data.x, self.data.t]).ravel().tolist())
        return {"own_points": points, "x_name": self.x_name, "t_name": self.t_name}


@lru_cache(maxsize=16)
def shared(points: tuple[float, ...], x_name: str, t_name: str) -> OwnData:
    """Rebuild the data that `OwnData.as_values` put in a link.

    It is cached, so that each frame can reuse the fits that the data hold.
    """
    data = core.Dataset(points[::2], points[1::2]).standardised()
    return OwnData(data, x_name or "x", t_name or "t")
