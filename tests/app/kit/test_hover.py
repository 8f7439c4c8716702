import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from app.kit.scene.formatting import number
from app.kit.scene.hover import read_at
from app.state import catalogue
from tests.harness.page import Page


@given(st.floats(0.03, 0.97))
def test_the_values_are_those_of_the_curves_at_the_x_that_is_named(u):
    page = Page("curve_fitting?M=9")
    x, values = read_at(page.plot("fit"), u)
    assert x == pytest.approx(page.plot("fit").x.value(u), abs=0.006)
    assert dict(values)["fit, M = 9"] == number(np.polyval(page.readouts["w"][::-1], x))
    assert dict(values)["sin 2πx"] == number(np.sin(2 * np.pi * x))


def test_errors_are_read_at_a_whole_order_and_bars_by_their_height():
    x, values = read_at(Page("curve_fitting?preset=2").plot("errors"), 9.8 / 16)
    assert (x, dict(values)["test"]) == (9, "1.187")
    _, values = read_at(Page("decision_theory?preset=4&p=1,3").plot("histogram"), 0.8)
    assert dict(values)["p"] == "0.750"
    x, values = read_at(Page("decision_theory?preset=5").plot("densities"), 0.55)
    assert dict(values)["q"] == number(stats.norm.pdf(x, 1, 2))


def test_a_bar_is_named_by_its_own_place_and_not_by_the_pointers():
    page = Page("decision_theory?preset=4")
    assert "<dd>27</dd>" in page.renderer.values_at(page.state, "histogram", 0.93)
    page = Page("decision_theory?preset=mutual-information")
    assert "<dd>1, 1</dd>" in page.renderer.values_at(page.state, "cells", 0.9)


@pytest.mark.parametrize("entry", catalogue.demos(), ids=lambda entry: entry.preset.slug)
@settings(max_examples=5)
@given(st.floats(0, 1))
def test_any_place_on_any_plot_can_be_read_but_not_while_numbers_are_hidden(entry, u):
    page = Page(f"{entry.app}?preset={entry.key}")
    hidden = page.state.updated({"readouts": False})
    for plot in page.scene.plots:
        assert "nan" not in page.renderer.values_at(page.state, plot.name, u)
        assert page.renderer.values_at(hidden, plot.name, u) == ""
