"""What the Try this steps say must be what the screen shows."""

import re

import numpy as np
import pytest

from app.render import frame
from app.state import catalogue, links, scenes, steps

FIGURE = re.compile(r"\d[\d,]*\.\d+%?|\d{1,3}(?:,\d{3})+")
STEPS = [(demo, n) for demo in catalogue.demos() for n in range(1, len(demo.steps) + 1)]


class Screen:
    """A preset with one step revealed; its readouts are attributes."""

    def __init__(self, demo, step):
        self.state = steps.show_me(links.read_strictly(f"{demo.app}?preset={demo.key}"), step)
        self.scene = scenes.draw(self.state)
        self.__dict__ |= {readout.name: readout.value for readout in self.scene.readouts}

    def text(self):
        parts = frame.render(self.state, self.scene)
        return " ".join(
            v for k, v in parts.items() if k.startswith(("read", "tab", "thumb", "num", "control:"))
        )

    def curve(self, plot, name):
        marks = next(p for p in self.scene.plots if p.name == plot).marks
        return np.asarray(next(m for m in marks if getattr(m, "name", "").startswith(name)).y)

    def spread(self):
        return self.curve("fit", "fits to 20").std(axis=0).max()

    def choices(self):
        return self.scene.tables[0].columns["order M"]

    def bars(self, name):
        return next(p for p in self.scene.plots if p.name == name).marks[-1].top


def same(a, b):
    return a == pytest.approx(b, abs=1e-9)


# For each step in turn, its claim in words that carry no figure; s[0] is the preset itself.
CLAIMS = {
    "orders": lambda s: [
        s[1].test_rms > 3 * s[0].test_rms,
        s[2].spread() > 5 * s[3].spread(),
        s[3].spread() < 0.25,
    ],
    "rms-vs-order": lambda s: [
        s[1].test_rms > s[1].curve("errors", "test")[1]
        and s[1].train_rms < 0.3 < s[1].curve("errors", "training")[1],
        s[2].test_rms < 1e-4,
        s[3].test_rms - s[3].train_rms < 0.02,
    ],
    "more-data": lambda s: [
        s[1].train_rms > 0.1,
        s[2].train_rms > s[1].train_rms and s[2].test_rms < s[1].test_rms,
        abs(s[3].test_rms - 0.3) < 0.01,
    ],
    "regularisation": lambda s: [
        550 < s[1].w_norm / s[0].w_norm < 650,
        np.ptp(s[2].curve("fit", "fit")) < np.ptp(s[0].curve("fit", "fit")) / 2,
        abs(s[3].test_rms - 0.356) < 0.03,
    ],
    "rms-vs-lambda": lambda s: [
        (np.diff(s[1].curve("errors", "training")) > 0).all(),
        same(s[2].validation_rms, s[2].curve("errors", "validation").min()),
        s[3].test_rms < 0.32,
    ],
    "bayesian": lambda s: [
        s[0].predictive_sd ** 2 / 2 < 1 / 11.1 and s[1].predictive_sd ** 2 / 100 > 1 / 11.1,
        "no width" in s[2].scene.remarks[0],
        11.1**-0.5 < s[3].predictive_sd < s[0].predictive_sd,
        s[4].log_evidence < s[0].log_evidence and np.ptp(s[4].curve("fit", "mean")[27:134]) < 1,
    ],
    "model-selection": lambda s: [
        max(s[0].choices()) <= 4 and s[1].choices()[:2] == [4, 8],
        s[2].aic is s[2].bic is None and s[2].log_evidence < 0,
        min(s[3].choices()) >= 5,
    ],
    "bayes-rule": lambda s: [
        s[1].p_red_given_orange < 0.5,
        same(s[2].p_red_given_apple, s[2].p_red_given_orange),
        0 < s[3].p_red_given_apple < 1,
    ],
    "joint": lambda s: [
        s[1].bars("conditional").argmax() > s[0].bars("conditional").argmax(),
        s[2].p_x_given_y > s[2].p_joint,
        same(s[3].bars("conditional"), s[3].bars("marginal")),
    ],
    "density": lambda s: [
        s[1].curve("density", "density").max() > 1,
        s[2].mode_y < s[2].image_of_mode,
        s[3].mode_y < s[2].mode_y,
    ],
    "likelihood": lambda s: [
        (s[1].state.values["mu"], s[1].state.values["sigma"])
        == (round(s[1].mu_ml, 3), round(s[1].sigma_ml, 3)),
        abs(s[2].curve("bias", "mean")[-1] - 0.5) < 0.05,
        abs(s[3].curve("bias", "mean")[-1] - 1) < 0.05,
    ],
    "cells": lambda s: [
        filled_cells(s[0]) >= 14 and filled_cells(s[1]) < 72,
        s[2].coefficients == 286,
        s[3].coefficients < s[3].cells,
    ],
    "dimensions": lambda s: [
        s[1].shell_fraction < 0.05,
        s[2].shell_fraction > 0.999,
        abs(s[3].shell_fraction - s[0].shell_fraction) < 0.01,
    ],
    "two-classes": lambda s: [
        s[1].boundaries[0] > 0,
        s[2].excess_loss > 0,
        len(s[3].boundaries) == 2,
        (np.diff(s[4].curve("posteriors", "p(class 1")) <= 0).all()
        and abs(s[4].boundaries[0]) < 0.2,
    ],
    "loss-matrix": lambda s: [
        abs(s[1].boundaries[0]) < 0.01 and s[0].state.params.rule.confusion[:, 0].sum() > 0.99,
        s[2].state.params.rule.confusion[0, 1] > 0.99 * 0.001,
        s[3].boundaries == s[0].boundaries,
    ],
    "reject": lambda s: [
        s[1].reject_rate > s[0].reject_rate,
        s[2].reject_rate == 0,
        same(s[3].reject_rate, s[0].reject_rate),
    ],
    "entropy": lambda s: [
        same(s[1].entropy, s[1].max_entropy),
        s[2].entropy == 0,
        same(s[3].max_entropy, 3),
    ],
    "kl": lambda s: [
        s[1].kl_pq - s[0].kl_pq > s[1].kl_qp - s[0].kl_qp,
        s[2].kl_pq == s[2].kl_qp,
        s[3].kl_pq == s[3].kl_qp == 0,
    ],
    "regression-loss": lambda s: [
        same(s[1].minimiser, s[1].median),
        s[2].minimiser > s[2].mode + 0.3,
        s[3].minimiser > 2 * s[3].mean,
    ],
    "mutual-information": lambda s: [
        s[1].mutual_information == 0 and same(s[1].joint_entropy, s[1].entropy_x + s[1].entropy_y),
        s[2].entropy_x_given_y == 0,
        s[3].mutual_information < 0.9,
    ],
}


def filled_cells(screen):
    return sum(len(p.u) for p in screen.scene.plots[0].placed if type(p.shape).__name__ == "Boxes")


@pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
def test_each_claim_holds(demo):
    assert 3 <= len(demo.steps) <= 5
    screens = [Screen(demo, step) for step in range(len(demo.steps) + 1)]
    assert CLAIMS[demo.preset.slug](screens) == [True] * len(demo.steps)


@pytest.mark.parametrize(("demo", "number"), STEPS, ids=[f"{d.preset.slug}-{n}" for d, n in STEPS])
def test_each_figure_in_a_step_is_on_the_screen(demo, number):
    step, before, after = (
        demo.preset.steps[number - 1],
        Screen(demo, number - 1),
        Screen(demo, number),
    )
    assert before.state.picture != after.state.picture
    both = before.text() + after.text() + step.question
    if demo.preset.slug == "reject":
        both += Screen(demo, 0).text()  # its last answer looks back to the start
    assert set(FIGURE.findall(step.notice)) <= set(FIGURE.findall(before.text()))
    assert set(FIGURE.findall(step.answer)) <= set(FIGURE.findall(both))


def test_a_clicker_alternates_question_and_reveal_and_goes_back_the_same_way():
    path = [links.read_strictly("curve_fitting?preset=4")]
    for _ in range(5):
        path.append(steps.forward(path[-1]))
    assert [(s.values["step"], steps.revealed(s)) for s in path] == [
        (n, r) for n in (1, 2, 3) for r in (False, True)
    ]
    assert [steps.back(state) for state in path[1:]] == path[:-1]
    assert steps.forward(path[-1]).query == "preset=5"
