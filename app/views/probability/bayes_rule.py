"""Show the boxes of fruit, and Bayes' theorem as a ratio of areas (Figure 1.9, Exercise 1.3)."""

import math
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

import core
from app import kit

_BOXES, _FRUIT = ("red", "blue", "green"), ("apple", "orange", "lime")
_AREAS = ("truth_area", "first_area", "lime_area")


def _valid_counts(counts: tuple[float, ...], *, size: int) -> bool:
    is_table = len(counts) == size**2 and set(counts) <= set(range(13))
    return is_table and bool(np.reshape(counts, (size, size)).any(axis=1).all())


def _grid(length: int) -> kit.Grid:
    size = round(length**0.5)
    columns = [f"{kind}s" for kind in _FRUIT[:size]]
    return kit.Grid(down="box", rows=_BOXES[:size], across="fruit", columns=columns)


class Params(kit.Settings):
    """The fruit and the prior of each of two or three boxes, and the number of draws."""

    boxes = kit.Choice(
        "two",
        choices={"two": "Two", "three": "Three"},
        label="boxes",
        doc="The two boxes of Figure 1.9, or the three of Exercise 1.3, which also hold limes.",
        group="Boxes",
    )
    counts = kit.Numbers(
        (2.0, 6.0, 3.0, 1.0),
        accepts="four whole numbers from 0 to 12, with some fruit in each box",
        valid=partial(_valid_counts, size=2),
        grid=_grid,
        label="table of fruit",
        doc="How many apples and oranges are in the red box, then in the blue.",
        group="Fruit",
    )
    prior_red = kit.Real(
        0.4,
        bounds=(0, 1),
        step=0.01,
        label="prior of the red box",
        symbol="p",
        doc="How often the red box is picked: its probability before any fruit is seen.",
        group="Boxes",
    )
    three_counts = kit.Numbers(
        (3.0, 4.0, 3.0, 1.0, 1.0, 0.0, 3.0, 3.0, 4.0),
        accepts="nine whole numbers from 0 to 12, with some fruit in each box",
        valid=partial(_valid_counts, size=3),
        grid=_grid,
        label="table of three fruits",
        doc="With three boxes: the apples, oranges and limes in the red, the blue and the green.",
        group="Fruit",
    )
    three_priors = kit.Numbers(
        (0.2, 0.2, 0.6),
        accepts="three weights from 0 to 1000, not all 0",
        valid=lambda v: len(v) == 3 and min(v) >= 0 and 0 < max(v) <= 1000,
        grid=lambda _: kit.Grid(down="box", rows=_BOXES, columns=("prior weight",)),
        label="priors of three boxes",
        doc="With three boxes: how often each is picked, as weights that are scaled to sum to 1.",
        group="Boxes",
    )
    draws = kit.Whole(
        0,
        bounds=(0, 2000),
        stops=[*range(20), *range(20, 100, 5), *range(100, 500, 25), *range(500, 2001, 100)],
        label="fruit drawn",
        doc="How many times a box has been picked and a fruit drawn from it, and put back.",
        group="Draws",
    )
    seed = kit.seed_setting(group="Draws")

    def unused(self) -> frozenset[str]:
        two, three = {"counts", "prior_red"}, {"three_counts", "three_priors"}
        return frozenset(three if self.boxes == "two" else two)

    @property
    def prior(self) -> list[float]:
        if self.boxes == "two":
            return [self.prior_red, 1 - self.prior_red]
        return list(map(float, core.normalise(self.three_priors)))

    @property
    def table(self) -> list[list[int]]:
        """The counts of fruit, with a row for each box and a column for each kind."""
        counts, size = (self.counts, 2) if self.boxes == "two" else (self.three_counts, 3)
        return [[int(n) for n in counts[i : i + size]] for i in range(0, len(counts), size)]


def edges(weights: Any) -> core.Array:
    """Return where each weight of a row begins and ends, when the row is scaled from 0 to 1."""
    ends = np.cumsum(weights, axis=-1)
    return np.asarray(np.insert(ends / ends[..., -1:], 0, 0, axis=-1))


def drawn(
    table: list[list[int]], prior: list[float], draws: int, seed: int
) -> tuple[core.Array, Any, Any]:
    """Return each draw as a point in the unit square, and the box and fruit that it falls in."""
    points = core.uniforms(2 * draws, seed=seed).reshape(draws, 2).T
    box = (points[0, :, None] >= edges(prior)[1:]).sum(axis=1)
    return points, box, (points[1, :, None] >= edges(table)[box, 1:]).sum(axis=1)


def measure(table: list[list[int]], prior: list[float], draws: int, seed: int) -> dict[str, Any]:
    joint = core.Joint.from_conditional(prior=prior, counts=table)
    readouts = {
        "p_apple": joint.p_y[0],
        "p_red_given_apple": joint.x_given_y[0, 0],
        "p_red_given_orange": joint.x_given_y[0, 1],
    }
    if len(prior) == 3:
        readouts["p_green_given_orange"] = joint.x_given_y[2, 1]
    if draws:
        _, box, kind = drawn(table, prior, draws, seed)
        readouts["red_among_oranges"] = np.mean(box[kind == 1] == 0) if 1 in kind else np.nan
    return readouts


def draw(p: Params, m: kit.Values) -> kit.Scene:
    joint = core.Joint.from_conditional(prior=p.prior, counts=p.table)
    boxes = _BOXES[: len(p.prior)]
    terms = (
        f"{kit.number(row[0] / sum(row), places=2)} × {kit.plain(prior)}"
        for row, prior in zip(p.table, p.prior, strict=True)
    )
    if p.boxes == "two":
        asked, total = 0, r"p(a|r)\,p(r)+p(a|b)\,p(b)"
    else:
        asked, total = 2, r"\sum_B p(a|B)\,p(B)"
    box = boxes[asked]
    columns = dict(zip(_FRUIT, joint.p.T.tolist(), strict=False))
    return kit.Scene(
        rows=[[_areas(p, joint), _boxes(p.table)]],
        remarks=[f"Each dot is one draw, of {p.draws:,} in all."] if p.draws else [],
        equations=[
            kit.Equation(
                "Sum and product rules",
                tag="1.22",
                tex=f"p(a)={total}",
                numbers=f"= {' + '.join(terms)} = {kit.number(m['p_apple'])}",
            ),
            kit.Equation(
                "Bayes’ theorem",
                tag="1.23",
                tex=rf"p({box[0]}|o)=\frac{{p(o|{box[0]})\,p({box[0]})}}{{p(o)}}",
                numbers=f"= {kit.number(joint.p[asked, 1])} / {kit.number(joint.p_y[1])} "
                f"= {kit.number(m[f'p_{box}_given_orange'])}",
            ),
        ],
        tables=[
            kit.Table(
                "joint", title="Joint probabilities", rows=boxes, columns=columns, presented=False
            )
        ],
    )


def _boxes(table: list[list[int]]) -> kit.Plot:
    across = 4 if len(table) == 2 else 3
    height = max(6, math.ceil(max(map(sum, table)) / across)) + 0.4
    marks: list[kit.Mark] = []
    for box, counts in enumerate(table):
        row, column = np.divmod(np.arange(sum(counts)), across)
        x, y = box + 0.14 + 0.72 * (column + 0.5) / across, 0.6 + row
        kinds = pairwise(accumulate(counts, initial=0))
        marks.append(kit.Boxes(left=box + 0.08, right=box + 0.92, top=height, style="outline"))
        marks += [
            kit.Points(x[a:b], y[a:b], style=k, name=k)
            for k, (a, b) in zip(_FRUIT, kinds, strict=False)
        ]
    names = tuple((box + 0.5, _BOXES[box]) for box in range(len(table)))
    return kit.Plot(
        "boxes",
        tab="The boxes",
        x=kit.Axis("box", 0, len(table), marked=names),
        y=kit.Axis("", 0, height + 0.2, marked=()),
        marks=marks,
        size=0.85,
    )


def _areas(p: Params, joint: core.Joint) -> kit.Plot:
    sides, levels = edges(p.prior), edges(p.table).T
    column = partial(kit.Boxes, left=sides[:-1], right=sides[1:])
    fruit = list(enumerate(_FRUIT[: len(p.prior)]))
    marks: list[kit.Mark] = [
        *(column(bottom=levels[k], top=levels[k + 1], style=_AREAS[k], name=n) for k, n in fruit),
        column(top=1, style="outline"),
    ]
    if p.draws:
        points, _, kinds = drawn(p.table, p.prior, p.draws, p.seed)
        marks += [kit.Points(*points[:, kinds == k], style=f"small_{name}") for k, name in fruit]
    for (box, kind), area in np.ndenumerate(joint.p):
        if area > 0.03 and p.prior[box] > 0.15:
            centre = (
                (sides[box] + sides[box + 1]) / 2,
                (levels[kind, box] + levels[kind + 1, box]) / 2,
            )
            words = f"{_BOXES[box]} box" if p.prior[box] > 0.25 else _BOXES[box]
            marks.append(kit.Label(*centre, words, style="ink"))

    def move(edge: int, x: float, _: float) -> kit.Values:
        if p.boxes == "two":
            return {"prior_red": x}
        moved = sides.copy()
        moved[edge] = min(max(round(x, 2), sides[edge - 1]), sides[edge + 1])
        return {"three_priors": tuple(np.diff(moved).round(4).tolist())}

    handles = [
        kit.Handle(
            id=f"prior_{name}",
            label=f"Prior of the {name} box",
            x=sides[box + 1],
            y=0.04 + 0.1 * box,
            move=partial(move, box + 1),
            step=(0.01, 0),
        )
        for box, name in enumerate(_BOXES[: len(p.prior) - 1])
    ]

    def drag(x: float, y: float) -> kit.Values:
        return min(handles, key=lambda knob: (abs(knob.x - x), abs(knob.y - y))).move(x, y)

    x = kit.Axis(f"p(box): {', then '.join(_BOXES[: len(p.prior)])}", 0, 1)
    y = kit.Axis("p(fruit | box)", 0, 1)
    return kit.Plot("areas", tab="As areas", x=x, y=y, marks=marks, handles=handles, drag=drag)


def _posterior(box: str, kind: str) -> kit.Display:
    return kit.Display(
        f"p({box} | {kind})",
        doc=f"The posterior: the chance that the box was {box}, once an {kind} is seen.",
        undefined=f"no {kind} is ever drawn",
    )


_ASIDE = {"p_red_given_apple": replace(_posterior("red", "apple"), aside=True)}
VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "p_apple": kit.Display("p(apple)", doc="The chance of drawing an apple, from any box."),
        "red_among_oranges": kit.Display(
            "Red, of oranges drawn",
            doc="The share of the oranges drawn so far that came from the red box.",
            undefined="no orange yet",
        ),
        "p_red_given_apple": _posterior("red", "apple"),
        "p_red_given_orange": _posterior("red", "orange"),
        "p_green_given_orange": _posterior("green", "orange"),
    },
    relabel=lambda p: {} if p.boxes == "two" else _ASIDE,
    draw=draw,
    play=kit.Play("draws", label="Play: draw fruit", plot="areas"),
    main=("boxes", "prior_red", "three_priors", "counts", "three_counts"),
)
