"""The readouts and gestures of views that stand for one section each."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import Ridge

import core
from tests.harness.page import Page

seeds = st.integers(0, core.MAX_SEED)


def fitting(query):
    return Page(f"curve_fitting?preset={query}")


def deciding(query):
    return Page(f"decision_theory?preset={query}")


def mark(page, plot, name):
    return next(each for each in page.plot(plot).marks if each.name == name)


def test_the_least_error_is_that_of_scipys_line():
    data, found = core.sine_data(), fitting("by-hand&w0=0.2&w1=-1").readouts
    line = stats.linregress(data.x, data.t)
    least = np.sum((line.intercept + line.slope * data.x - data.t) ** 2) / 2
    assert found["least_error"] == pytest.approx(least)
    assert round(least, 3) == 1.619
    assert found["error"] == pytest.approx(np.sum((0.2 - data.x - data.t) ** 2) / 2)


@given(seeds, st.integers(2, 30), st.floats(-5, 5))
def test_the_bottom_is_the_ridge_solution_and_each_ring_is_level(seed, n, ln_lambda):
    page = fitting(f"by-hand&seed={seed}&N={n}&ln_lambda={ln_lambda}").do(["press", "best"])
    data, penalty = core.sine_data(n=n, seed=seed), math.exp(ln_lambda)
    phi = np.vander(data.x, 2, increasing=True)
    w = Ridge(penalty, fit_intercept=False).fit(phi, data.t).coef_

    def error(w):
        return (np.sum((w @ phi.T - data.t) ** 2, axis=-1) + penalty * np.sum(w * w, axis=-1)) / 2

    assert [page.state.params.w0, page.state.params.w1] == pytest.approx(w, abs=1e-6)
    assert page.readouts["least_penalised_error"] == pytest.approx(error(w))
    rings = mark(page, "bowl", "equal Ẽ(w)")
    assert np.ptp(error(np.stack([rings.x, rings.y], axis=-1)), axis=1).max() < 1e-9


def test_one_end_of_the_line_stays_while_the_other_moves():
    line = fitting("by-hand&w0=0&w1=1").do(["nudge", "line", "left", 0, 10]).state.params
    assert (line.w0, line.w0 + line.w1) == (0.5, 1)


def test_a_clouds_readouts_are_those_of_the_points_on_the_screen():
    page = fitting("covariance").do(["drag", "cloud", "point-3", 0.875, 0.125])
    x, y = (getattr(mark(page, "cloud", "points"), way) for way in "xy")
    assert (x[2], y[2], len(x), page.shown("cloud")) == (3, -3, 20, "Edited")
    assert page.readouts == pytest.approx(
        {
            "covariance": np.cov(x, y, bias=True)[0, 1],
            "correlation": stats.pearsonr(x, y).statistic,
            "variance_of_sum": np.var(x + y),
        }
    )
    assert "edited points" in page.do(["press", "resample"]).text("notices")


@pytest.mark.parametrize("cloud", ["parabola", "ring"])
def test_a_symmetric_cloud_is_exactly_uncorrelated(cloud):
    for n in range(3, 41):
        assert fitting(f"covariance&cloud={cloud}&N={n}").readouts["correlation"] == 0


def test_three_heads():
    found = fitting("posterior").readouts
    assert (found["mu_ml"], found["posterior_mean"]) == (1, 5 / 7)
    assert found["posterior_sd"] == pytest.approx(stats.beta(5, 2).std())
    sd = fitting("posterior&heads=7&tails=3").readouts["bootstrap_sd"]
    assert sd == pytest.approx(stats.binom(10, 0.7).std() / 10)


def test_the_coin_falls_anew_after_clear_and_its_seed_stays_behind():
    page, again = fitting("posterior"), (["press", "clear"], ["press", "toss-10"])
    assert len({page.do(*again).readouts["mu_ml"] for _ in range(5)}) > 1
    assert "seed" not in page.do(["choose", "curve_fitting", "1"]).query


def test_a_step_that_invites_a_drag_is_still_about_the_picture_after_it():
    page = fitting("by-hand").do(["drag", "line", "left", 0, 0.7])
    assert "has changed" not in page.text("guide")
    assert "This line has an error" not in page.text("guide")
    assert "has changed" in page.do(["set", "N", "", "20"]).text("guide")


def test_a_pin_in_nats_is_not_compared_with_bits():
    page = Page("decision_theory?preset=max-entropy").do(["do", "pin"], ["set", "unit", "", "bits"])
    assert not any(readout.pinned for readout in page.scene.readouts)
    assert "discarded your pin" in page.text("notices")


def test_tosses_follow_the_coin_however_they_are_grouped():
    singly, at_once = (fitting("posterior&coin=0.9").do(["press", "clear"]) for _ in range(2))
    assert singly.readouts["mu_ml"] is None
    assert singly.do(*[["press", "toss"]] * 10).query == at_once.do(["press", "toss-10"]).query
    assert at_once.do(*[["press", "toss-10"]] * 19).readouts["mu_ml"] == pytest.approx(
        0.9, abs=0.06
    )
    assert "room for 500" in fitting("posterior&heads=500&coin=1").do(["press", "toss"]).text(
        "notices"
    )


@given(st.floats(1e-6, 0.999), st.floats(0.001, 0.999), st.floats(0.001, 0.999))
def test_screening_multiplies_the_odds(prior, xray, blood):
    found = deciding(f"screening&prior={prior}&xray={xray}&blood={blood}").readouts
    first = prior / (1 - prior) * xray / (1 - xray)
    both = first * blood / (1 - blood)
    assert found["posterior_xray"] == pytest.approx(first / (1 + first), rel=1e-9)
    assert found["posterior_both"] == pytest.approx(both / (1 + both), rel=1e-9)


def test_the_crowd_has_the_people_that_the_posteriors_count():
    page = deciding("screening")
    assert round(page.readouts["posterior_xray"], 5) == 0.00893
    assert round(page.readouts["posterior_both"], 4) == 0.1462
    areas = {
        plot.name: {m.name: ((m.right - m.left) * (m.top - m.bottom)).sum() for m in plot.legend}
        for plot in page.scene.plots
    }
    assert areas == {
        "xray": {"9 ill": 9, "999 healthy": 999},
        "both": {"9 ill": 9, "50 healthy": 50, "949 cleared": 949},
    }


def test_the_entropies_of_unit_variance():
    shapes = {
        "gaussian_entropy": stats.norm(),
        "laplace_entropy": stats.laplace(scale=0.5**0.5),
        "uniform_entropy": stats.uniform(scale=12**0.5),
    }
    found = deciding("max-entropy").readouts
    assert found == pytest.approx({name: shape.entropy() for name, shape in shapes.items()})
    assert [round(found[name], 4) for name in shapes] == [1.4189, 1.3466, 1.2425]


def test_exercise_1_3():
    found = fitting("bayes-rule&boxes=three&draws=2000").readouts
    assert (found["p_apple"], found["p_green_given_orange"]) == pytest.approx((0.34, 0.5))
    assert found["red_among_oranges"] == pytest.approx(2 / 9, abs=3 * math.sqrt(14 / 81 / 720))


def test_an_edge_between_boxes_trades_their_priors_and_stops_at_the_next():
    page = fitting("bayes-rule&boxes=three")
    assert page.do(["point", "areas", 0.5, 0.5]).state.params.three_priors == (0.2, 0.3, 0.5)
    assert page.do(["drag", "areas", "prior_red", 0.9, 0]).state.params.three_priors == (
        0.5,
        0,
        0.5,
    )


@given(seeds, st.integers(2, 1000), st.sampled_from([-5, 0, 5]), st.sampled_from([0.1, 1, 5]))
def test_fitting_q_to_a_sample_is_maximum_likelihood(seed, n, mu, sigma):
    page = deciding(f"kl&N={n}&seed={seed}&mu_p={mu}&sigma_p={sigma}").do(["press", "fit"])
    x, q = mark(page, "densities", "sample").x, (page.state.params.mu_q, page.state.params.sigma_q)
    assert q == pytest.approx(stats.norm.fit(x), abs=1e-4 * x.std())
    estimate = np.mean(stats.norm.logpdf(x, mu, sigma) - stats.norm.logpdf(x, *q))
    assert page.readouts["kl_sample"] == pytest.approx(estimate)
    assert estimate < 1e-9
