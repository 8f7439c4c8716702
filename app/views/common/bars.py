"""Histograms, and bars to drag."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from app.params.kinds import Values
from app.scene.marks import Boxes
from app.scene.scene import Handle


def bars(style: str, heights: ArrayLike, name: str = "", *, first: int = 1) -> Boxes:
    """One bar on each whole number from `first`."""
    x = first + np.arange(np.size(heights))
    return Boxes(style, x - 0.42, x + 0.42, 0, heights, name)


def with_share(p: Sequence[float], i: int, share: float) -> tuple[float, ...]:
    """The distribution `p` with state `i` at `share`, and the others rescaled to make room."""
    share, others = round(min(max(share, 0), 1), 3), np.array(p, dtype=float)
    others[i] = 0
    if not others.any():
        others[np.arange(len(p)) != i] = 1
    others *= (1 - share) / others.sum()
    others[i] = share
    return tuple(float(f"{value:.4g}") for value in others)


def bar_handles(
    labels: Sequence[str], p: Sequence[float], move: Callable[[int, float], Values], first: int = 1
) -> list[Handle]:
    def handle(i: int) -> Handle:
        return Handle(
            labels[i], first + i, p[i], lambda _, y: move(i, y), (0, 0.01), "bar", "second"
        )

    return [handle(i) for i in range(len(p))]
