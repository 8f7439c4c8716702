"""Figure 1.9: the boxes of fruit, and Bayes' theorem as a ratio of areas."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

import core
from app.kit import (
    Axis,
    Boxes,
    Display,
    Equation,
    Grid,
    Handle,
    Label,
    Mark,
    Numbers,
    Plot,
    Points,
    Real,
    Scene,
    Settings,
    Table,
    Values,
    View,
    Whole,
    number,
    plain,
    seed_setting,
)

_BOXES, _FRUIT = ("red", "blue"), ("apple", "orange")


class Params(Settings):
    counts = Numbers(
        (2.0, 6.0, 3.0, 1.0),
        accepts="four whole numbers from 0 to 12, with some fruit in each box",
        valid=lambda v: len(v) == 4 and set(v) <= set(range(13)) and any(v[:2]) and any(v[2:]),
        grid=lambda _: Grid(down="box", rows=_BOXES, across="fruit", columns=("apples", "oranges")),
        label="table of fruit",
        doc="How many apples and oranges are in the red box, then in the blue.",
        group="Fruit",
    )
    prior_red = Real(
        0.4,
        bounds=(0, 1),
        step=0.01,
        label="prior of the red box",
        symbol="p",
        doc="How often the red box is picked: its probability before any fruit is seen.",
        group="Boxes",
    )
    draws = Whole(
        0,
        bounds=(0, 2000),
        stops=[*range(20), *range(20, 100, 5), *range(100, 500, 25), *range(500, 2001, 100)],
        label="fruit drawn",
        doc="How many times a box has been picked and a fruit drawn from it, and put back.",
        group="Draws",
    )
    seed = seed_setting(group="Draws")


def fruit(counts: tuple[float, ...], prior_red: float) -> core.Joint:
    return core.Joint.from_conditional(
        prior=[prior_red, 1 - prior_red], counts=[counts[:2], counts[2:]]
    )


def drawn(
    counts: tuple[float, ...], prior_red: float, draws: int, seed: int
) -> tuple[core.Array, Any, Any]:
    """Each draw as a point in the unit square, and whether that makes it red, and an orange."""
    points = core.uniforms(2 * draws, seed=seed).reshape(draws, 2).T
    is_red = points[0] < prior_red
    apples = np.where(is_red, counts[0] / sum(counts[:2]), counts[2] / sum(counts[2:]))
    return points, is_red, points[1] >= apples


def measure(counts: tuple[float, ...], prior_red: float, draws: int, seed: int) -> dict[str, Any]:
    joint = fruit(counts, prior_red)
    readouts = {
        "p_apple": joint.p_y[0],
        "p_red_given_apple": joint.x_given_y[0, 0],
        "p_red_given_orange": joint.x_given_y[0, 1],
    }
    if draws:
        _, is_red, is_orange = drawn(counts, prior_red, draws, seed)
        readouts["red_among_oranges"] = is_red[is_orange].mean() if is_orange.any() else np.nan
    return readouts


def draw(p: Params, m: Values) -> Scene:
    joint, counts = fruit(p.counts, p.prior_red), np.reshape(p.counts, (2, 2)).astype(int)
    apples = counts[:, 0] / counts.sum(axis=1)
    from_red, from_blue = (number(share, places=2) for share in apples)
    columns = dict(zip(_FRUIT, joint.p.T.tolist(), strict=True))
    return Scene(
        rows=[[_areas(p, joint, apples), _boxes(counts)]],
        remarks=[f"Each dot is one of {p.draws:,} draws."] if p.draws else [],
        equations=[
            Equation(
                "Sum and product rules",
                tag="1.22",
                tex=r"p(a)=p(a|r)\,p(r)+p(a|b)\,p(b)",
                numbers=f"= {from_red} × {plain(p.prior_red)} + {from_blue} × "
                f"{plain(1 - p.prior_red)} = {number(m['p_apple'])}",
            ),
            Equation(
                "Bayes’ theorem",
                tag="1.23",
                tex=r"p(r|o)=\frac{p(o|r)\,p(r)}{p(o)}",
                numbers=f"= {number(joint.p[0, 1])} / {number(joint.p_y[1])} "
                f"= {number(m['p_red_given_orange'])}",
            ),
        ],
        tables=[
            Table(
                "joint", title="Joint probabilities", rows=_BOXES, columns=columns, presented=False
            )
        ],
    )


def _boxes(counts: NDArray[np.int_]) -> Plot:
    marks: list[Mark] = []
    for box, (apples, oranges) in enumerate(counts):
        slot = np.arange(apples + oranges)
        x, y = box + 0.23 + 0.18 * (slot % 4), 0.6 + slot // 4
        marks += [
            Boxes(left=box + 0.08, right=box + 0.92, top=6.4, style="outline"),
            Points(x[:apples], y[:apples], style="apple", name="apple"),
            Points(x[apples:], y[apples:], style="orange", name="orange"),
        ]
    return Plot(
        "boxes",
        tab="The boxes",
        x=Axis("box", 0, 2, marked=((0.5, "red"), (1.5, "blue"))),
        y=Axis("", 0, 6.6, marked=()),
        marks=marks,
        size=0.85,
    )


def _areas(p: Params, joint: core.Joint, apples: core.Array) -> Plot:
    left, right = np.array([0, p.prior_red]), np.array([p.prior_red, 1])
    marks: list[Mark] = [
        Boxes(left=left, right=right, top=apples, style="truth_area", name="apple"),
        Boxes(left=left, right=right, bottom=apples, top=1, style="first_area", name="orange"),
        Boxes(left=left, right=right, top=1, style="outline"),
    ]
    points, _, is_orange = drawn(p.counts, p.prior_red, p.draws, p.seed)
    marks.append(Points(*points[:, ~is_orange], style="small_apple"))
    marks.append(Points(*points[:, is_orange], style="small_orange"))
    for (box, kind), area in np.ndenumerate(joint.p):
        if area > 0.03 and right[box] - left[box] > 0.25:
            centre = (left[box] + right[box]) / 2, (apples[box] + kind) / 2
            marks.append(Label(*centre, f"{_BOXES[box]} box", style="ink"))
    knob = Handle(
        id="prior_red",
        label="Prior of the red box",
        x=p.prior_red,
        y=0.04,
        move=lambda x, _: {"prior_red": x},
        step=(0.01, 0),
    )
    x, y = Axis("p(box): red, then blue", 0, 1), Axis("p(fruit | box)", 0, 1)
    return Plot("areas", tab="As areas", x=x, y=y, marks=marks, handles=[knob], drag=knob.move)


VIEW = View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "p_apple": Display("p(apple)", doc="The chance of drawing an apple, from either box."),
        "red_among_oranges": Display(
            "Red, of oranges drawn",
            doc="The share of the oranges drawn so far that came from the red box.",
            undefined="no orange yet",
        ),
        **{
            f"p_red_given_{kind}": Display(
                f"p(red | {kind})",
                doc=f"The posterior: the chance that the box was red, once an {kind} is seen.",
                undefined=f"no {kind} is ever drawn",
            )
            for kind in _FRUIT
        },
    },
    draw=draw,
    play=("draws", "Play: draw fruit"),
    main=("prior_red", "counts"),
)
