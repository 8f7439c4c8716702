"""What each Try this step says must be true of the screen before it and the screen after it."""

import re

import numpy as np
import pytest

from app.questions.card import card
from app.state import catalogue, scenes
from app.state.demo import PLACEHOLDER
from tests.harness.page import Page

FIGURE = re.compile(r"\d[\d,]*\.\d+%?|\d{1,3}(?:,\d{3})+")
STEPS = [(demo, n) for demo in catalogue.demos() for n in range(1, len(demo.steps) + 1)]
EVERY_STEP = pytest.mark.parametrize(
    ("demo", "number"), STEPS, ids=[f"{demo.preset.slug}-{n}" for demo, n in STEPS]
)


class Screen:
    """A preset after so many presses of the clicker; its readouts are attributes."""

    def __init__(self, demo, presses):
        self.page = Page(f"{demo.app}?preset={demo.key}").command(*["forward"] * presses)
        self.state, self.scene = self.page.state, self.page.scene
        self.card = card(self.state, draw=scenes.draw)
        self.__dict__ |= self.page.readouts

    def figures(self):
        slots = [s for s in self.page.frame if s.startswith(("readouts", "aside", "numbers"))]
        boxes = (text for slot, text in self.page.frame.items() if slot.startswith("control:"))
        typed = re.findall(r'type="text"[^>]* value="(.*?)"', "".join(boxes))
        return set(FIGURE.findall(" ".join([self.page.text(*slots), *typed])))

    def curve(self, plot, name):
        return np.asarray(next(m for m in self.page.plot(plot).marks if m.name.startswith(name)).y)

    def spread(self):
        return self.curve("fit", "fits to 20").std(axis=0).max()

    def choices(self):
        return np.array(self.scene.tables[0].columns["order M"])

    def bars(self, name):
        return self.page.plot(name).marks[-1].top

    def filled_cells(self):
        return sum(
            len(p.u) for p in self.scene.plots[0].placed if type(p.shape).__name__ == "Boxes"
        )

    def bottom(self):
        mark = next(m for m in self.page.plot("bowl").marks if m.name == "bottom")
        return np.hypot(mark.x, mark.y)

    def gap(self):
        return self.test_rms - self.train_rms

    def swing(self, name):
        return np.ptp(self.curve("fit", name)[27:134])


def same(a, b):
    return a == pytest.approx(b, abs=1e-9)


# Each step's claims in words, of the screen `a` that its question is asked over and the screen `b`
# that its answer is given over. No other screen is to hand.
CLAIMS = {
    "orders": [
        lambda a, b: b.train_rms < 1e-9 < a.train_rms and b.test_rms > 3 * a.test_rms,
        lambda a, b: 1e5 < max(map(abs, a.w)) < 1e6 and b.spread() > 1,
        lambda a, b: len(a.w) == 2 and b.spread() < 0.25,
        lambda a, b: 0.1 < b.test_rms < 0.125,
    ],
    "rms-vs-order": [
        lambda a, b: (
            a.gap() < 0.06
            and b.test_rms > b.curve("errors", "test")[1]
            and b.train_rms < b.curve("errors", "training")[1] / 2
        ),
        lambda a, b: a.train_rms < 0.3 and b.test_rms < 1e-4,
        lambda a, b: a.gap() > 1 and b.gap() < 0.02 and abs(b.test_rms - 0.3) < 0.02,
    ],
    "more-data": [
        lambda a, b: a.train_rms < 1e-9 and b.train_rms > 0.1 and b.test_rms < a.test_rms / 2,
        lambda a, b: b.train_rms > a.train_rms and b.test_rms < a.test_rms,
        lambda a, b: abs(a.test_rms - 0.3) < 0.02 and abs(b.test_rms - 0.3) < 0.01,
        lambda a, b: a.gap() > 1 and b.test_rms < 0.33,
    ],
    "regularisation": [
        lambda a, b: 550 < b.w_norm / a.w_norm < 650,
        lambda a, b: b.swing("fit") < a.swing("fit") / 2 and b.test_rms > a.test_rms,
        lambda a, b: len(b.w) == 16 and b.test_rms < 0.39,
        lambda a, b: b.test_rms < 0.37 < a.test_rms,
    ],
    "rms-vs-lambda": [
        lambda a, b: (np.diff(a.curve("errors", "training")) > 0).all() and b.train_rms < 1e-4,
        lambda a, b: same(b.validation_rms, b.curve("errors", "validation").min()),
        lambda a, b: a.curve("errors", "test")[0] > 1 and b.test_rms < 0.32,
    ],
    "bayesian": [
        lambda a, b: a.predictive_sd**2 / 2 < 1 / 11.1 < b.predictive_sd**2 / 100,
        lambda a, b: "no width" in b.scene.remarks[0],
        lambda a, b: 11.1**-0.5 < b.predictive_sd < a.predictive_sd,
        lambda a, b: b.log_evidence < a.log_evidence and b.swing("mean") < a.swing("mean") / 2,
        lambda a, b: a.state.params.alpha < 1e-4 and b.log_evidence > -16,
    ],
    "model-selection": [
        lambda a, b: a.choices().max() <= 4 and b.choices()[1] == 8,
        lambda a, b: a.choices()[0] == 4 and b.aic is b.bic is None and b.log_evidence < 0,
        lambda a, b: (b.choices() > a.choices()).all() and b.choices().min() >= 5,
        lambda a, b: a.state.params.N == 15 and b.cv_rms < 0.35,
    ],
    "bayes-rule": [
        lambda a, b: b.p_red_given_orange < 0.5 < a.p_red_given_orange,
        lambda a, b: (
            same([b.p_red_given_apple, b.p_red_given_orange], [0.4, 0.4])
            and a.state.values["prior_red"] == 0.4
        ),
        lambda a, b: a.p_red_given_orange < 1 == b.p_red_given_orange > b.p_red_given_apple > 0,
        lambda a, b: (
            same([b.p_apple, b.p_green_given_orange], [0.34, 0.5])
            and same(a.p_green_given_orange, 0.3 / (0.4 + 0.5 + 0.3))
        ),
        lambda a, b: same(b.p_red_given_orange, 0.5) and same(b.state.params.prior_red, 0.75 / 3),
    ],
    "joint": [
        lambda a, b: (
            b.bars("conditional").argmax() > a.bars("conditional").argmax()
            and same(a.bars("marginal"), b.bars("marginal"))
        ),
        lambda a, b: b.p_x_given_y > b.p_joint,
        lambda a, b: (
            not same(a.bars("conditional"), a.bars("marginal"))
            and same(b.bars("conditional"), b.bars("marginal"))
        ),
    ],
    "density": [
        lambda a, b: b.curve("density", "density").max() > 1,
        lambda a, b: a.image_of_mode == 1 and same(b.mode_y, 1 / np.e),
        lambda a, b: b.mode_y < a.mode_y,
        lambda a, b: a.image_of_mode == 1 and same(b.mode_y, np.exp(-0.09)),
    ],
    "likelihood": [
        lambda a, b: (
            a.state.values["sigma"] > a.sigma_ml
            and (b.state.values["mu"], b.state.values["sigma"])
            == (round(b.mu_ml, 3), round(b.sigma_ml, 3))
        ),
        lambda a, b: abs(b.curve("bias", "mean")[-1] - 0.5) < 0.05,
        lambda a, b: abs(b.curve("bias", "mean")[-1] - 1) < 0.05,
    ],
    "cells": [
        lambda a, b: a.filled_cells() >= 14 and b.filled_cells() < b.cells / 2,
        lambda a, b: a.state.values["divisions"] == 4 and b.cells == 4**10,
        lambda a, b: b.coefficients < b.cells / 1e6,
    ],
    "dimensions": [
        lambda a, b: a.state.values["D"] == 100 and b.shell_fraction < 0.05,
        lambda a, b: b.radial_mode > 30,
        lambda a, b: a.shell_fraction > 0.999 and abs(b.shell_fraction - (1 - 1 / np.e)) < 0.01,
        lambda a, b: abs(0.05 * b.state.params.D - 0.7) < 0.05 > abs(b.shell_fraction - 0.5),
    ],
    "by-hand": [
        lambda a, b: a.error > 2 * b.error and same(b.error, b.least_error),
        lambda a, b: (
            same(b.state.params.w0, a.state.params.w0 + 1)
            and b.state.params.w1 < a.state.params.w1 < 0
            and all(
                Page(b.state.link).do(["nudge", "bowl", "w", 0, up]).readouts["error"] > b.error
                for up in (-1, 1)
            )
        ),
        lambda a, b: (
            b.bottom() < a.bottom() / 2
            and same(b.error, b.least_error)
            and b.penalised_error > b.least_penalised_error
        ),
    ],
    "covariance": [
        lambda a, b: a.correlation > 0.8 and b.correlation == 0,
        lambda a, b: abs(a.correlation) > 0.1 and abs(a.correlation - b.correlation) > 0.2,
        lambda a, b: b.covariance < 0 < a.covariance and b.variance_of_sum < a.variance_of_sum / 4,
        lambda a, b: abs(b.covariance) < 0.15 < a.covariance,
    ],
    "posterior": [
        lambda a, b: (
            a.posterior_mean < a.mu_ml == 1
            and b.posterior_mean == 0.5
            and b.curve("beliefs", "posterior").max() > b.curve("beliefs", "prior").max()
        ),
        lambda a, b: 0.5 < b.posterior_mean < 0.55 and a.posterior_mean > 0.7,
        lambda a, b: abs(b.posterior_mean - b.mu_ml) < 0.025,
        lambda a, b: b.bootstrap_sd == 0 < a.bootstrap_sd < b.posterior_sd,
        lambda a, b: b.posterior_sd < 0.05,
    ],
    "screening": [
        lambda a, b: a.posterior_xray < 0.01 and same(b.posterior_xray, 99 / (99 + 999)),
        lambda a, b: (
            same(a.posterior_both, a.posterior_xray)
            and b.posterior_blood < 1 / 50
            and b.posterior_both > 5 * (b.posterior_xray + b.posterior_blood)
        ),
        lambda a, b: a.posterior_xray < 0.01 and same(b.posterior_xray, b.state.params.xray),
        lambda a, b: same(b.posterior_xray, 0.5) and b.state.params.xray == 0.9,
    ],
    "max-entropy": [
        lambda a, b: all(
            s.gaussian_entropy > s.laplace_entropy > s.uniform_entropy for s in (a, b)
        ),
        lambda a, b: b.gaussian_entropy < 0 < a.gaussian_entropy,
        lambda a, b: same(
            [b.gaussian_entropy, b.laplace_entropy, b.uniform_entropy],
            [a.gaussian_entropy + 1, a.laplace_entropy + 1, a.uniform_entropy + 1],
        ),
        lambda a, b: abs(b.gaussian_entropy) < 0.01 and abs(b.state.params.sigma - 12**-0.5) < 0.05,
    ],
    "two-classes": [
        lambda a, b: a.boundaries == [0] and b.boundaries[0] > 0,
        lambda a, b: a.boundaries == b.boundaries and b.excess_loss > 0,
        lambda a, b: (len(a.boundaries), len(b.boundaries)) == (1, 2),
        lambda a, b: (
            (np.diff(b.curve("posteriors", "p(class 1")) <= 0).all()
            and b.boundaries == pytest.approx(a.boundaries, abs=0.2)
        ),
        lambda a, b: b.error_rate < 0.05,
    ],
    "loss-matrix": [
        lambda a, b: a.state.params.outcomes[:, 0].sum() > 0.99 and abs(b.boundaries[0]) < 0.01,
        lambda a, b: b.error_rate < a.error_rate and b.state.params.outcomes[0, 1] > 0.99 * 0.001,
        lambda a, b: b.boundaries == a.boundaries and a.boundaries[0] > 3,
        lambda a, b: a.boundaries == [0] and abs(b.boundaries[0] - 1) < 0.01,
    ],
    "reject": [
        lambda a, b: (
            b.reject_rate > a.reject_rate and b.accepted_error_rate < a.accepted_error_rate
        ),
        lambda a, b: b.reject_rate == 0,
        lambda a, b: same(
            b.reject_rate, Page("decision_theory?preset=3&theta=0.8").readouts["reject_rate"]
        ),
        lambda a, b: a.reject_rate == 0 and b.accepted_error_rate < 0.02,
    ],
    "entropy": [
        lambda a, b: same(b.entropy, b.max_entropy),
        lambda a, b: b.entropy == 0,
        lambda a, b: (
            same(a.entropy, 3)
            and same(b.entropy, 1 / 2 + 2 / 4 + 3 / 8 + 4 / 16 + 4 * 6 / 64)
            and "1/2, 1/4, 1/8, 1/16 and four of 1/64" in a.card.question
        ),
        lambda a, b: same([a.entropy, b.entropy], [2, 1]),
    ],
    "kl": [
        lambda a, b: b.kl_pq > a.kl_pq and b.kl_qp < a.kl_qp and b.kl_pq > b.kl_qp,
        lambda a, b: a.kl_pq != a.kl_qp and b.kl_pq == b.kl_qp == 2**2 / 2,
        lambda a, b: b.kl_pq == b.kl_qp == 0,
        lambda a, b: (
            b.kl_sample < 0 < b.kl_pq
            and Page(a.state.picture.link).do(["press", "fit"]).state.picture == b.state.picture
        ),
    ],
    "regression-loss": [
        lambda a, b: same(a.minimiser, a.mean) and same(b.minimiser, b.median),
        lambda a, b: a.minimiser > b.minimiser > b.mode + 0.3,
        lambda a, b: b.minimiser > 2 * b.mean,
        lambda a, b: same(a.minimiser, a.mean) and abs(b.minimiser - 3) < 0.15,
    ],
    "mutual-information": [
        lambda a, b: b.mutual_information == 0 and same(b.joint_entropy, b.entropy_x + b.entropy_y),
        lambda a, b: b.entropy_x_given_y == 0,
        lambda a, b: b.mutual_information < 0.9 * a.mutual_information,
        lambda a, b: a.mutual_information == 0 and 0.25 < b.mutual_information < 0.3,
    ],
}


def screens(demo, number):
    return Screen(demo, 2 * number - 2), Screen(demo, 2 * number - 1)


def test_no_step_lacks_a_claim_here():
    counts = {demo.preset.slug: len(demo.steps) for demo in catalogue.demos()}
    assert counts == {slug: len(claims) for slug, claims in CLAIMS.items()}


@EVERY_STEP
def test_the_claim_holds_of_the_change_from_the_screen_before(demo, number):
    before, after = screens(demo, number)
    assert before.state.picture != after.state.picture
    assert (before.card.revealed, after.card.revealed) == (False, True)
    assert CLAIMS[demo.preset.slug][number - 1](before, after)


@EVERY_STEP
def test_each_figure_is_on_the_screen_that_its_words_are_on(demo, number):
    before, after = screens(demo, number)
    words = demo.steps[number - 1].words
    recalled = [m["name"] for m in PLACEHOLDER.finditer(words.answer) if m["before"]]
    texts = before.state.values | {r.name: r.text for r in before.scene.readouts}
    earlier = " ".join(str(texts[name]) for name in recalled)
    assert set(FIGURE.findall(before.card.claim)) <= before.figures()
    assert set(FIGURE.findall(after.card.claim)) <= after.figures() | set(FIGURE.findall(earlier))
