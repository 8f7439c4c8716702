"""Show where volume and probability lie in many dimensions (Figures 1.22 and 1.23)."""

from collections.abc import Callable
from typing import Any

import numpy as np

import core
from app import kit

_DEPTHS = np.concatenate([[0], np.geomspace(1e-4, 0.1, 50), np.linspace(0.11, 1, 60)])
_Curve = Callable[[int], tuple[core.Array, core.Array]]


class Params(kit.Settings):
    """The number of dimensions, and the thickness of the sphere's outer shell."""

    D = kit.Whole(
        100,
        bounds=(1, 1000),
        stops=[*range(1, 11), 12, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000],
        label="dimensions",
        symbol="D",
        doc="How many coordinates a point has.",
        group="Space",
    )
    epsilon = kit.Real(
        0.01,
        bounds=(0, 1),
        stops=[0, *kit.log_stops(-3, -1)[:-1], *(k / 20 for k in range(2, 21))],
        label="shell thickness",
        symbol="ε",
        doc="How deep the sphere’s outer skin is, as a share of its radius.",
        group="Space",
    )


def measure(D: int, epsilon: float) -> dict[str, Any]:
    return {
        "shell_fraction": float(core.shell_fraction(epsilon, dimensions=D)),
        "radial_mode": core.radial_mode(D),
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    return kit.Scene(
        rows=[[_shells(p, m["shell_fraction"])], [_radii(p, m["radial_mode"])]],
        equations=[
            kit.Equation(
                "Volume in the shell",
                tag="1.76",
                tex=r"1-(1-\epsilon)^D",
                numbers=f"= {kit.number(m['shell_fraction'])} at ε = {kit.plain(p.epsilon)}",
            ),
            kit.Equation(
                "Radial density",
                tag="1.148",
                tex=r"p(r)=\frac{S_Dr^{D-1}}{(2\pi)^{D/2}}\,\mathrm{e}^{-r^2/2}",
                numbers=f"peaks at √{p.D - 1} = {kit.number(m['radial_mode'])}",
            ),
        ],
    )


def _family(p: Params, curve: _Curve, *, labelled_at: dict[int, float]) -> list[kit.Mark]:
    """Return the book's curves, each labelled at the x given, and the current one over them."""
    marks: list[kit.Mark] = []
    for d, x in labelled_at.items():
        if d != p.D:
            xs, ys = curve(d)
            marks.append(kit.Line(xs, ys, style="thin"))
            marks.append(kit.Label(x, float(np.interp(x, xs, ys)), f"D = {d}", style="thin"))
    return [*marks, kit.Line(*curve(p.D), style="first", name=f"D = {p.D}")]


def _shells(p: Params, share: float) -> kit.Plot:
    def curve(d: int) -> tuple[core.Array, core.Array]:
        return _DEPTHS, core.shell_fraction(_DEPTHS, dimensions=d)

    marks = _family(p, curve, labelled_at={1: 0.45, 2: 0.35, 5: 0.22, 20: 0.08})
    return kit.sweep_plot(
        "shell",
        tab="A sphere",
        x=kit.Axis("shell thickness ε", -0.02, 1),
        y=kit.Axis("share of the volume", 0, 1.1, marked=(0, 0.25, 0.5, 0.75, 1)),
        marks=[*marks, kit.Points(p.epsilon, share, style="ink")],
        cursor=kit.Cursor("epsilon", at=p.epsilon, step=0.01),
    )


def _radii(p: Params, mode: float) -> kit.Plot:
    axis = kit.Axis("radius r", 0, 13).including(mode + 3)

    def curve(d: int) -> tuple[core.Array, core.Array]:
        r = kit.gaussian_grid(axis, core.Gaussian(core.radial_mode(d), 0.8))
        return r, core.radial_density(r, dimensions=d)

    marks = _family(p, curve, labelled_at={1: 0.3, 2: 1.5, 20: 4.4})
    peak = core.radial_density(mode, dimensions=p.D)
    marks.append(kit.stems(mode, top=peak, style="guide", name="its mode"))
    return kit.Plot(
        "radial", tab="A Gaussian", x=axis, y=kit.Axis("density p(r)", 0, 0.9), marks=marks
    )


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "shell_fraction": kit.Display(
            "In the shell", doc="The share of a sphere’s volume that lies in its outer skin."
        ),
        "radial_mode": kit.Display(
            "Likeliest radius", doc="How far from its centre a Gaussian draw most often falls."
        ),
    },
    draw=draw,
    main=("D", "epsilon"),
)
