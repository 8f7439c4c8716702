"""Show how unequal losses move the decision boundary (§1.5.2 and Figure 1.25)."""

import math

from app import kit
from app.views.decisions.shared.params import Classes, loss_setting, prior_setting
from app.views.decisions.shared.plots import X_AXIS, backdrop, density_plot, on_plot, x_grid
from app.views.decisions.shared.readouts import two_class_view

_NAMES = ("cancer", "normal")


class Params(Classes):
    """The parameters of two classes, with the classes named cancer and normal."""

    loss = loss_setting(_NAMES)
    prior1 = prior_setting("cancer")


def draw(p: Params, _: kit.Values) -> kit.Scene:
    densities = density_plot(
        p,
        names=_NAMES,
        mistakes=("missed", "false alarms"),
        over=[kit.vertical(on_plot(p.classes.decide()), style="guide", name="with 0–1 loss")],
        size=1.25,
    )
    threshold = _threshold(p)
    crossing = f"equal where {threshold}" if threshold else "one action is never dearer"
    return kit.Scene(
        rows=[[densities], [_actions(p)]],
        equations=[
            kit.Equation(
                "Decide the j of least",
                tag="1.81",
                tex=r"\sum_kL_{kj}\,p(\mathcal{C}_k|x)",
                numbers=crossing,
            ),
            _expected_loss(p),
        ],
        tables=[_people(p), _matrix(p)],
        buttons=p.boundary_buttons(),
    )


def _threshold(p: Params) -> str:
    """Write the posterior of cancer at which the two actions cost the same, if there is one."""
    miss, alarm = p.loss[1] - p.loss[0], p.loss[2] - p.loss[3]
    if miss * alarm <= 0:
        return ""
    one_in = 1 + miss / alarm
    is_whole = one_in.is_integer() and 1 < one_in < 1e7
    return f"p(cancer | x) = {f'1/{one_in:.0f}' if is_whole else kit.number(1 / one_in)}"


def _expected_loss(p: Params) -> kit.Equation:
    """Return the equation for the expected loss of the rule that is drawn."""
    terms = list(zip(p.loss, p.outcomes[:, :2].flat, strict=True))
    if p.reject_cost is not None:
        terms.append((p.reject_cost, p.outcomes[:, 2].sum()))
    parts = " + ".join(f"{kit.plain(loss)} × {kit.number(share)}" for loss, share in terms if loss)
    total = kit.number(sum(loss * share for loss, share in terms))
    title = "Expected loss" if p.x_hat is None else "Your expected loss"
    if p.rejection and p.reject_cost is None:
        title += ", if rejecting is free"
    return kit.Equation(
        title,
        tag="1.80",
        tex=r"\sum_{k,j}L_{kj}\,p(x\in\mathcal{R}_j,\mathcal{C}_k)",
        numbers=f"= {parts} = {total}" if parts else f"= {total}",
    )


def _people(p: Params) -> kit.Table:
    """Return the confusion matrix, as counts among a million people."""
    headings = [f"told {name}" for name in _NAMES] + (["rejected"] if p.rejection else [])
    return kit.Table(
        "confusion",
        tab="A million people",
        title="Of 1,000,000 people" if p.x_hat is None else "Of 1,000,000 people, by your rule",
        rows=_NAMES,
        columns=dict(zip(headings, (1e6 * p.outcomes.T).tolist(), strict=False)),
        text=kit.count,
        corner="truth",
    )


def _matrix(p: Params) -> kit.Table:
    return kit.Table(
        "loss",
        title="Loss matrix",
        rows=_NAMES,
        columns={f"decide {name}": p.rule.loss[:, j].tolist() for j, name in enumerate(_NAMES)},
        text=kit.plain,
        corner="truth",
        on_page=False,
    )


def _actions(p: Params) -> kit.Plot:
    """Plot the expected loss of each decision against x."""
    top = 10.0 ** math.ceil(math.log10(max(*p.loss, 1e-100)))
    x, marks, levels = x_grid(p), backdrop(p), [top]
    losses = p.rule.loss.T @ p.classes.posterior(x)
    for style, curve, name in zip(("first", "second"), losses, _NAMES, strict=True):
        marks.append(kit.Line(x, curve, style=style, name=f"expected loss of deciding {name}"))
    if p.reject_cost:
        marks.append(
            kit.horizontal(p.reject_cost, across=X_AXIS, style="third", name="of rejecting")
        )
        levels.append(p.reject_cost)
    if inside := on_plot(p.rule):
        level = float(p.rule.loss[:, 0] @ p.classes.posterior(inside[-1]))
        marks += [
            kit.Points(inside, level, style="ink"),
            kit.Label(
                inside[-1],
                level / 8,
                _threshold(p),
                style="value",
                side="left" if inside[-1] > 0 else "right",
            ),
        ]
        levels.append(level / 20)
    y = kit.Axis("loss (log axis)", top * 3e-6, top * 4, log=True).including(levels)
    return kit.Plot("actions", tab="Losses", x=X_AXIS, y=y, marks=marks)


VIEW = two_class_view(
    params=Params, draw=draw, main=("loss", "prior1", "mu1", "sigma1", "mu2", "sigma2")
)
