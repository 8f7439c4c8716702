"""Gaussians to look at and to drag."""

import numpy as np

import core
from app.scene.marks import Line, Mark, vertical
from app.scene.scene import Handle

_Z = np.linspace(-4, 4, 49)


def around(gaussian: core.Gaussian) -> core.Array:
    """Points that trace the bell, however narrow it is."""
    return gaussian.mu + gaussian.sigma * _Z


def grid(low: float, high: float, *gaussians: core.Gaussian) -> core.Array:
    x = np.concatenate([np.linspace(low, high, 81), *map(around, gaussians)])
    return np.unique(x.clip(low, high))


def bell_handles(
    gaussian: core.Gaussian, peak: float, style: str, names: tuple[str, str], of: str, side: int
) -> list[Handle]:
    """One on the peak for the mean, and one on the `side` (±1) flank for the width."""
    (mean, width), mu = names, gaussian.mu
    flank = mu + side * gaussian.sigma, peak * float(np.exp(-0.5))
    return [
        Handle(f"Mean of {of}", mu, peak, lambda x, _: {mean: x}, (0.1, 0), style=style),
        Handle(
            f"Width of {of}", *flank, lambda x, _: {width: side * (x - mu)}, (0.1, 0), style=style
        ),
    ]


def sideways(x0: float, gaussian: core.Gaussian, reach: float, name: str) -> list[Mark]:
    """A density over t, standing on the vertical at `x0` and reaching out by `reach`."""
    t = around(gaussian)
    return [
        Line("ink", x0 + reach * np.exp(-(_Z**2) / 2), t, name),
        vertical("thin", x0, t[0], t[-1]),
    ]
