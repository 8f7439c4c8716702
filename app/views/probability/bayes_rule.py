"""Figure 1.9: the boxes of fruit, and Bayes' theorem as a ratio of areas."""

from typing import Any

import numpy as np

import core
from app.params.kinds import About, Grid, Numbers, Real, Settings, Values
from app.scene.axes import Axis
from app.scene.formatting import number, plain
from app.scene.marks import Boxes, Label, Mark, Points
from app.scene.scene import Equation, Handle, Meter, Plot, Scene, Table
from app.views.view import View

_BOXES = ("red", "blue")


class Params(Settings):
    counts = Numbers(
        (2.0, 6.0, 3.0, 1.0),
        About("apples and oranges in the red box, then in the blue", "", "Fruit"),
        "four whole numbers from 0 to 12, with some fruit in each box",
        lambda v: len(v) == 4 and set(v) <= set(range(13)) and any(v[:2]) and any(v[2:]),
        lambda _: Grid("box", _BOXES, "fruit", ("apples", "oranges")),
    )
    prior_red = Real(0.4, About("prior of the red box", "p", "Boxes"), (0, 1), step=0.01)


def fruit(counts: tuple[float, ...], prior_red: float) -> core.Joint:
    return core.Joint.from_conditional(
        prior=[prior_red, 1 - prior_red], counts=[counts[:2], counts[2:]]
    )


def measure(counts: tuple[float, ...], prior_red: float) -> dict[str, Any]:
    joint = fruit(counts, prior_red)
    return {
        "p_apple": joint.p_y[0],
        "p_red_given_apple": joint.x_given_y[0, 0],
        "p_red_given_orange": joint.x_given_y[0, 1],
    }


def draw(p: Params, m: Values) -> Scene:
    joint, counts = fruit(p.counts, p.prior_red), np.reshape(p.counts, (2, 2)).astype(int)
    apples = counts[:, 0] / counts.sum(axis=1)
    return Scene(
        [[_boxes(counts), _areas(p, joint, apples)]],
        [
            Equation(
                "Sum and product rules",
                "1.22",
                r"p(a)=p(a|r)\,p(r)+p(a|b)\,p(b)",
                f"= {number(apples[0], 2)} × {plain(p.prior_red)} + {number(apples[1], 2)} × "
                f"{plain(1 - p.prior_red)} = {number(m['p_apple'])}",
            ),
            Equation(
                "Bayes’ theorem",
                "1.23",
                r"p(r|o)=\frac{p(o|r)\,p(r)}{p(o)}",
                f"= {number(joint.p[0, 1])} / {number(joint.p_y[1])} "
                f"= {number(m['p_red_given_orange'])}",
            ),
        ],
        tables=[
            Table(
                "joint",
                "Joint probabilities",
                _BOXES,
                {"apple": joint.p[:, 0].tolist(), "orange": joint.p[:, 1].tolist()},
            )
        ],
    )


def _boxes(counts: Any) -> Plot:
    marks: list[Mark] = []
    for box, (apples, oranges) in enumerate(counts):
        slot = np.arange(apples + oranges)
        x, y = box + 0.23 + 0.18 * (slot % 4), 0.6 + slot // 4
        marks.append(Boxes(("first_area", "second_area")[box], box + 0.08, box + 0.92, 0, 6.4))
        marks.append(Points("apple", x[:apples], y[:apples], "apple"))
        marks.append(Points("orange", x[apples:], y[apples:], "orange"))
    boxes = Axis("box", 0, 2, ((0.5, "red"), (1.5, "blue")))
    return Plot("boxes", boxes, Axis("", 0, 6.6, ()), marks, size=0.85)


def _areas(p: Params, joint: core.Joint, apples: core.Array) -> Plot:
    left, right = np.array([0, p.prior_red]), np.array([p.prior_red, 1])
    marks: list[Mark] = [
        Boxes("truth_area", left, right, 0, apples, "apple"),
        Boxes("first_core", left, right, apples, 1, "orange"),
        Boxes("outline", left, right, 0, 1),
    ]
    for (box, kind), area in np.ndenumerate(joint.p):
        if area > 0.03 and right[box] - left[box] > 0.25:
            text = f"{_BOXES[box]}, {('apple', 'orange')[kind]}"
            marks.append(Label("ink", (left[box] + right[box]) / 2, (apples[box] + kind) / 2, text))
    knob = Handle(
        "Prior of the red box", p.prior_red, 0.04, lambda x, _: {"prior_red": x}, (0.01, 0)
    )
    x, y = Axis("p(box): red, then blue", 0, 1), Axis("p(fruit | box)", 0, 1)
    return Plot("areas", x, y, marks, [knob], drag=knob.move)


_METERS = {
    "p_apple": Meter("p(apple)"),
    "p_red_given_apple": Meter("p(red | apple)", undefined="no apple is ever drawn"),
    "p_red_given_orange": Meter("p(red | orange)", undefined="no orange is ever drawn"),
}
VIEW = View(Params, measure, _METERS, draw, ("counts", "prior_red"))
