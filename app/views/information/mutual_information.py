"""Show the entropies of a joint table, and how they fit together (§1.6.1 and Exercise 1.39)."""

import math
from functools import partial
from typing import Any

import numpy as np

import core
from app import kit

_EXERCISE = (1.0, 1.0, 0.0, 1.0)


def _grid(cells: int) -> kit.Grid:
    states = [str(i) for i in range(math.isqrt(cells))]
    return kit.Grid(down="x", rows=states, across="y", columns=states)


class Params(kit.InUnits):
    """The weights of a joint table of two or three states each way."""

    table = kit.Numbers(
        _EXERCISE,
        accepts="4 or 9 weights of at least 0, not all 0",
        valid=lambda v: len(v) in (4, 9) and min(v) >= 0 and any(v),
        grid=_grid,
        label="joint table",
        doc="A weight for each pair, with a row for each x; they are scaled to add up to 1.",
        group="Joint table",
    )


def as_joint(table: tuple[float, ...]) -> core.Joint:
    return core.Joint(np.reshape(table, (math.isqrt(len(table)), -1)))


def measure(table: tuple[float, ...], nats_per_unit: float) -> dict[str, Any]:
    entropies = core.entropies(as_joint(table))
    return {name: value / nats_per_unit for name, value in entropies._asdict().items()}


def draw(p: Params, m: kit.Values) -> kit.Scene:
    button = partial(kit.button_for, group="Joint table")
    x, given, information = m["entropy_x"], m["entropy_x_given_y"], m["mutual_information"]
    return kit.Scene(
        rows=[[_cells(p)], [_diagram(p, m)]],
        equations=[
            kit.Equation(
                "Mutual information",
                tag="1.121",
                tex=r"\mathrm{I}[x,y]=\mathrm{H}[x]-\mathrm{H}[x|y]",
                numbers=f"= {kit.number(x)} − {kit.number(given)} "
                f"= {kit.number(information)} {p.unit}",
            ),
            kit.Equation(
                "Chain rule",
                tag="1.112",
                tex=r"\mathrm{H}[x,y]=\mathrm{H}[y|x]+\mathrm{H}[x]",
                numbers=f"= {kit.number(m['entropy_y_given_x'])} + {kit.number(x)} "
                f"= {kit.number(m['joint_entropy'])} {p.unit}",
            ),
        ],
        buttons=[
            button("exercise", "Exercise 1.39", table=_EXERCISE),
            button("independent", "Independent", table=(1, 1, 1, 1)),
            button("copy", "y copies x", table=(1, 0, 0, 1)),
            button("three", "Three states", table=(4, 1, 0, 1, 4, 1, 0, 1, 4)),
        ],
    )


def _cells(p: Params) -> kit.Plot:
    joint = as_joint(p.table)
    shares = {f"{x}, {y}": float(share) for (x, y), share in np.ndenumerate(joint.p)}
    independent = np.outer(joint.p_x, joint.p_y).ravel()
    return kit.bar_plot(
        "cells",
        tab="The table",
        x=kit.Axis("x, y", 0.4, len(shares) + 0.6, marked=tuple(enumerate(shares, 1))),
        y=kit.Axis("probability", -0.02, 1.03, marked=(0, 0.5, 1)),
        marks=[
            kit.bars(joint.p.ravel(), style="second_bar", name="p(x, y)"),
            kit.Points(np.arange(len(shares)) + 1, independent, style="ink", name="p(x) p(y)"),
        ],
        shares={f"Cell {name}": share for name, share in shares.items()},
        sets="table",
        size=1.1,
    )


def _diagram(p: Params, m: kit.Values) -> kit.Plot:
    """Plot the entropies as bars, lined up to show which add up to which."""
    x, both, given = m["entropy_x"], m["joint_entropy"], m["entropy_x_given_y"]
    axis = kit.Axis(p.unit, 0, 1.02 * math.log(len(p.table)) / p.nats_per_unit)
    pieces = [
        (4, 0, both, "outline", "H[x, y]"),
        (3, 0, x, "first_area", "H[x]"),
        (2, given, both, "truth_area", "H[y]"),
        (1, 0, given, "first_area", "H[x | y]"),
        (1, given, x, "third_area", "I"),
        (1, x, both, "truth_area", "H[y | x]"),
    ]
    marks: list[kit.Mark] = []
    for row, low, high, style, text in pieces:
        marks.append(
            kit.Boxes(left=low, right=high, bottom=row - 0.42, top=row + 0.42, style=style)
        )
        if high - low > 0.02 * len(text) * axis.high:
            marks.append(kit.Label((low + high) / 2, row, text, style="ink"))
    rows = kit.Axis("", 0.5, 4.5, marked=((1, "parts"), (2, "y"), (3, "x"), (4, "both")))
    return kit.Plot("entropies", tab="Its entropies", x=axis, y=rows, marks=marks)


VIEW = kit.View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={
        "entropy_x": kit.Display("H[x]", doc="The entropy of x: how uncertain it is on its own."),
        "entropy_y": kit.Display("H[y]", doc="The entropy of y: how uncertain it is on its own."),
        "joint_entropy": kit.Display("H[x, y]", doc="How uncertain the pair is."),
        "entropy_x_given_y": kit.Display("H[x | y]", doc="How uncertain x is once y is known."),
        "entropy_y_given_x": kit.Display("H[y | x]", doc="How uncertain y is once x is known."),
        "mutual_information": kit.Display(
            "I[x, y]", doc="The mutual information: how much either one tells about the other."
        ),
    },
    draw=draw,
    main=("table", "unit"),
)
