"""Show how two densities give posteriors, and those a decision (Figures 1.24 and 1.27)."""

from app import kit
from app.views.decisions.shared.params import Classes
from app.views.decisions.shared.plots import density_plot, posterior_plot
from app.views.decisions.shared.readouts import two_class_view


class Params(Classes):
    """The parameters of two classes, of which the first may have a second mode."""

    second_mode = kit.Real(
        0,
        bounds=(0, 1),
        step=0.05,
        label="class 1’s second mode",
        doc="The share of class 1 that lies in a second bump, three widths to the left.",
        group="Classes",
    )


def draw(p: Params, _: kit.Values) -> kit.Scene:
    missed, false_alarm = p.outcomes[0, 1], p.outcomes[1, 0]
    return kit.Scene(
        rows=[[density_plot(p, size=1.5)], [posterior_plot(p)]],
        equations=[
            kit.Equation(
                "Posterior",
                tag="1.82",
                tex=r"p(\mathcal{C}_k|x)=\frac{p(x|\mathcal{C}_k)\,p(\mathcal{C}_k)}{p(x)}",
                numbers=f"at x = 0: {' and '.join(map(kit.number, p.classes.posterior(0)))}",
            ),
            kit.Equation(
                "The shaded errors",
                tag="1.78",
                tex=r"p(x\in\mathcal{R}_1,\mathcal{C}_2)+p(x\in\mathcal{R}_2,\mathcal{C}_1)",
                numbers=f"= {kit.number(false_alarm)} + {kit.number(missed)} "
                f"= {kit.number(false_alarm + missed)}",
            ),
        ],
        buttons=p.boundary_buttons(),
    )


VIEW = two_class_view(
    params=Params, draw=draw, main=("prior1", "mu1", "sigma1", "mu2", "sigma2", "densities")
)
