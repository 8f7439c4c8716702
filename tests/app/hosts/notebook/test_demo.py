"""A Demo from Python's side, without a browser."""

import base64
import re

import numpy as np
import pandas as pd
import panel as pn
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from app import Demo
from app.hosts.panel.component import Component
from app.state import catalogue

TEST = core.sine_data(n=100, seed=core.TEST_SEED)


@pytest.mark.parametrize("entry", catalogue.demos(), ids=lambda entry: entry.preset.slug)
def test_every_preset_opens_with_its_readouts_and_stock_widgets(values, entry):
    demo = Demo(entry.preset.slug)
    pn.Column(demo, pn.Param(demo)).get_root()
    assert demo.link == f"{entry.app}?preset={entry.key}"
    assert demo.readouts == values(demo.link)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 9), st.none() | st.integers(-20, 0)), max_size=4))
def test_the_readouts_and_the_link_follow_the_parameters(moves):
    demo = Demo("http://localhost:5006/curve_fitting?preset=4&present=on")
    for demo.M, demo.ln_lambda in moves:
        fit = core.least_squares(core.sine_data(), order=demo.M, ln_lambda=demo.ln_lambda)
        assert demo.readouts["test_rms"] == pytest.approx(fit.rms(TEST))
    again = Demo(demo.link)
    assert (again.M, again.ln_lambda, again.readouts) == (demo.M, demo.ln_lambda, demo.readouts)
    assert Demo("regularisation").link == "curve_fitting?preset=4"


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("M", 16, "M takes a whole number from 0 to 15, not 16"),
        ("M", "six", "from 0 to 15"),
        ("noise", float("nan"), "noise takes a number from"),
        ("link", "kl", "needs a Demo of its own"),
        ("link", "curve_fitting?preset=4&M=99", "from 0 to 15"),
        ("own", ([1, 2], [1]), "x has 2 values but t has 1"),
        ("own", ([1], [1]), "2 to 100,000 points"),
        ("own", ([1, 2], [1, 1e200]), "sizes from"),
        ("own", np.ones(3), r"a tuple \(x, t\), not ndarray"),
        ("points", [[0, 0.5, 1], [1, 0, 1]], r"rows of 2, not shape \(2, 3\)"),
        ("ln_lambda", False, "or None, not False"),
        ("m", 3, "no parameter “m”; this demo takes M, N"),
        ("readouts", {}, "cannot be modified"),
    ],
)
def test_a_bad_value_is_named_and_changes_nothing(name, value, message):
    demo = Demo("regularisation", M=5)
    before = demo.param.values()
    with pytest.raises((ValueError, TypeError, AttributeError), match=message):
        setattr(demo, name, value)
    assert demo.param.values() == before


def test_a_bad_name_lists_the_good_ones():
    with pytest.raises(ValueError, match=r"no demo “ridge”; there are .*regularisation"):
        Demo("ridge")
    with pytest.raises(TypeError, match="no parameter “own”; this demo takes unit"):
        Demo("kl", own=([1, 2], [3, 4]))


def test_widgets_watchers_and_bound_functions_work_both_ways():
    demo, seen = Demo("regularisation"), []
    slider = pn.widgets.IntSlider.from_param(demo.param.M)
    bound = pn.bind(lambda readouts: len(readouts["w"]), demo.param.readouts)
    demo.param.watch(lambda event: seen.append((event.new, len(demo.readouts["w"]))), "M")
    slider.value = 3
    demo.M = np.int64(5)
    assert (slider.value, bound(), seen) == (5, 6, [(3, 4), (5, 6)])
    demo.link = "regularisation?M=2"
    assert (slider.value, demo.link) == (2, "curve_fitting?preset=4&M=2")


def test_stock_widgets_survive_a_parameter_that_is_off():
    demo = Demo("regularisation")
    widgets = pn.Param(demo, parameters=["ln_lambda"], show_name=False)
    widgets.get_root()
    (box,) = widgets.layout
    demo.ln_lambda = None
    assert box.value is None
    assert "ln_lambda=off" in demo.link
    box.value = -3
    assert "ln_lambda=-3" in demo.link


def test_a_stock_widget_shows_a_small_number_on_a_log_scale_as_it_is():
    demo = Demo("screening")
    box = pn.Param(demo).widget("prior")
    assert (type(box), box.value) == (pn.widgets.LiteralInput, 0.001)
    box.value = 2e-4
    assert demo.prior == 2e-4


def test_pairs_come_as_rows_and_weights_as_a_column():
    rows = pd.DataFrame({"x": [1, 2, 3, 4], "y": [8, 6, 4, 2]})
    assert Demo("covariance", pairs=rows).readouts["correlation"] == pytest.approx(-1)
    assert Demo("entropy", p=pd.Series([1, 1])).readouts["entropy"] == pytest.approx(np.log(2))


@pytest.mark.parametrize("values", [{"N": 50}, {"data": "bishop"}, {"points": [0, 0, 1, 1]}])
def test_what_own_data_leave_idle_is_refused(values):
    demo = Demo("orders", own=([1, 2, 4], [2, 1, 5]))
    with pytest.raises(ValueError, match="set own = None first"):
        demo.param.update(values)
    demo.param.update(own=None, **values)
    assert demo.readouts == Demo("orders", **values).readouts


def test_a_table_takes_rows():
    assert Demo("loss-matrix", loss=[[0, 5], [1, 0]]).loss == (0, 5, 1, 0)


@pytest.mark.parametrize("n", [20, 5000])
def test_own_data_are_fitted_in_their_units_and_under_their_names(n):
    year = pd.Series(np.linspace(1950, 2020, n), name="year")
    level = 3 * year + core.normals(n, seed=1)
    demo = Demo("orders", M=1, own=(year, level.rename("level")))
    assert demo.readouts["w"] == pytest.approx(np.polyfit(year, level, 1)[::-1])
    assert "year" in [axes.get_xlabel() for axes in demo.figure().axes]
    assert ("own_points" in demo.link) == (n <= 200)
    demo.M = 2
    assert demo.own[1].tolist() == level.tolist()
    demo.own = None
    assert demo.readouts == Demo("orders", M=2).readouts


def test_arguments_override_the_starting_values_of_own_data():
    start = Demo("bayesian")
    demo = Demo("bayesian", alpha=start.alpha, own=core.sine_data(n=30, noise=0.1))
    assert (demo.alpha, demo.beta != start.beta) == (start.alpha, True)


def test_the_output_holds_the_picture_where_no_script_runs():
    bundle, _ = Demo("kl")._repr_mimebundle_()
    (source,) = re.findall(r'<img [^>]*src="data:image/png;base64,([^"]+)"', bundle["text/html"])
    assert base64.b64decode(source).startswith(b"\x89PNG")
    assert source == bundle["image/png"]


def test_pages_follow_each_other_and_a_stale_or_foreign_link_is_not_taken(monkeypatch):
    sent = []
    monkeypatch.setattr(Component, "_send_msg", lambda _, message: sent.append(message))
    demo = Demo("regularisation")
    component = demo.__panel__()

    def move(client, link, turn):
        sent.clear()
        component.bridge.receive({"client": client, "link": f"{link}&embed=on", "turn": turn})
        return [(message["client"], message["turn"]) for message in sent]

    for client in "ab":
        component.bridge.receive({"client": client, "open": True})
    assert (move("a", "curve_fitting?preset=4&M=2", 0), demo.M) == ([("b", 1)], 2)
    assert (move("b", "curve_fitting?preset=4&M=7", 0), demo.M) == ([], 2)
    assert move("a", "decision_theory?preset=5", 0) == [("a", 1), ("b", 2)]
    assert demo.link == "curve_fitting?preset=4&M=2"
