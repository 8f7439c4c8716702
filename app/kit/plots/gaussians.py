"""Draw Gaussian densities, and let a person drag their means and widths."""

import math

import numpy as np

import core
from app.errors import InputError
from app.kit.params.settings import Values
from app.kit.scene.axes import Axis
from app.kit.scene.marks import Line, Mark, stems
from app.kit.scene.scene import Handle
from app.kit.setters import handle_for

_Z, _SHARES = np.linspace(-4, 4, 49), np.linspace(0, 1, 81)


def gaussian_grid(axis: Axis, *gaussians: core.Gaussian) -> core.Array:
    """Return values of x along `axis` that trace each `core.Gaussian`, however narrow it is."""
    grids = [gaussian.mu + gaussian.sigma * _Z for gaussian in gaussians]
    grids.append(axis.low + (axis.high - axis.low) * _SHARES)
    x = np.empty(0)
    # A finer grid replaces a coarser one where they overlap: even steps also compress well.
    for grid in sorted(grids, key=lambda grid: grid[0] - grid[1]):
        x = np.concatenate([x[(x < grid[0]) | (x > grid[-1])], grid])
    return np.unique(x.clip(axis.low, axis.high))


def gaussian_handles(
    gaussian: core.Gaussian, *, peak: float, sets: tuple[str, str], of: str, style: str, side: int
) -> list[Handle]:
    """Return a handle on a Gaussian's peak for its mean, and one on its flank for its width.

    `peak` is the height at which it is drawn, and `sets` names the two parameters. `of` completes
    the labels "Mean of …" and "Width of …". `side` is -1 for the left flank, or 1 for the right.
    """
    (mean, width), mu = sets, gaussian.mu
    return [
        handle_for(mean, label=f"Mean of {of}", x=mu, y=peak, step=0.1, style=style),
        Handle(
            id=width,
            label=f"Width of {of}",
            x=mu + side * gaussian.sigma,
            y=peak * math.exp(-0.5),
            move=lambda x, _: {width: side * (x - mu)},
            step=(0.1, 0),
            style=style,
        ),
    ]


def fitted_gaussian(sample: core.Array, *, sets: tuple[str, str]) -> Values:
    """Return the maximum-likelihood mean and width of a sample, under the two names in `sets`.

    They are rounded so that they fit their boxes.
    """
    if len(sample) < 2:
        raise InputError("one draw has no width to fit; take at least two")
    mean, variance = core.maximum_likelihood(sample)
    places = 5 - math.floor(math.log10(variance) / 2)  # six figures of σ, and μ as finely
    return {sets[0]: round(float(mean), places), sets[1]: round(math.sqrt(variance), places)}


def sideways(gaussian: core.Gaussian, *, at: float, reach: float, name: str) -> list[Mark]:
    """Return marks for a Gaussian density over y, which stands on the vertical line x = `at`.

    Its peak lies `reach` to the right of that line, in the units of x.
    """
    t = gaussian.mu + gaussian.sigma * _Z
    return [
        Line(at + reach * np.exp(-(_Z**2) / 2), t, style="ink", name=name),
        stems(at, bottom=t[0], top=t[-1], style="thin"),
    ]
