"""Sets of the real line, as unions of intervals."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass


@dataclass(frozen=True)
class Region:
    """A set of the real line, such as a decision region of §1.5.1.

    `&` and `~` are intersection and complement; iterating gives the intervals.

    Args:
        starts_inside: Whether it holds the far left of the line.
        edges: The sorted points at which it switches between in and out.

    >>> import core
    >>> list(core.Region(True, (1.0,)) & ~core.Region(True, (0.0,)))
    [(0.0, 1.0)]
    """

    starts_inside: bool
    edges: tuple[float, ...] = ()

    def __invert__(self) -> Region:
        return Region(not self.starts_inside, self.edges)

    def __and__(self, other: Region) -> Region:
        overlaps = ((max(a, c), min(b, d)) for a, b in self for c, d in other)
        return _from_intervals((low, high) for low, high in overlaps if low < high)

    def __iter__(self) -> Iterator[tuple[float, float]]:
        ends = (-math.inf, *self.edges, math.inf)[not self.starts_inside :]
        return zip(ends[::2], ends[1::2], strict=False)


def _from_intervals(intervals: Iterable[tuple[float, float]]) -> Region:
    ends = [end for interval in intervals for end in interval]
    return Region(-math.inf in ends, tuple(end for end in ends if math.isfinite(end)))
