"""A scroll changes nothing, and a double click acts once."""

import pytest
from playwright.sync_api import expect

from tests.browser.visit import PHONE

EDITED = "preset=1&points=0,0,0.5,1,1,0"


def along(box, share):
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def marks_the_end(me, expected):
    """Anything that a slip changed is in the address by the time that this change is."""
    me.type("M", "5")
    me.until("M=5")
    assert me.params == expected | {"M": "5"}


def test_a_swipe_from_a_sliders_track_changes_nothing(visit):
    me = visit(f"curve_fitting?{EDITED}", **PHONE)
    before = me.params
    for share, by in ((0.2, (3, -60)), (0.6, (-9, 60)), (0.9, (0, -30)), (0.5, (14, 70))):
        me.control("N").scroll_into_view_if_needed()
        me.drag(along(me.control("N").bounding_box(), share), by, touch=True)
    marks_the_end(me, before)


def test_a_finger_still_taps_and_slides_a_slider(visit):
    me = visit("curve_fitting", **PHONE)
    box = me.control("M").bounding_box()
    me.page.touchscreen.tap(*along(box, 0.99))
    me.at("preset=1&M=15")
    me.drag(along(box, 0.6), (-0.6 * box["width"], 6), touch=True)
    me.at("preset=1&M=0")


def test_a_swipe_over_an_embed_scrolls_the_notes(visit):
    me = visit("curve_fitting", **PHONE)
    frame = f'<iframe src="{me.url}/curve_fitting?preset=2&embed=on" width=380 height=640></iframe>'
    me.embed(f'<meta name=viewport content="width=device-width">{frame}<p style="height:9999px">')
    inner = me.page.frame_locator("iframe")
    inner.locator("html[data-connected]").wait_for()
    for target in ("[data-control=M]", "[data-plot] .overlay >> visible=true"):
        me.drag(along(inner.locator(target).bounding_box(), 0.8), (8, -120), touch=True)
    me.page.wait_for_function("scrollY > 50")
    inner.locator("[data-control=M]").press("ArrowRight")
    expect(inner.locator("[data-control=M]")).to_have_value("4")
    assert me.page.frames[1].evaluate("location.search") == "?preset=2&M=4&embed=on"


def double(me, locator, *, touch):
    """With time between the halves for the page to change under the second."""
    x, y = me.centre(locator)
    for count in (1, 2):
        if touch:
            me.page.touchscreen.tap(x, y)
        else:
            me.page.mouse.move(x, y)
            me.page.mouse.down(click_count=count)
            me.page.mouse.up(click_count=count)
        me.page.wait_for_timeout(0 if touch else 120)


def test_a_double_click_does_not_press_what_moves_under_it(visit):
    once, twice = (visit("decision_theory?preset=mutual-information") for _ in range(2))
    once.button("Three states").click()
    once.until("table=")
    double(twice, twice.button("Three states"), touch=False)
    twice.tool("Hide numbers")
    twice.until("readouts=off")
    assert twice.params["table"] == once.params["table"]


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_click_leaves_the_verdict(visit, touch):
    me = visit("curve_fitting?ask=on&guess=1", **PHONE if touch else {})
    double(me, me.button("Send my answer"), touch=touch)
    me.page.wait_for_timeout(300)
    expect(me.page.locator(".verdict")).to_be_visible()


@pytest.mark.server_only
def test_start_class_makes_one_class(visit):
    me = visit("curve_fitting")
    me.page.locator("[data-action=class-start]").evaluate("(it) => { it.click(); it.click(); }")
    me.until("class=")
    me.button("Share").click()  # tasks run in turn, so any second start has ended by its answer
    expect(me.page.get_by_role("dialog")).to_be_visible()
    secrets = me.page.evaluate("JSON.parse(localStorage.getItem('prml-demos secrets'))")
    assert list(secrets) == [me.params["class"]]
