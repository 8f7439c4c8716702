"""The two-class views' numbers against quadrature of what is drawn."""

import numpy as np
import pytest
from scipy import integrate, stats

from tests.harness.page import Page


def least_loss(losses, cost, *, prior=0.5):
    def cheapest(x):
        joint = np.array([prior, 1 - prior]) * stats.norm.pdf(x, [-1, 1])
        return min(*(joint @ np.reshape(losses, (2, 2))), cost * joint.sum())

    ends = np.linspace(-12, 12, 241)
    return sum(integrate.quad(cheapest, a, a + 0.1, epsabs=1e-14)[0] for a in ends[:-1])


def shaded(plot, *names):
    areas = (mark for mark in plot.marks if type(mark).__name__ == "Area" and mark.name in names)
    return sum(np.trapezoid(area.upper - area.lower, area.x) for area in areas)


@pytest.mark.parametrize(
    ("losses", "cost", "prior"),
    [("0,1,1,0", 0.2, 0.5), ("0,10,1,0", 0.5, 0.5), ("1,9,4,0", 2, 0.3)],
)
def test_the_loss_with_rejection_is_that_of_the_cheapest_of_three_actions(losses, cost, prior):
    page = Page(f"decision_theory?preset=3&loss={losses}&reject_cost={cost}&prior1={prior}")
    expected = least_loss(list(map(float, losses.split(","))), cost, prior=prior)
    assert page.readouts["loss_with_rejection"] == pytest.approx(expected, rel=1e-9)


def test_numbers_about_another_rule_say_so():
    page = Page("decision_theory?preset=3&reject_cost=0.2")
    assert "Loss with rejection 0.112" in page.text("readouts")
    assert "0.159" not in page.text("readouts")
    assert "Expected loss without rejection 0.159" in page.text("aside")
    assert "Best rule’s error 15.9%" in Page("decision_theory?x_hat=2").text("readouts")


def test_the_threshold_is_off_while_a_cost_decides_and_both_are_on_the_first_screen():
    page = Page("decision_theory?preset=3&reject_cost=0.1")
    assert (page.shown("theta"), page.shown("reject_cost")) == ("off", "0.1")
    assert "control:reject_cost" in page.frame["controls"].partition('class="more"')[0]


@pytest.mark.parametrize("densities", ["conditional", "joint"])
@pytest.mark.parametrize("more", ["", "&prior1=0.8&sigma2=0.6", "&theta=0.8"])
def test_the_shaded_area_is_the_probability_of_a_mistake(densities, more):
    page = Page(f"decision_theory?densities={densities}{more}")
    found = page.readouts
    error = found.get("accepted_error_rate", found["error_rate"]) * (
        1 - found.get("reject_rate", 0)
    )
    area = shaded(page.plot("densities"), "class 1 missed", "class 2 missed")
    assert area == pytest.approx(error, rel=5e-3)


def test_the_table_and_the_shading_follow_your_boundary_and_the_rejections():
    page = Page("decision_theory?preset=2&x_hat=2&theta=0.8")
    edge = np.log(4) / 2  # where a posterior is 0.8
    cancer, normal = stats.norm(-1), stats.norm(1)
    table = page.scene.tables[0].columns
    assert table["told normal"] == pytest.approx([5e5 * cancer.sf(2), 5e5 * normal.sf(2)])
    assert table["rejected"] == pytest.approx([5e5 * (cancer.cdf(edge) - cancer.cdf(-edge))] * 2)
    assert np.sum(list(table.values())) == pytest.approx(1e6)
    alarms = (normal.cdf(-edge) + normal.cdf(2) - normal.cdf(edge)) / 2
    assert shaded(page.plot("densities"), "false alarms") == pytest.approx(alarms, rel=5e-3)


@pytest.mark.parametrize("case", ["mu1=2&mu2=-2", "mu1=-2&mu2=2", "mu1=-2&mu2=2&loss=1,0,0,1"])
def test_your_boundary_on_the_best_one_costs_nothing_and_can_be_flipped(case):
    page = Page(f"decision_theory?{case}&x_hat=0")
    assert page.readouts["excess_loss"] == 0
    flipped = page.do(["press", "flip"]).readouts["excess_loss"]
    assert flipped == pytest.approx(1 - 2 * stats.norm.sf(2), rel=1e-12)
    assert page.do(["press", "flip"]).readouts["excess_loss"] == 0


@pytest.mark.parametrize(("losses", "text"), [("0,48,7,0", "= 0.127"), ("0,1000,1,0", "= 1/1001")])
def test_a_threshold_is_a_fraction_only_if_it_is_a_simple_one(losses, text):
    assert Page(f"decision_theory?preset=2&loss={losses}").text("numbers:0").endswith(text)
