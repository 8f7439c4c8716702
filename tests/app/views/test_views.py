import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.render import frame
from app.state import catalogue, changes, links, scenes
from tests.app.strategies import queries

EVERY = pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)


def scene(link):
    return scenes.scene_of(links.read_strictly(link))


@EVERY
@settings(max_examples=50)
@given(st.data())
def test_any_link_gives_a_picture_without_nan(demo, data):
    state = links.read_strictly(f"{demo.app}?{data.draw(queries(demo))}")
    drawn = scenes.scene_of(state)
    parts = frame.render(state, drawn)
    assert not re.search(r"\b(nan|inf|infinity)\b", " ".join(parts.values()), re.IGNORECASE)
    assert any(plot.placed for plot in drawn.plots)


@EVERY
def test_every_handle_and_button_changes_the_link(demo):
    state = links.read_strictly(f"{demo.app}?preset={demo.key}")
    drawn = scenes.draw(state)
    moves = [["nudge", f"{p.name}/{h.label}", "1", "1"] for p in drawn.plots for h in p.handles]
    moves += [
        ["press", b.label] for b in drawn.buttons if b.label not in ("Narrow", "Exercise 1.39")
    ]
    moves += [["press", t.plot.name] for t in drawn.thumbnails if t.values and not t.chosen]
    assert moves
    assert [move for move in moves if changes.apply(state, move, scenes.draw) == state] == []


@pytest.mark.parametrize("preset", range(1, 8))
@pytest.mark.parametrize("change", ["M=15", "noise=1", "seed=3"])
def test_axes_hold_still(preset, change):
    before, after = (scene(f"curve_fitting?preset={preset}&{c}").plots for c in ("", change))
    assert [(plot.x, plot.y) for plot in before] == [(plot.x, plot.y) for plot in after]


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
    (kept,) = (mark for mark in pinned.plots[0].marks if mark.style == "pinned")
    (original,) = (mark for mark in scene("curve_fitting").plots[0].marks if mark.style == "first")
    assert kept.y.tolist() == original.y.tolist()
    assert (pinned.readouts[1].text, pinned.readouts[1].pinned) == ("1.187", "0.356")
    assert pinned.remarks == ["Pinned: M = 3."]
