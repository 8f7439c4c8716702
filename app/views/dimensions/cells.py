"""Figures 1.19–1.21: a classifier on a grid, and how the grid grows with the dimension."""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

import core
from app.params.kinds import About, Numbers, Settings, Subset, Values, Whole
from app.scene.axes import Axis
from app.scene.formatting import count
from app.scene.marks import Boxes, Line, Mark, Points
from app.scene.scene import Equation, Handle, Meter, Plot, Scene, Thumbnail
from app.views.common.sweeps import Cursor, sweep_plot
from app.views.fitting.shared.readouts import new_sample
from app.views.view import View

_DIMENSIONS = [*range(1, 11), 12, 15, 20, 30, 50, 70, 100]
_CLASSES = (("first", "first_area"), ("second", "second_area"), ("third", "third_tint"))


class Params(Settings):
    divisions = Whole(4, About("divisions an axis", "c", "Grid"), (1, 12), step=1)
    D = Whole(2, About("dimensions", "D", "Grid"), (1, 100), stops=_DIMENSIONS)
    M = Whole(3, About("order", "M", "Polynomial"), (0, core.MAX_ORDER), step=1)
    seed = Whole(6, About("Seed", "", "Points", carried=True), (0, core.MAX_SEED))
    show = Subset(
        ("grid",), About("what is drawn beside the points", "", "Points"), {"grid": "The grid"}
    )
    query = Numbers(
        (0.42, 0.58),
        About("the new point to classify"),
        "two numbers from 0 to 1",
        lambda v: len(v) == 2 and min(v) >= 0 and max(v) <= 1,
    )


def measure(divisions: int, D: int, M: int, seed: int, query: tuple[float, ...]) -> dict[str, Any]:
    majorities = core.cell_majorities(*core.three_classes(seed=seed), divisions=divisions)
    vote = int(majorities[tuple(core.cell_of(query, divisions=divisions))])
    return {
        "predicted_class": vote + 1 if vote >= 0 else np.nan,
        "cells": core.cell_count(dimensions=D, divisions=divisions),
        "coefficients": core.coefficient_count(dimensions=D, order=M),
    }


def draw(p: Params, m: Values) -> Scene:
    cells = [float(core.cell_count(dimensions=d, divisions=p.divisions)) for d in _DIMENSIONS]
    terms = [float(core.coefficient_count(dimensions=d, order=p.M)) for d in _DIMENSIONS]
    growth = sweep_plot(
        "growth",
        Axis("dimensions D (log axis)", 0.9, 110, (1, 3, 10, 30, 100), log=True),
        Axis("count (log axis)", 0.5, 1e12, log=True),
        [
            Line("first", _DIMENSIONS, cells, "cells"),
            Line("second", _DIMENSIONS, terms, "coefficients"),
        ],
        Cursor("D", p.D, max(1, p.D / 3)),
    )
    return Scene(
        [[_classifier(p), growth]],
        [
            Equation("Cells in the grid", "§1.4", "c^D", f"= {count(m['cells'])}, for 100 points"),
            Equation(
                "Coefficients",
                "1.139",
                r"N(D,M)=\frac{(D+M)!}{D!\,M!}",
                f"= {count(m['coefficients'])}",
            ),
        ],
        [
            Thumbnail(
                _lattice(d, p.divisions), {"D": d}, d == p.D, f"{count(p.divisions**d)} cells"
            )
            for d in (1, 2, 3)
        ],
        buttons=[new_sample("Points", p.seed)],
        remarks=["The three classes are generated. They stand in for the book’s oil-flow data."],
    )


def _classifier(p: Params) -> Plot:
    points, labels = core.three_classes(seed=p.seed)
    majorities, side = core.cell_majorities(points, labels, divisions=p.divisions), 1 / p.divisions
    marks: list[Mark] = []
    for k, (style, shade) in enumerate(_CLASSES):
        x, y = np.multiply(np.nonzero(majorities == k), side)
        marks += [Boxes(shade, x, x + side, y, y + side)] * ("grid" in p.show)
        marks.append(
            Points(style, points[labels == k, 0], points[labels == k, 1], f"class {k + 1}")
        )
    if "grid" in p.show:
        marks.append(Line("thin", *_edges(2, p.divisions)))
    marks.append(Points("cross", p.query[0], p.query[1], "new point"))

    def move(x: float, y: float) -> Values:
        return {"query": tuple(np.clip([x, y], 0, 1).round(3).tolist())}

    handle = Handle("New point", p.query[0], p.query[1], move, (0.02, 0.02), "point")
    x_axis, y_axis = (Axis(f"measurement {i}", 0, 1, (0, 0.5, 1)) for i in (1, 2))
    return Plot("classifier", x_axis, y_axis, marks, [handle], drag=move, size=1.2)


def _edges(dimensions: int, divisions: int) -> tuple[core.Array, core.Array]:
    """The grid lines on the faces of a unit cube that can be seen, projected onto the page."""
    steps = np.linspace(0, 1, divisions + 1)
    lines = [
        [np.insert(rest, along, end) for end in (0, 1)]
        for along in range(dimensions)
        for rest in product(steps, repeat=dimensions - 1)
    ]
    ends = np.array(lines)
    if dimensions == 3:
        ends = ends[(ends == [1, 1, 0]).all(axis=1).any(axis=1)]
    x, y = (ends @ np.array([[1, 0], [0, 1], [0.4, 0.3]])[:dimensions]).transpose(2, 0, 1)
    return x, y


@lru_cache(maxsize=36)
def _lattice(dimensions: int, divisions: int) -> Plot:
    x, y = _edges(dimensions, divisions)
    marks: list[Mark] = [Line("stem", x - x.max() / 2, y - y.max() / 2, "grid")]
    if dimensions == 1:
        marks.append(Points("small_data", np.linspace(-0.5, 0.5, divisions + 1), 0))
    axes = Axis("", -1.3, 1.3, ()), Axis("", -0.72, 0.72, ())
    return Plot(f"D={dimensions}", *axes, marks, title=f"D = {dimensions}")


_METERS = {
    "predicted_class": Meter("Its class", count, "its cell is empty"),
    "cells": Meter("Cells", count),
    "coefficients": Meter("Coefficients", count),
}
VIEW = View(Params, measure, _METERS, draw, ("divisions", "D", "M", "seed", "show"))
