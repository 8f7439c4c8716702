import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.state import catalogue, links
from tests.app.strategies import queries


def read(query, app="curve_fitting"):
    return links.read_query(app, query, {})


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
    opened = read(query)
    assert (opened.state.query, opened.problems) == (canonical, [])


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
        ("step=9", "step takes a whole number from 1 to 4"),
        ("colour=red", "there is no parameter “colour”"),
        ("beta=3", "beta does not act on this view"),
        ("pin=M%3D99", "pin takes"),
        ("pin=pin%3Dpreset%253D1", "pin takes"),
        ("upload=abc&x_column=2", "is not in this browser"),
    ],
)
def test_a_bad_value_is_named_and_the_rest_still_opens(pair, notice):
    opened = read(f"preset=4&seed=9&{pair}")
    (problem,) = opened.problems
    assert opened.state.query == "preset=4&seed=9"
    assert notice in problem


@given(st.text())
def test_any_text_opens_something(query):
    assert read(query).state.query.startswith("preset=")


@pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
@settings(max_examples=15)
@given(st.data())
def test_a_link_survives_being_written_and_read(demo, data):
    state = links.read_strictly(f"{demo.app}?{data.draw(queries(demo))}")
    assert read(state.query, demo.app).state.values == state.values
