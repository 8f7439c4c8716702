"""Show a table of counts, its marginals and a conditional (Figures 1.10 and 1.11)."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import core
from app import kit

_MOST = 30
_X = kit.Axis("X", 0.5, 9.5, marked=tuple(range(1, 10)))
_Y = kit.Axis("Y", 0.5, 2.5, marked=(1, 2))


class Params(kit.Settings):
    """The table of counts, and the cell that the numbers are about."""

    counts = kit.Numbers(
        (3, 0, 6, 0, 8, 0, 8, 1, 5, 4, 2, 5, 1, 8, 0, 6, 0, 3),
        accepts=f"18 whole numbers from 0 to {_MOST}, not all 0",
        valid=lambda v: len(v) == 18 and set(v) <= set(range(_MOST + 1)) and any(v),
        grid=lambda _: kit.Grid(down="X", rows="123456789", columns=("Y = 1", "Y = 2")),
        label="table of counts",
        doc="How many trials had Y = 1 and Y = 2, for each X in turn.",
        group="Counts",
    )
    column = kit.Whole(
        5,
        bounds=(1, 9),
        label="value of X",
        symbol="i",
        doc="The column that the numbers are about.",
        group="Cell",
    )
    row = kit.Whole(
        1,
        bounds=(1, 2),
        label="value of Y",
        symbol="j",
        doc="The row that the conditional is given.",
        group="Cell",
    )


def measure(counts: tuple[float, ...], column: int, row: int) -> dict[str, Any]:
    table = np.reshape(counts, (9, 2)).astype(int)
    joint = core.Joint(table)
    return {
        "total": table.sum(),
        "row_totals": table.sum(axis=0),
        "p_joint": joint.p[column - 1, row - 1],
        "p_x_given_y": joint.x_given_y[column - 1, row - 1],
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    table = np.reshape(p.counts, (9, 2)).astype(int)
    joint, i, j = core.Joint(table), p.column - 1, p.row - 1
    rows = np.array([1, 2])
    row_bars = kit.Boxes(
        left=0,
        right=joint.p_y,
        bottom=rows - 0.4,
        top=rows + 0.4,
        style="first_bar",
        name="marginal p(Y)",
    )
    p_y = kit.Plot(
        "p_y", tab="p(Y)", x=kit.Axis("p(Y)", 0, 1, marked=(0, 0.5, 1)), y=_Y, marks=[row_bars]
    )
    conditional = np.nan_to_num(joint.x_given_y[:, j])

    def histogram(
        name: str, heights: core.Array, *, style: str, label: str, size: float
    ) -> kit.Plot:
        return kit.sweep_plot(
            name,
            x=_X,
            y=kit.Axis(label, 0, 0.42, marked=(0, 0.2, 0.4)).including(joint.p_x, conditional),
            marks=[kit.bars(heights, style=style, name=f"{name} {label}")],
            cursor=kit.Cursor("column", at=p.column, step=1),
            tab=label,
            size=size,
        )

    n, c, total = table[i, j], table[i].sum(), m["total"]
    product = f"= {n}/{c} × {c}/{total} = {kit.number(m['p_joint'])}"
    given = f"p(X | Y = {p.row})"
    return kit.Scene(
        rows=[
            [_scatter(p, table), p_y],
            [
                histogram("marginal", joint.p_x, style="second_bar", label="p(X)", size=1.2),
                histogram("conditional", conditional, style="first_bar", label=given, size=1),
            ],
        ],
        equations=[
            kit.Equation(
                "Sum rule",
                tag="1.7",
                tex=r"p(x_i)=\sum_j p(x_i,y_j)",
                numbers=f"= ({table[i, 0]} + {table[i, 1]}) / {total} = {kit.number(joint.p_x[i])}",
            ),
            kit.Equation(
                "Product rule",
                tag="1.9",
                tex=r"p(x_i,y_j)=\frac{n_{ij}}{c_i}\cdot\frac{c_i}{N}",
                numbers=product if c else "= 0, as the column is empty",
            ),
        ],
    )


def _scatter(p: Params, table: NDArray[np.int_]) -> kit.Plot:
    # Each cell has its own places, so that a new point leaves the others where they are.
    places = core.uniforms(table.size * _MOST * 2, seed=6).reshape(9, 2, _MOST, 2) * 0.8 + 0.6
    i, j, k = np.nonzero(np.arange(_MOST) < table[..., None])
    low, high = p.row - 0.5, p.row + 0.5
    marks: list[kit.Mark] = [
        kit.Boxes(
            left=_X.low, right=_X.high, bottom=low, top=high, style="first_tint", name="row j"
        ),
        kit.strip(p.column - 0.5, p.column + 0.5, style="second_area", name="column i"),
        kit.vertical(np.arange(0.5, 10), style="thin"),
        kit.Line([_X.low, _X.high], [[0.5] * 2, [1.5] * 2, [2.5] * 2], style="thin"),
        kit.Points(
            i + places[i, j, k, 0], j + places[i, j, k, 1], style="small_data", name="trials"
        ),
    ]

    def add(x: float, y: float) -> kit.Values:
        column, row, counts = min(max(round(x), 1), 9), 2 if y > 1.5 else 1, table.copy()
        if counts[column - 1, row - 1] == _MOST:
            raise kit.InputError(f"a cell holds at most {_MOST} trials")
        counts[column - 1, row - 1] += 1
        return {"counts": tuple(counts.ravel().tolist()), "column": column, "row": row}

    return kit.Plot(
        "joint",
        tab="Trials",
        x=_X,
        y=_Y,
        marks=marks,
        click=add,
        hint="Choose a cell to add a trial.",
        size=1.2,
    )


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "total": kit.Display(
            "Points N", doc="The number of trials in the whole table.", text=kit.count
        ),
        "row_totals": kit.Display(
            "In the rows", doc="The trials with Y = 1, then Y = 2.", text=kit.count
        ),
        "p_joint": kit.Display("p(xᵢ, yⱼ)", doc="The joint: the share of all trials in this cell."),
        "p_x_given_y": kit.Display(
            "p(xᵢ | yⱼ)",
            doc="The conditional: the share of this row’s trials in this cell.",
            undefined="the row is empty",
        ),
    },
    draw=draw,
    main=("column", "row", "counts"),
)
