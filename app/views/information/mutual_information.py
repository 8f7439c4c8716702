"""§1.6.1 and Exercise 1.39: the entropies of a joint table, and how they fit together."""

import math
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Grid, Numbers, Values
from app.scene.axes import Axis
from app.scene.formatting import number
from app.scene.marks import Boxes, Label, Mark, Points
from app.scene.scene import Button, Equation, Meter, Plot, Scene
from app.views.common.bars import bar_handles, bars, with_share
from app.views.common.units import InUnits
from app.views.view import View

_TABLES = {
    "Exercise 1.39": (1.0, 1.0, 0.0, 1.0),
    "Independent": (1.0, 1.0, 1.0, 1.0),
    "y copies x": (1.0, 0.0, 0.0, 1.0),
    "Three states": (4.0, 1.0, 0.0, 1.0, 4.0, 1.0, 0.0, 1.0, 4.0),
}


def _grid(cells: int) -> Grid:
    states = [str(i) for i in range(math.isqrt(cells))]
    return Grid("x", states, "y", states)


class Params(InUnits):
    table = Numbers(
        _TABLES["Exercise 1.39"],
        About("the weights of a square table, a row for each x", "", "Joint table"),
        "4 or 9 weights of at least 0, not all 0",
        lambda v: len(v) in (4, 9) and min(v) >= 0 and any(v),
        _grid,
    )


def as_joint(table: tuple[float, ...]) -> core.Joint:
    return core.Joint(np.reshape(table, (math.isqrt(len(table)), -1)))


def measure(table: tuple[float, ...], nats_per_unit: float) -> dict[str, Any]:
    entropies = core.entropies(as_joint(table))
    return {name: value / nats_per_unit for name, value in entropies._asdict().items()}


def draw(p: Params, m: Values) -> Scene:
    def apply(label: str) -> Button:
        return Button(label, "Joint table", lambda: {"table": _TABLES[label]})

    x, given, information = m["entropy_x"], m["entropy_x_given_y"], m["mutual_information"]
    return Scene(
        [[_cells(p)], [_diagram(p, m)]],
        [
            Equation(
                "Mutual information",
                "1.121",
                r"\mathrm{I}[x,y]=\mathrm{H}[x]-\mathrm{H}[x|y]",
                f"= {number(x)} − {number(given)} = {number(information)} {p.unit}",
            ),
            Equation(
                "Chain rule",
                "1.112",
                r"\mathrm{H}[x,y]=\mathrm{H}[y|x]+\mathrm{H}[x]",
                f"= {number(m['entropy_y_given_x'])} + {number(x)} "
                f"= {number(m['joint_entropy'])} {p.unit}",
            ),
        ],
        buttons=[apply(label) for label in _TABLES],
    )


def _cells(p: Params) -> Plot:
    joint = as_joint(p.table)
    shares, names = joint.p.ravel().tolist(), [f"{x}, {y}" for x, y in np.ndindex(joint.p.shape)]
    marks: list[Mark] = [
        bars("second_bar", shares, "p(x, y)"),
        Points(
            "first", np.arange(len(shares)) + 1, np.outer(joint.p_x, joint.p_y).ravel(), "p(x) p(y)"
        ),
    ]
    labels = [f"Cell {name}" for name in names]
    handles = bar_handles(labels, shares, lambda i, to: {"table": with_share(shares, i, to)})
    x = Axis("x, y", 0.4, len(shares) + 0.6, tuple(enumerate(names, 1)))
    return Plot("cells", x, Axis("probability", -0.02, 1.03, (0, 0.5, 1)), marks, handles, size=1.1)


def _diagram(p: Params, m: Values) -> Plot:
    x, both, given = m["entropy_x"], m["joint_entropy"], m["entropy_x_given_y"]
    axis = Axis(p.unit, 0, 1.02 * math.log(len(p.table)) / p.nats_per_unit)
    pieces = [
        (4, 0, both, "truth_area", "H[x, y]"),
        (3, 0, x, "first_area", "H[x]"),
        (2, given, both, "second_area", "H[y]"),
        (1, 0, given, "first_area", "H[x | y]"),
        (1, given, x, "third_area", "I"),
        (1, x, both, "second_area", "H[y | x]"),
    ]
    marks: list[Mark] = []
    for row, low, high, style, text in pieces:
        marks.append(Boxes(style, low, high, row - 0.42, row + 0.42))
        if high - low > 0.02 * len(text) * axis.high:
            marks.append(Label("ink", (low + high) / 2, row, text))
    rows = Axis("", 0.5, 4.5, ((1, "parts"), (2, "y"), (3, "x"), (4, "both")))
    return Plot("entropies", axis, rows, marks)


_LABELS = ("H[x]", "H[y]", "H[x, y]", "H[x | y]", "H[y | x]", "I[x, y]")
_METERS = dict(zip(core.Entropies._fields, map(Meter, _LABELS), strict=True))
VIEW = View(Params, measure, _METERS, draw, ("table", "unit"))
