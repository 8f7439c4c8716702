"""Figures 1.22 and 1.23: where volume and probability go in many dimensions."""

from collections.abc import Callable
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Real, Settings, Values, Whole, log_stops
from app.scene.axes import Axis
from app.scene.formatting import number, plain
from app.scene.marks import Label, Line, Mark, Points, vertical
from app.scene.scene import Equation, Meter, Scene
from app.views.common.gaussians import grid
from app.views.common.sweeps import Cursor, sweep_plot
from app.views.view import View

_DEPTHS = np.concatenate([[0], np.geomspace(1e-4, 0.1, 50), np.linspace(0.11, 1, 60)])
_STOPS = [*range(1, 11), 12, 15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]


class Params(Settings):
    D = Whole(100, About("dimensions", "D", "Space"), (1, 1000), stops=_STOPS)
    epsilon = Real(
        0.01,
        About("shell thickness", "ε", "Space"),
        (0, 1),
        stops=[0, *log_stops(-3, -1)[:-1], *(k / 20 for k in range(2, 21))],
    )


def measure(D: int, epsilon: float) -> dict[str, Any]:
    return {
        "shell_fraction": float(core.shell_fraction(epsilon, dimensions=D)),
        "radial_mode": core.radial_mode(D),
    }


def draw(p: Params, m: Values) -> Scene:
    def family(
        curve: Callable[[int], tuple[core.Array, core.Array]], at: dict[int, float]
    ) -> list[Mark]:
        """The book's curves, each labelled at the x given, and the current one over them."""
        marks: list[Mark] = []
        for d, x in at.items():
            if d == p.D:
                continue
            marks.append(Line("thin", *curve(d)))
            marks.append(Label("thin", x, float(np.interp(x, *curve(d))), f"D = {d}"))
        return [*marks, Line("first", *curve(p.D), f"D = {p.D}")]

    def shell(d: int) -> tuple[core.Array, core.Array]:
        return _DEPTHS, core.shell_fraction(_DEPTHS, dimensions=d)

    def radial(d: int) -> tuple[core.Array, core.Array]:
        r = grid(0, reach, core.Gaussian(core.radial_mode(d), 0.8))
        return r, core.radial_density(r, dimensions=d)

    # One range would flatten the book's curves against the axis, so it widens once.
    reach, mode = 13 if p.D <= 100 else 35, m["radial_mode"]
    shells = sweep_plot(
        "shell",
        Axis("shell thickness ε", -0.02, 1),
        Axis("share of the volume", 0, 1.1, (0, 0.25, 0.5, 0.75, 1)),
        [
            *family(shell, {1: 0.45, 2: 0.35, 5: 0.22, 20: 0.08}),
            Points("ink", p.epsilon, m["shell_fraction"]),
        ],
        Cursor("epsilon", p.epsilon, 0.01),
    )
    peak = core.radial_density(mode, dimensions=p.D)
    radii = sweep_plot(
        "radial",
        Axis("radius r", 0, reach),
        Axis("density p(r)", 0, 0.9),
        [*family(radial, {1: 0.3, 2: 1.5, 20: 4.4}), vertical("guide", mode, 0, peak, "its mode")],
        None,
    )
    return Scene(
        [[shells], [radii]],
        [
            Equation(
                "Volume in the shell",
                "1.76",
                r"1-(1-\epsilon)^D",
                f"= {number(m['shell_fraction'])} at ε = {plain(p.epsilon)}",
            ),
            Equation(
                "Radial density",
                "1.148",
                r"p(r)=\frac{S_Dr^{D-1}}{(2\pi)^{D/2}}\,\mathrm{e}^{-r^2/2}",
                f"peaks at √{p.D - 1} = {number(mode)}",
            ),
        ],
    )


_METERS = {"shell_fraction": Meter("In the shell"), "radial_mode": Meter("Likeliest radius")}
VIEW = View(Params, measure, _METERS, draw, ("D", "epsilon"))
