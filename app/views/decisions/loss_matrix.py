"""§1.5.2 and Figure 1.25: unequal losses move the boundary."""

import math

from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.formatting import count, number, plain
from app.scene.marks import Label, Line, Mark, Points, vertical
from app.scene.scene import Equation, Plot, Scene, Table
from app.views.decisions.shared.classes import (
    METERS,
    Classes,
    loss_setting,
    measure,
    own_boundary,
    prior_setting,
)
from app.views.decisions.shared.plots import X_AXIS, backdrop, density_plot, on_plot, x_grid
from app.views.view import View

_NAMES = ("cancer", "normal")


class Params(Classes):
    loss = loss_setting(_NAMES)
    prior1 = prior_setting("cancer")


def draw(p: Params, m: Values) -> Scene:
    plain_rule = on_plot(p.classes.decide())
    over = [vertical("guide", plain_rule, 0, 1, "with 0–1 loss")]
    densities = density_plot(p, _NAMES, ("missed", "false alarms"), over=over, size=1.25)
    loss, confusion = p.rule.loss, p.rule.confusion
    terms = [
        f"{plain(a)} × {number(b)}" for a, b in zip(loss.flat, confusion.flat, strict=True) if a
    ]
    return Scene(
        [[densities], [_actions(p)]],
        [
            Equation(
                "Decide the j of least", "1.81", r"\sum_kL_{kj}\,p(\mathcal{C}_k|x)", _crossing(p)
            ),
            Equation(
                "Expected loss",
                "1.80",
                r"\sum_{k,j}L_{kj}\,p(x\in\mathcal{R}_j,\mathcal{C}_k)",
                f"= {' + '.join(terms) or number(m['expected_loss'])}",
            ),
        ],
        tables=[
            Table(
                "confusion",
                "Of 1,000,000 people",
                _NAMES,
                {f"told {name}": (1e6 * confusion[:, j]).tolist() for j, name in enumerate(_NAMES)},
                count,
                "truth",
            ),
            Table(
                "loss",
                "Loss matrix",
                _NAMES,
                {f"decide {name}": loss[:, j].tolist() for j, name in enumerate(_NAMES)},
                plain,
                "truth",
                on_page=False,
            ),
        ],
        buttons=[own_boundary(p)],
    )


def _threshold(p: Params) -> str:
    """The posterior of cancer at which the two actions cost the same, if there is one."""
    miss, alarm = p.loss[1] - p.loss[0], p.loss[2] - p.loss[3]
    return f"1/{plain(1 + miss / alarm)}" if miss * alarm > 0 else ""


def _crossing(p: Params) -> str:
    threshold = _threshold(p)
    return f"equal where p(cancer | x) = {threshold}" if threshold else "one action is never dearer"


def _actions(p: Params) -> Plot:
    top = 10.0 ** math.ceil(math.log10(max(*p.loss, 1e-100)))
    x, y = x_grid(p), Axis("loss (log axis)", top * 3e-6, top * 4, log=True)
    marks: list[Mark] = backdrop(p, y)
    losses = p.rule.loss.T @ p.classes.posterior(x)
    for style, curve, name in zip(("first", "second"), losses, _NAMES, strict=True):
        marks.append(Line(style, x, curve, f"expected loss of deciding {name}"))
    inside = on_plot(p.rule)
    if inside:
        level = float(p.rule.loss[:, 0] @ p.classes.posterior(inside[-1]))
        marks.append(Points("ink", inside, level))
        marks.append(
            Label(
                "ink",
                inside[-1],
                level / 8,
                f"p(cancer | x) = {_threshold(p)}",
                "left" if inside[-1] > 0 else "right",
            )
        )
    return Plot("actions", X_AXIS, y, marks)


VIEW = View(Params, measure, METERS, draw, ("loss", "prior1", "mu1", "sigma1", "mu2", "sigma2"))
