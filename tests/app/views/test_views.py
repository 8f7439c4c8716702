import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.kit.scene.styles import STYLES
from app.questions.screens import StepScreens
from app.render import frame
from app.state import catalogue, links, scenes
from tests.app.strategies import queries
from tests.harness.page import Page

EVERY = pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)


def scene(link):
    return scenes.scene_of(links.read_strictly(link))


@EVERY
@settings(max_examples=50)
@given(st.data())
def test_any_link_gives_a_picture_without_nan(demo, data):
    state = links.read_strictly(f"{demo.app}?{data.draw(queries(demo))}")
    drawn = scenes.scene_of(state)
    parts = frame.render(StepScreens().screen(state))
    assert not re.search(r"\b(nan|inf|infinity)\b", " ".join(parts.values()), re.IGNORECASE)
    assert any(plot.placed for plot in drawn.plots)


@EVERY
def test_every_handle_and_button_changes_the_link(demo):
    link = f"{demo.app}?preset={demo.key}"
    drawn = scene(link)
    moves = [["nudge", p.name, h.id, 1, 1] for p in drawn.plots for h in p.handles]
    moves += [["press", b.id] for b in drawn.buttons if b.id not in ("narrow", "exercise")]
    moves += [["press", t.plot.name] for t in drawn.thumbnails if t.values and not t.chosen]
    assert len({str(move) for move in moves}) == len(moves) > 0
    assert [move for move in moves if Page(link).do(move).frame["link"] == link] == []


def test_a_curve_that_leaves_the_plot_is_marked():
    def arrowheads(link):
        return {p.shape.style for p in scene(link).plots[0].placed} & {"above", "below"}

    assert arrowheads("curve_fitting?M=3") == set()
    assert arrowheads("curve_fitting?M=9") == {"above", "below"}
    assert arrowheads("curve_fitting?preset=7&points=0.5,1") == set()  # undefined is not far


def test_a_fit_that_is_not_unique_says_so():
    assert "least ‖w‖" in scene("curve_fitting?M=10").remarks[0]
    assert not scene("curve_fitting?M=9").remarks


def test_a_boundary_off_the_plot_is_pointed_to():
    labels = scene("decision_theory?sigma2=1.000001").plots[0].labels
    assert "← boundary at −2,000,001" in [label.text for label in labels]


def test_a_pin_keeps_the_curve_and_the_readouts():
    pinned = scene("curve_fitting?M=9&pin=preset%3D1")
    (kept,) = (mark for mark in pinned.plots[0].marks if mark.name == "pinned fit, M = 3")
    (original,) = (mark for mark in scene("curve_fitting").plots[0].marks if mark.style == "first")
    assert kept.y.tolist() == original.y.tolist()
    assert (pinned.readouts[1].text, pinned.readouts[1].pinned) == ("1.187", "0.356")
    assert pinned.remarks == ["Pinned: M = 3."]


def test_pinned_curves_differ_in_name_colour_and_dashes():
    legend = scene("curve_fitting?preset=5&N=20&pin=preset%3D5").plots[0].legend
    pinned = {m.name: STYLES[m.style] for m in legend if m.name.startswith("pinned")}
    assert list(pinned) == ["pinned training", "pinned test", "pinned validation"]
    assert len({s.colour for s in pinned.values()}) == len({s.dash for s in pinned.values()}) == 3


@pytest.mark.parametrize(
    ("link", "move", "caption"),
    [
        ("curve_fitting", ["remove", "fit", "point-1"], "no edited points"),
        ("curve_fitting?points=0,1,1,0", ["remove", "fit", "point-1"], "earlier edited points"),
        ("curve_fitting?preset=4", ["set", "ln_lambda", "", "0"], "ln λ = −18"),
        ("curve_fitting?data=bishop", ["set", "data", "", "sine"], "training set: The book’s"),
        ("decision_theory?preset=2", ["set", "loss", "1", "5"], "loss: 0, 1000, 1, 0"),
        ("decision_theory?preset=5", ["set", "mu_q", "", "0"], "mean of q = 1"),
    ],
)
def test_a_pin_is_described_in_the_pages_words(link, move, caption):
    assert f"Pinned: {caption}." in Page(link).command("pin").do(move).text("remarks")


@pytest.mark.parametrize(
    ("query", "size", "training_set"),
    [("N=50&points=0,1,0.5,0,1,1", "3", "Edited"), ("N=50&data=bishop", "10", "The book’s")],
)
def test_the_data_controls_describe_the_points_on_the_screen(query, size, training_set):
    page = Page(f"curve_fitting?{query}")
    assert [page.shown(name) for name in ("N", "data", "seed")] == [size, training_set, "—"]
    assert "test set’s noise" in page.text("control:noise")


def test_under_least_squares_the_heading_has_its_numbers():
    page, plain = Page("curve_fitting?preset=6&band=ml"), Page("curve_fitting?M=9")
    assert page.readouts["ml_test_rms"] == plain.readouts["test_rms"]
    assert page.readouts["ml_mean"] == pytest.approx(np.polyval(plain.readouts["w"][::-1], 0.5))
    assert "Test RMS 1.187" in page.text("readouts")
    assert "0.374" not in page.text("readouts")
    assert "Bayesian fit: Test RMS 0.374" in page.text("aside")


def test_the_link_under_the_title_says_where_it_goes():
    assert Page("curve_fitting?preset=6").text("heading").endswith("§1.2.6 · The book’s page")


def test_choosing_a_run_shows_its_held_out_points_and_the_fit_without_them():
    page = Page("curve_fitting?preset=7&folds=5").do(["point", "folds", 0.5, 0.7])
    marks, data = {mark.name: mark for mark in page.plot("fit").marks}, page.state.params.train
    held = np.arange(30) % 5 == 1
    assert page.state.values["run"] == 2
    assert marks["held out"].x.tolist() == data.x[held].tolist()
    cubic = np.polynomial.Polynomial.fit(data.x[~held], data.t[~held], 3)
    assert marks["fit of run 2"].y == pytest.approx(cubic(marks["fit of run 2"].x))
    assert page.do(["point", "folds", 0.5, 0.7]).state.values["run"] == 0


def test_as_points_arrive_the_earlier_ones_stay_and_the_band_tightens():
    pages = [Page(f"curve_fitting?preset=6&arrived={k / 10}") for k in range(11)]
    points = [set(page.state.params.train.x) for page in pages]
    assert [len(each) for each in points] == list(range(11))
    assert all(before < after for before, after in pairwise(points))
    assert (np.diff([page.readouts["predictive_sd"] for page in pages]) < 0).all()


def test_drawn_fruit_meet_bayes_theorem():
    found = Page("curve_fitting?preset=bayes-rule&draws=2000").readouts
    assert found["red_among_oranges"] == pytest.approx(2 / 3, abs=3 * np.sqrt(2 / 9 / 900))
    assert found["red_among_oranges"] != found["p_red_given_orange"]
