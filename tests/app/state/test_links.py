import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.state import catalogue, changes, links, scenes
from tests.app.strategies import queries


def read(query, app="curve_fitting"):
    return links.read_query(app, query, {})


def after(link, *moves):
    state = links.read_strictly(link)
    for move in moves:
        state = changes.apply(state, move, scenes.draw)
    return state.query


@pytest.mark.parametrize(
    ("query", "canonical"),
    [
        ("", "preset=1"),
        ("N=100&preset=more-data&M=9", "preset=3&N=100"),
        ("preset=4&amp;ln_lambda=−9.0&amp;amp;M=9.0", "preset=4&ln_lambda=-9"),
        ("preset=4&utm_source=mail&fbclid=x&bokeh-session-id=y", "preset=4"),
        ("preset=2?utm_medium=slides", "preset=2"),
        ("preset=6&beta=1e+3&alpha=1E-08", "preset=6&alpha=1e-8&beta=1000"),
        ("preset=1&show=fit, truth&penalise_intercept=ON", "preset=1"),
        ("preset=1&show=&points=", "preset=1&show=none&points=none"),
    ],
)
def test_harmless_spellings_give_the_canonical_link(query, canonical):
    state, problems, _ = read(query)
    assert (state.query, problems) == (canonical, [])


@pytest.mark.parametrize(
    ("pair", "notice"),
    [
        ("M=16", "M takes a whole number from 0 to 15"),
        ("M=2.5", "M takes"),
        ("M=", "M takes"),
        ("N=1,000", "N takes"),
        ("N=1_0", "N takes"),
        ("noise=nan", "noise takes a number from 0 to 1"),
        ("ln_lambda=-1e999", "from -40 to 5, or off"),
        ("data=mine", "one of sine, bishop"),
        ("points=0.5", "points takes up to 200 pairs"),
        ("points=" + "0.5,1," * 200 + "0,0", "points takes up to 200 pairs"),
        ("step=9", "step takes a whole number from 1 to 3"),
        ("colour=red", "there is no parameter “colour”"),
        ("beta=3", "beta does not act on this view"),
        ("pin=M%3D99", "pin takes"),
        ("pin=pin%3Dpreset%253D1", "pin takes"),
        ("upload=abc&x_column=2", "stays in the browser"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_still_opens(pair, notice):
    state, (problem,), _ = read(f"preset=4&seed=9&{pair}")
    assert state.query == "preset=4&seed=9"
    assert notice in problem


@given(st.text())
def test_any_text_opens_something(query):
    assert read(query).state.query.startswith("preset=")


@pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
@settings(max_examples=15)
@given(st.data())
def test_a_link_survives_being_written_and_read(demo, data):
    state, problems, _ = read(data.draw(queries(demo)), demo.app)
    assert not problems
    assert read(state.query, demo.app).state.values == state.values


@pytest.mark.parametrize(
    ("link", "move", "query"),
    [
        (
            "curve_fitting?preset=4&M=5&N=20&seed=1&ln_lambda=0",
            ["preset", "6"],
            "preset=6&N=20&seed=1",
        ),
        ("curve_fitting?preset=7", ["preset", "1"], "preset=1"),
        (
            "curve_fitting?points=0,1&present=on&step=2",
            ["preset", "6"],
            "preset=6&points=0,1&present=on",
        ),
        ("curve_fitting?N=500", ["preset", "likelihood"], "preset=likelihood"),
        ("decision_theory?preset=2&mu1=0&theta=0.9", ["preset", "1"], "preset=1&mu1=0"),
        ("curve_fitting?data=bishop", ["set", "N", "", "20"], "preset=1&N=20"),
        ("curve_fitting?points=0,1", ["press", "New sample"], "preset=1&seed=7"),
        ("curve_fitting?seed=4294967295", ["press", "New sample"], "preset=1&seed=0"),
        (
            "curve_fitting?preset=4",
            ["set", "ln_lambda", "slider", "-40.5"],
            "preset=4&ln_lambda=off",
        ),
        ("curve_fitting", ["set", "noise", "", "0,125"], "preset=1&noise=0.125"),
        ("curve_fitting?preset=5", ["press", "Pick λ by validation"], "preset=5&ln_lambda=-9"),
        ("curve_fitting?preset=2", ["drag", "errors/", "5", "0"], "preset=2&M=15"),
        ("curve_fitting?points=0,1,1,0", ["remove", "fit/Point 1"], "preset=1&points=1,0"),
        ("curve_fitting?points=none", ["drag", "fit/", "0.5", "0.5"], "preset=1&points=0.5,0"),
        ("curve_fitting?M=9&embed=on&pin=M%3D1", ["do", "reset"], "preset=1&embed=on"),
        (
            "decision_theory?preset=4&p=1,1,2",
            ["nudge", "histogram/State 0", "0", "15"],
            "preset=4&p=0.4,0.2,0.4",
        ),
        (
            "decision_theory?preset=3&reject_cost=1",
            ["set", "theta", "", "0.9"],
            "preset=3&theta=0.9",
        ),
        ("decision_theory?preset=2", ["set", "loss", "1", "2,5"], "preset=2&loss=0,2.5,1,0"),
    ],
)
def test_changes(link, move, query):
    assert after(link, move) == query


def test_a_typed_thousands_separator_is_refused_and_not_misread():
    with pytest.raises(InputError, match="loss takes"):
        after("decision_theory?preset=2", ["set", "loss", "1", "1,000"])


def test_the_evidence_button_says_when_it_ends_at_a_limit():
    query = after("curve_fitting?preset=6&points=0,0,1,0", ["press", "Maximise evidence over α"])
    assert "alpha=10000" in query
    assert "limit of α" in " ".join(scenes.draw(read(query).state).remarks)
