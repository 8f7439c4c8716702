"""An axis: its range, its ticks, and the place of a value along it."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from app.scene.formatting import plain, power_of_ten
from core import Array
from core.caching import cached_property


@dataclass(frozen=True)
class Axis:
    """Every output draws the same ticks: those in `marked`, or else round numbers."""

    label: str
    low: float
    high: float
    marked: tuple[float | tuple[float, str], ...] | None = None
    log: bool = False

    def place(self, values: ArrayLike) -> Array:
        """0 at `low` and 1 at `high`."""
        if self.log:
            logs = np.log(np.maximum(values, 1e-300)) - math.log(self.low)
            return np.asarray(logs / math.log(self.high / self.low))
        return np.asarray(np.subtract(values, self.low) / (self.high - self.low))

    def value(self, place: float) -> float:
        """The inverse of `place`."""
        if self.log:
            return float(self.low * (self.high / self.low) ** place)
        return self.low + place * (self.high - self.low)

    @cached_property
    def ticks(self) -> list[tuple[float, str]]:
        if self.marked is not None:
            return [
                tick if isinstance(tick, tuple) else (tick, plain(tick)) for tick in self.marked
            ]
        if not self.log:
            return _round_ticks(self.low, self.high)
        low, high = math.ceil(math.log10(self.low)), math.floor(math.log10(self.high))
        if high - low < 2:
            values = (step * 10.0**e for e in range(low - 1, high + 1) for step in (1, 3))
            return [(value, plain(value)) for value in values if self.low <= value <= self.high]
        exponents = range(low, high + 1, 1 + (high - low) // 5)
        return [(10.0**e, plain(10.0**e) if -4 < e < 4 else power_of_ten(e)) for e in exponents]


def _round_ticks(low: float, high: float) -> list[tuple[float, str]]:
    rough = (high - low) / 6
    exponent = math.floor(math.log10(rough))
    step = next(s * 10.0**exponent for s in (1, 2, 5, 10) if s * 10.0**exponent >= rough)
    # Enough figures to tell the ticks apart, even for timestamps a second apart.
    figures = max(6, math.floor(math.log10(max(abs(low), abs(high)))) - exponent + 1)
    values = [i * step for i in range(math.ceil(low / step), math.floor(high / step) + 1)]
    return [(value, f"{value:.{figures}g}".replace("-", "−")) for value in values]
