"""Figures 1.10 and 1.11: a table of counts, its marginals and a conditional."""

from typing import Any

import numpy as np

import core
from app.params.kinds import About, Grid, Numbers, Settings, Values, Whole
from app.scene.axes import Axis
from app.scene.formatting import count, number
from app.scene.marks import Boxes, Line, Mark, Points, vertical
from app.scene.scene import Equation, Meter, Plot, Scene
from app.views.common.bars import bars
from app.views.common.sweeps import Cursor, sweep_plot
from app.views.view import View

_COLUMNS = [str(i) for i in range(1, 10)]
_MOST = 30
_X = Axis("X", 0.5, 9.5, tuple(range(1, 10)))
_Y = Axis("Y", 0.5, 2.5, (1, 2))


class Params(Settings):
    counts = Numbers(
        (3, 0, 6, 0, 8, 0, 8, 1, 5, 4, 2, 5, 1, 8, 0, 6, 0, 3),
        About("the counts at Y = 1 and Y = 2, for each X in turn", "", "Counts"),
        f"18 whole numbers from 0 to {_MOST}, not all 0",
        lambda v: len(v) == 18 and set(v) <= set(range(_MOST + 1)) and any(v),
        lambda _: Grid("X", _COLUMNS, "", ("Y = 1", "Y = 2")),
    )
    column = Whole(5, About("value of X", "i", "Cell"), (1, 9), step=1)
    row = Whole(1, About("value of Y", "j", "Cell"), (1, 2), step=1)


def measure(counts: tuple[float, ...], column: int, row: int) -> dict[str, Any]:
    table = np.reshape(counts, (9, 2)).astype(int)
    joint = core.Joint(table)
    return {
        "total": table.sum(),
        "row_totals": table.sum(axis=0),
        "p_joint": joint.p[column - 1, row - 1],
        "p_x_given_y": joint.x_given_y[column - 1, row - 1],
    }


def draw(p: Params, m: Values) -> Scene:
    table = np.reshape(p.counts, (9, 2)).astype(int)
    joint, i, j = core.Joint(table), p.column - 1, p.row - 1
    rows = np.array([1, 2])
    p_y = Plot(
        "p_y",
        Axis("p(Y)", 0, 1, (0, 0.5, 1)),
        _Y,
        [Boxes("first_bar", 0, joint.p_y, rows - 0.4, rows + 0.4, "marginal p(Y)")],
    )

    def histogram(name: str, style: str, heights: core.Array, label: str, size: float) -> Plot:
        axis = Axis(label, 0, 0.42, (0, 0.2, 0.4))
        marks = [bars(style, np.nan_to_num(heights), f"{name} {label}")]
        return sweep_plot(name, _X, axis, marks, Cursor("column", p.column, 1), size=size)

    n, c, total = table[i, j], table[i].sum(), m["total"]
    return Scene(
        [
            [_scatter(p, table), p_y],
            [
                histogram("marginal", "second_bar", joint.p_x, "p(X)", 1.2),
                histogram(
                    "conditional", "first_bar", joint.x_given_y[:, j], f"p(X | Y = {p.row})", 1
                ),
            ],
        ],
        [
            Equation(
                "Sum rule",
                "1.7",
                r"p(x_i)=\sum_j p(x_i,y_j)",
                f"= ({table[i, 0]} + {table[i, 1]}) / {total} = {number(joint.p_x[i])}",
            ),
            Equation(
                "Product rule",
                "1.9",
                r"p(x_i,y_j)=\frac{n_{ij}}{c_i}\cdot\frac{c_i}{N}",
                f"= {n}/{c} × {c}/{total} = {number(m['p_joint'])}"
                if c
                else "= 0, as the column is empty",
            ),
        ],
    )


def _scatter(p: Params, table: Any) -> Plot:
    # Each cell has its own places, so that a new point leaves the others where they are.
    places = core.uniforms(table.size * _MOST * 2, seed=6).reshape(9, 2, _MOST, 2) * 0.8 + 0.6
    i, j, k = np.nonzero(np.arange(_MOST) < table[..., None])
    marks: list[Mark] = [
        Boxes("first_tint", _X.low, _X.high, p.row - 0.5, p.row + 0.5, "row j"),
        Boxes("second_area", p.column - 0.5, p.column + 0.5, _Y.low, _Y.high, "column i"),
        vertical("thin", np.arange(0.5, 10), _Y.low, _Y.high),
        Line("thin", [_X.low, _X.high], [[0.5] * 2, [1.5] * 2, [2.5] * 2]),
        Points("small_data", i + places[i, j, k, 0], j + places[i, j, k, 1], "trials"),
    ]

    def add(x: float, y: float) -> Values:
        cell, counts = (min(max(round(x), 1), 9), 1 + (y > 1.5)), table.copy()
        counts[cell[0] - 1, cell[1] - 1] += 1
        return {"counts": tuple(counts.ravel().tolist()), "column": cell[0], "row": cell[1]}

    return Plot("joint", _X, _Y, marks, click=add, size=1.2)


_METERS = {
    "total": Meter("Points N", count),
    "row_totals": Meter("In the rows", count),
    "p_joint": Meter("p(xᵢ, yⱼ)"),
    "p_x_given_y": Meter("p(xᵢ | yⱼ)", undefined="the row is empty"),
}
VIEW = View(Params, measure, _METERS, draw, ("column", "row", "counts"))
