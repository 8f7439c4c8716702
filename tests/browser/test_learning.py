"""What helps someone who has not understood yet, and the lecturer at the projector."""

import pytest
from playwright.sync_api import expect

from tests.harness.wifi import Wifi

COVERED = """(e) => {
    const { left, top, width, height } = e.getBoundingClientRect();
    const spots = [0.02, 0.25, 0.5, 0.75, 0.98].map((u) => [left + u * width, top + height / 2]);
    return spots.some(([x, y]) => !e.contains(document.elementFromPoint(x, y)));
}"""


def test_hover_and_focus_explain_and_pointing_reads_the_curves(visit):
    me = visit("curve_fitting?preset=2")
    tip = me.page.get_by_role("tooltip")
    me.page.locator(".term").first.hover()
    expect(tip).to_contain_text("the points that it was fitted to")
    me.page.locator("input[type=text][data-set=noise]").focus()
    for _ in range(2):
        me.page.keyboard.press("Tab")
    expect(tip).to_contain_text("the same seed gives the same sample")
    me.page.mouse.move(*me.spot("errors", 9.5 / 16, 0.5))
    expect(tip).to_contain_text("test1.187")
    me.page.mouse.move(5, 5)
    expect(tip).to_be_hidden()


def test_a_curve_is_named_once_on_the_plot_or_else_in_the_legend(visit):
    me = visit("curve_fitting?preset=4")
    expect(me.page.locator(".names span")).to_have_text(["sin 2πx", "fit, M = 9"])
    assert me.page.locator(".legend").inner_text().strip() == "training points (10)"
    me.type("N", "1000")
    me.type("noise", "1")
    me.until("noise=1")
    words = me.page.locator("[data-plot=fit]").inner_text
    assert (words().count("sin 2πx"), words().count("fit, M = 9")) == (1, 1)


def test_play_runs_pauses_resumes_and_leaves_one_entry(visit):
    me = visit("curve_fitting?preset=bayes-rule")
    entries = me.page.evaluate("history.length")
    me.button("Play: draw fruit").click()
    me.page.wait_for_selector("[data-readout=red_among_oranges]")
    me.button("Pause").click()
    me.page.wait_for_timeout(500)
    paused = int(me.params["draws"])
    me.page.wait_for_timeout(400)
    assert 0 < int(me.params["draws"]) == paused < 2000
    me.button("Play: draw fruit").click()
    me.until("draws=2000")
    expect(me.button("Play: draw fruit")).to_be_visible()
    assert me.page.evaluate("history.length") == entries + 1


def test_anything_else_takes_over_from_play(visit):
    me = visit("curve_fitting")
    me.button("Play M").click()
    me.button("Reset").click()
    expect(me.button("Play M")).to_be_visible()
    me.page.wait_for_timeout(700)
    me.at("preset=1")


def test_present_has_the_rest_one_key_away(visit):
    me = visit("curve_fitting?preset=4&present=on&points=0,1,0.5,0,1,1")
    me.page.keyboard.press("PageDown")
    expect(me.button("Undo")).to_be_visible()
    assert not me.page.locator(".answer").evaluate(COVERED)
    for key, opened in (("e", "math"), ("l", "[data-part=residuals]"), ("d", ".contents h2")):
        expect(me.page.locator(opened).first).to_be_hidden()
        me.page.keyboard.press(key)
        expect(me.page.locator(opened).first).to_be_in_viewport()
    me.page.get_by_role("link", name="KL divergence").click()
    me.at("preset=5&present=on")
    me.page.keyboard.press("f")
    expect(me.page.locator("[data-plot]")).to_have_count(4)


def test_what_is_held_follows_the_hand_with_no_network_and_the_rest_catches_up(visit, server):
    with Wifi(server.port) as wifi:
        me = visit("curve_fitting?points=0,0,0.5,1,1,0&M=0", wifi.url, outages=True)
        (x, y), before = me.centre(me.handle("Point 2")), me.readouts()["w"]
        wifi.cut()
        me.drag((x, y), (40, 60))
        assert me.centre(me.handle("Point 2")) == pytest.approx((x + 40, y + 60), abs=1)
        wifi.restore()
        me.page.wait_for_function("!location.search.includes('0.5,1,')")
        mean = float(me.params["points"].split(",")[3]) / 3
        expect(me.page.locator("html")).not_to_contain_class("following")
        assert before != me.readouts()["w"] == pytest.approx([mean])
        me.page.close()


def test_the_first_picture_needs_no_script(browser, server):
    page = browser.new_context(java_script_enabled=False).new_page()
    page.goto(f"{server.url}/curve_fitting?M=9")
    expect(page.locator("[data-readout=test_rms]")).to_have_text("1.187")
    expect(page.locator("[data-plot=fit] .still path")).not_to_have_count(0)
    expect(page.locator("[data-plot=fit] .still")).to_be_in_viewport(ratio=1)
    expect(page.locator(".too-old")).to_be_hidden()
    page.context.close()
