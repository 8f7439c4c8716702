"""Draw histograms, and let a person drag their bars."""

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from app.kit.params.settings import Values
from app.kit.scene.axes import Axis
from app.kit.scene.marks import Boxes, Mark
from app.kit.scene.scene import Handle, Plot

_WIDTH = 0.84


def bars(heights: ArrayLike, *, style: str, name: str = "", first: int = 1) -> Boxes:
    """Return one bar of each height, centred on the whole numbers from `first`."""
    x = first + np.arange(np.size(heights))
    return Boxes(left=x - _WIDTH / 2, right=x + _WIDTH / 2, top=heights, style=style, name=name)


def with_share(p: Sequence[float], i: int, share: float) -> tuple[float, ...]:
    """Return the distribution `p` with state `i` set to `share`, and the others rescaled to fit."""
    share, others = round(min(max(share, 0), 1), 3), np.array(p, dtype=float)
    others[i] = 0
    if not others.any():
        others[np.arange(len(p)) != i] = 1
    others *= (1 - share) / others.sum()
    others[i] = share
    return tuple(float(f"{value:.4g}") for value in others)


def bar_plot(
    name: str,
    *,
    x: Axis,
    y: Axis,
    marks: Sequence[Mark],
    shares: Mapping[str, float],
    sets: str,
    first: int = 1,
    tab: str = "",
    size: float = 1,
) -> Plot:
    """Return a plot of a distribution whose bars can be dragged.

    `marks` must draw the bars, as `bars` does. `shares` maps each bar's label to its probability,
    and a drag sets the `Numbers` parameter that `sets` names. The other arguments are `Plot`'s.
    """
    p = list(shares.values())

    def move(i: int, _: float, height: float) -> Values:
        return {sets: with_share(p, i, height)}

    def click(at: float, height: float) -> Values:
        return move(min(max(round(at) - first, 0), len(p) - 1), at, height)

    handles = [
        Handle(
            id=f"bar-{i}",
            label=label,
            x=first + i,
            y=share,
            move=partial(move, i),
            step=(0, 0.01),
            look="bar",
            width=_WIDTH,
            style="second",
        )
        for i, (label, share) in enumerate(shares.items())
    ]
    return Plot(
        name, x=x, y=y.including(p), marks=marks, handles=handles, click=click, tab=tab, size=size
    )
