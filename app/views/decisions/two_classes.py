"""Figures 1.24 and 1.27: from densities to posteriors to a decision."""

from app.params.kinds import About, Real, Values
from app.scene.formatting import number
from app.scene.scene import Equation, Scene
from app.views.decisions.shared.classes import METERS, Classes, measure, own_boundary
from app.views.decisions.shared.plots import density_plot, posterior_plot
from app.views.view import View


class Params(Classes):
    second_mode = Real(0, About("class 1’s second mode", "", "Classes"), (0, 1), step=0.05)


def draw(p: Params, m: Values) -> Scene:
    (_, missed), (false_alarm, _) = p.rule.confusion
    return Scene(
        [[density_plot(p, size=1.5)], [posterior_plot(p)]],
        [
            Equation(
                "Posterior",
                "1.82",
                r"p(\mathcal{C}_k|x)=\frac{p(x|\mathcal{C}_k)\,p(\mathcal{C}_k)}{p(x)}",
                f"at x = 0: {' and '.join(map(number, p.classes.posterior(0)))}",
            ),
            Equation(
                "Error rate",
                "1.78",
                r"p(x\in\mathcal{R}_1,\mathcal{C}_2)+p(x\in\mathcal{R}_2,\mathcal{C}_1)",
                f"= {number(false_alarm)} + {number(missed)} = {number(m['error_rate'])}",
            ),
        ],
        buttons=[own_boundary(p)],
    )


VIEW = View(
    Params, measure, METERS, draw, ("prior1", "mu1", "sigma1", "mu2", "sigma2", "densities")
)
