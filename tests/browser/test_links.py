import pytest
from playwright.sync_api import expect

from tests.harness.reference import REFERENCE, assert_readouts


def test_a_moved_control_is_in_the_address_and_survives_a_reload(visit):
    me = visit("curve_fitting?preset=more-data")
    before = me.picture()
    me.type("N", "100")
    me.at("preset=3&N=100")
    after = me.picture()
    assert after != before
    assert_readouts(me.reload().readouts(), REFERENCE["curve_fitting?preset=3&N=100"])
    assert me.picture() == after


def test_back_and_forward_step_through_gestures(visit):
    me = visit("curve_fitting")
    me.control("M").press("ArrowRight")
    me.at("preset=1&M=4")
    me.drag(me.centre(me.control("M")), (200, 0))
    me.at("preset=1&M=15")
    me.choose("Regularisation")
    me.at("preset=4")
    for query, order in (("preset=1&M=15", "15"), ("preset=1&M=4", "4"), ("preset=1", "3")):
        me.page.go_back()
        expect(me.control("M")).to_have_value(order)
        me.at(query)
    me.page.go_forward()
    expect(me.control("M")).to_have_value("4")
    assert len(me.readouts()["w"]) == 5


def test_switching_preset_keeps_the_data_and_loads_no_page(visit):
    me = visit("curve_fitting?preset=4&seed=9&ln_lambda=0")
    me.page.evaluate("window.stillHere = true")
    me.choose("Bayesian fit")
    me.at("preset=6&seed=9")
    me.page.wait_for_timeout(300)
    assert me.page.evaluate("window.stillHere")
    assert me.picture() == visit("curve_fitting?preset=6&seed=9").picture()
    me.button("Reset").click()
    me.at("preset=6")


@pytest.mark.parametrize(
    ("query", "notice"),
    [
        ("M=99", "M takes a whole number from 0 to 15"),
        ("preset=nope", "preset takes"),
        ("theme=blue", "theme takes one of"),
        ("theme=%FF&M=3", "theme takes one of"),
        ("noise=%FF%00", "noise takes"),
        ("</script><img src=x onerror=alert(1)>=1", "no parameter “</script><img"),
    ],
)
def test_a_bad_link_opens_a_working_page_with_a_notice(visit, query, notice):
    me = visit(f"curve_fitting?{query}")
    expect(me.page.get_by_role("alert")).to_contain_text(notice)
    me.shows("test_rms", "0.356")
    me.type("M", "9")
    me.shows("test_rms", "1.187")
    expect(me.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    "link", ["curve_fitting?M=9?utm_source=x", "curve_fitting/?preset=1&amp;M=9"]
)
def test_a_mangled_link_opens_as_meant(visit, link):
    visit(link).shows("test_rms", "1.187")


def test_a_refused_value_returns_to_the_last_good_one(visit):
    me = visit("curve_fitting?M=9")
    me.type("M", "sixteen")
    expect(me.page.get_by_role("alert")).to_contain_text("M takes")
    expect(me.page.locator("input[type=text][data-set=M]")).to_have_value("9")
    me.button("Dismiss").click()
    me.type("M", "sixteen")
    expect(me.page.get_by_role("alert")).to_be_visible()


def test_two_visitors_never_affect_each_other(visit):
    first, second = visit("curve_fitting"), visit("curve_fitting")
    first.type("M", "9")
    second.type("M", "0")
    first.type("noise", "0")
    first.at("preset=1&M=9&noise=0")
    second.shows("test_rms", "0.750")
    visit("curve_fitting").shows("test_rms", "0.356")


def test_it_works_under_any_host_name(visit, host):
    me = visit("decision_theory?preset=2", host.called("lectern.example"))
    me.type("prior1", "0.001")
    me.shows("expected_loss", "0.317")


def test_every_reference_link_gives_its_readouts(visit):
    me = visit("curve_fitting")
    for link, expected in REFERENCE.items():
        assert_readouts(me.travel(link).readouts(), expected)
