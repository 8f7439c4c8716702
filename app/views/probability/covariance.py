"""Show the mean, covariance and ellipse of a cloud of points (§1.2.2 and Result 1.3)."""

import math
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

import core
from app import kit

_MOST, _REACH, _FAR = 40, 4, 10
_X, _Y = kit.Axis("x", -_REACH, _REACH), kit.Axis("y", -_REACH, _REACH)
_TERMS = ("var x", "var y", "2 cov", "total")


class Params(kit.Settings):
    """The shape and size of the cloud, or the points themselves once they have been edited."""

    cloud = kit.Choice(
        "gaussian",
        choices={"gaussian": "Gaussian", "parabola": "y = x²", "ring": "Ring"},
        label="shape",
        doc="Draws from a Gaussian, or points spaced evenly across a parabola or around a ring.",
        group="Cloud",
        clears=("pairs",),
    )
    rho = kit.Real(
        0.8,
        bounds=(-1, 1),
        step=0.05,
        label="true correlation",
        symbol="ρ",
        doc="The correlation of the Gaussian that the points are drawn from.",
        group="Cloud",
        clears=("pairs",),
    )
    N = kit.Whole(
        20,
        bounds=(3, _MOST),
        label="points",
        symbol="N",
        doc="How many points the cloud has.",
        group="Cloud",
        clears=("pairs",),
    )
    seed = kit.seed_setting(group="Cloud", clears=("pairs",))
    pairs = kit.Numbers(
        None,
        accepts=f"3 to {_MOST} pairs x,y from -{_FAR} to {_FAR}",
        valid=lambda v: len(v) in range(6, 2 * _MOST + 1, 2) and max(map(abs, v)) <= _FAR,
        label="edited points",
        doc="Points in place of the cloud’s own.",
        is_work=True,
    )

    def unused(self) -> frozenset[str]:
        return frozenset() if self.cloud == "gaussian" else frozenset({"rho", "seed"})

    def shown(self) -> Mapping[str, kit.Shown]:
        if not self.pairs:
            return {}
        gone = {
            name: kit.Shown(value=getattr(self, name), text=kit.UNDEFINED)
            for name in ("rho", "seed")
        }
        edited = {
            "cloud": kit.Shown(value="", text="Edited"),
            "N": kit.Shown(value=len(self.pairs) // 2),
        }
        return gone | edited


def points(
    cloud: str, rho: float, N: int, seed: int, pairs: tuple[float, ...] | None
) -> core.Array:
    """Return the x and then the y of each point, as an array of shape (2, N)."""
    if pairs:
        return np.array([pairs[::2], pairs[1::2]])
    if cloud == "parabola":
        x = np.linspace(-1.8, 1.8, N)
        return np.array([x, x**2])
    if cloud == "ring":
        angles = 2 * np.pi * np.arange(N) / N
        return np.array([2 * np.cos(angles), 2 * np.sin(angles)])
    x, z = core.normals(2 * N, seed=seed).reshape(N, 2).T
    return np.array([x, rho * x + math.sqrt(1 - rho**2) * z])


def measure(
    cloud: str, rho: float, N: int, seed: int, pairs: tuple[float, ...] | None
) -> dict[str, Any]:
    found = core.moments(*points(cloud, rho, N, seed, pairs))
    return {
        "covariance": found.covariance[0, 1],
        "correlation": found.correlation,
        "variance_of_sum": found.variance_of_sum,
    }


def draw(p: Params, m: kit.Values) -> kit.Scene:
    xy = points(p.cloud, p.rho, p.N, p.seed, p.pairs)
    found = core.moments(*xy)
    (var_x, cov), (_, var_y) = found.covariance
    return kit.Scene(
        rows=[[_cloud(xy, found), _sum(found)]],
        equations=[
            kit.Equation(
                "Covariance",
                tag="1.41",
                tex=r"\mathbb{E}[\{x-\mathbb{E}[x]\}\{y-\mathbb{E}[y]\}]",
                numbers=f"= {kit.number(cov)}",
            ),
            kit.Equation(
                "A sum, even if x and y covary",
                tag="1.129",
                tex=r"\mathrm{var}[x]+\mathrm{var}[y]+2\,\mathrm{cov}[x,y]",
                numbers=f"= {kit.number(var_x)} + {kit.number(var_y)} {'−' if cov < 0 else '+'} "
                f"{kit.number(2 * abs(cov))} = {kit.number(m['variance_of_sum'])}",
            ),
            kit.Equation(
                "The ellipse, at two sd",
                tag="1.52",
                tex=r"(\mathbf{x}-\mu)^{\mathrm{T}}\Sigma^{-1}(\mathbf{x}-\mu)=2^2",
            ),
        ],
        buttons=[kit.new_sample(p.seed, group="Cloud")] if p.cloud == "gaussian" else [],
    )


def _cloud(xy: core.Array, found: core.Moments) -> kit.Plot:
    ellipse = core.ellipse(found.mean, found.covariance, radius=2)
    x_axis, y_axis = _X.including(xy[0], ellipse[0]), _Y.including(xy[1], ellipse[1])
    (mean_x, mean_y), far = found.mean, np.array([-10 * _FAR, 10 * _FAR])
    marks: list[kit.Mark] = [
        kit.Boxes(
            left=mean_x, right=far, bottom=mean_y, top=far, style="first_tint", name="adds to cov"
        ),
        kit.Line(*ellipse, style="first", name="ellipse"),
        kit.Points(*xy, style="data", name="points"),
        kit.Points(mean_x, mean_y, style="cross", name="mean"),
    ]

    def move(i: int, x: float, y: float) -> kit.Values:
        moved = xy.T.copy()
        moved[i] = np.clip([x, y], (x_axis.low, y_axis.low), (x_axis.high, y_axis.high))
        return {"pairs": tuple((moved.clip(-_FAR, _FAR).round(3) + 0.0).ravel().tolist())}

    handles = [
        kit.Handle(
            id=f"point-{i + 1}",
            label=f"Point {i + 1}",
            x=x,
            y=y,
            move=partial(move, i),
            step=(0.1, 0.1),
            look="point",
        )
        for i, (x, y) in enumerate(xy.T.tolist())
    ]
    return kit.Plot(
        "cloud",
        tab="The cloud",
        x=x_axis,
        y=y_axis,
        marks=marks,
        handles=handles,
        hint="Drag a point.",
        size=1.4,
        square=True,
    )


def _sum(found: core.Moments) -> kit.Plot:
    """Plot the terms that add up to var[x + y]."""
    var_x, var_y = found.covariance.diagonal()
    apart, total = var_x + var_y, found.variance_of_sum
    marks: list[kit.Mark] = [
        kit.Boxes(
            left=[0.1, 1.1],
            right=[0.9, 1.9],
            bottom=[0, var_x],
            top=[var_x, apart],
            style="second_bar",
        ),
        kit.Boxes(left=2.1, right=2.9, bottom=apart, top=total, style="first_bar"),
        kit.Boxes(left=3.1, right=3.9, top=total, style="grey8"),
        kit.Line([0, 4], [apart, apart], style="guide", name="if uncorrelated"),
    ]
    return kit.Plot(
        "sum",
        tab="var[x + y]",
        x=kit.Axis(
            "terms of var[x + y]", 0, 4, marked=tuple(zip(np.arange(4) + 0.5, _TERMS, strict=True))
        ),
        y=kit.Axis("variance", 0, 5).including(apart, total),
        marks=marks,
    )


VIEW = kit.View(
    app="curve_fitting",
    params=Params,
    measure=measure,
    displays={
        "covariance": kit.Display(
            "cov[x, y]", doc="The average product of the points’ distances from the two means."
        ),
        "correlation": kit.Display(
            "Correlation",
            doc="The covariance over both standard deviations: ±1 if the points lie on a line.",
            undefined="x or y does not vary",
        ),
        "variance_of_sum": kit.Display("var[x + y]", doc="The variance of x + y over the points."),
    },
    draw=draw,
    play=kit.Play("N", label="Play: add points"),
    main=("cloud", "rho", "N"),
)
