"""Steps that take answers: nothing gives one away, and every answer can be sent and pooled."""

import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.questions import steps
from app.questions.question import Question
from app.questions.screens import StepScreens
from app.state import catalogue, links, scenes
from tests.harness.page import Page
from tests.presets.test_steps import EVERY_STEP, STEPS


def asking(demo, number):
    state = steps.asked(Page(f"{demo.app}?preset={demo.key}&ask=on").state, number)
    return Page(state.link), Question.of(state, scenes.draw)


def answer(page, question):
    """Make an answer as a student would."""
    how = question.asking
    if how.kind == "sketch":
        return page.do(["set", "guess", "", ",".join(["0.5"] * len(question.knots))])
    if how.kind != "case":
        return page.do(["set", "guess", "", "2"])
    name, state = how.vary[0], page.state
    best = steps.answered(state, state.values["step"]).values[name]
    fresh = name == "seed" or best == state.values[name]
    return page.do(["set", name, "", "1" if fresh else state.demo.settings[name].write(best)])


def test_every_step_takes_an_answer_and_each_kind_is_used():
    kinds = Counter(demo.steps[n - 1].words.asking.kind for demo, n in STEPS)
    assert min(kinds[kind] for kind in ("choice", "number", "sketch", "case")) >= 4


@EVERY_STEP
def test_the_truth_is_held_back_and_then_stands_beside_the_answer(demo, number):
    page, question = asking(demo, number)
    question.check_target()
    how, asked = question.asking, StepScreens().screen(page.state).scene
    assert [*asked.thumbnails, *asked.tables, *page.frame["text"]] == []
    if how.kind == "number":
        assert question.true_readout not in asked.readouts
        spoken = ("guide", "legend:", "description:", "overlay:", "numbers:", "remarks")
        words = " ".join(text for slot, text in page.frame.items() if slot.startswith(spoken))
        words = re.sub(r'style="[^"]*"', "", words)
        truth = question.true_readout.text
        assert len(truth) < 4 or float(question.true_number) in (0, 1) or truth not in words
    if how.kind == "sketch":
        truth = question.true_curve.mark
        for mark in (
            mark for plot in asked.plots for mark in plot.marks if mark.name == truth.name
        ):
            assert not np.array_equal(mark.vertices()[1], truth.vertices()[1])
    assert "first" in Page(page.state.link).command("send").text("notices")
    answer(page, question).command("send")
    assert page.frame["notices"] == ""
    assert page.frame["done"] == question.id
    assert 'class="verdict"' in page.frame["guide"]


@EVERY_STEP
def test_two_rounds_are_drawn_with_their_counts(demo, number):
    page, question = asking(demo, number)
    text = answer(page, question).frame["draft"]
    shown = question.state.updated({"lead": True, "poll": "both"})
    for state in (shown, steps.forward(shown)):
        scene = (
            StepScreens(
                pool=(Question.of(state, scenes.draw).id, ((text, text, "nonsense"), (text,)))
            )
            .screen(state)
            .scene
        )
        names = {mark.name for plot in scene.plots for mark in plot.marks}
        assert {"first round (2)", "second round (1)"} <= names


@given(st.sampled_from(STEPS), st.text(alphabet="0123456789.,-e%=&seedinfa ", max_size=30))
def test_no_guess_breaks_the_page(step, guess):
    page, _ = asking(*step)
    assert "Sorry" not in page.do(["set", "guess", "", guess]).command("send").text("notices")


@pytest.mark.parametrize(
    ("link", "typed", "meant"),
    [
        ("curve_fitting?preset=bayes-rule", "25%", 0.25),
        ("curve_fitting?preset=bayes-rule", "0,25", 0.25),
        ("decision_theory?preset=3", "25 %", 0.25),
        ("decision_theory?preset=3", "25", 0.25),
    ],
)
def test_a_percent_sign_means_hundredths_whatever_the_readout_is_in(link, typed, meant):
    question = Question.of(links.read_strictly(f"{link}&ask=on"), scenes.draw)
    assert question.number(typed) == meant


def test_the_class_makes_the_spread_that_numpy_does():
    _, question = asking(catalogue.current_catalogue().find("curve_fitting", "1"), 3)
    curve = question.own_curve("seed=11")
    page = Page("curve_fitting?preset=1&M=1&seed=11")
    points = next(mark for mark in page.plot("fit").marks if mark.name.startswith("training"))
    expected = np.polyval(np.polyfit(points.x, points.y, 1), curve.x)
    np.testing.assert_allclose(curve.y, expected, atol=1e-9)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('sketch = "tset"', "no curve is named “tset”; its curves are: .*test"),
        ('guess = "test_rms"\nmarker = "eror.y"', "one of the plots errors, fit"),
        ('guess = "rms"', "expected one of the readouts"),
        ('choices = ["a", "b"]\ncorrect = 3', "a number from 1 to 2"),
        ('choices = ["a", "b"]\nguess = "test_rms"', "already takes an answer"),
    ],
)
def test_a_course_is_told_what_its_step_cannot_ask(cli, tmp_path, keys, message):
    file = tmp_path / "course.toml"
    file.write_text(
        '[[preset]]\nslug = "c"\nview = "rms-vs-order"\ntitle = "C"\n'
        f'[[preset.steps]]\nquestion = "?"\nvalues = {{ M = 9 }}\n{keys}'
    )
    code, _, error = cli("values", "curve_fitting", "--presets", file)
    assert code != 0
    assert re.search(rf"steps\[1\].*{message}", error)


def test_a_control_that_holds_the_answer_goes_until_one_is_sent():
    page = Page("curve_fitting?preset=joint&ask=on")
    assert not {"control:counts", "points:joint"} & page.frame.keys()
    page.do(["set", "guess", "", "1"]).command("send")
    assert {"control:counts", "points:joint"} <= page.frame.keys()
