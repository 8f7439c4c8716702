"""A demo in a page of notes or in slides, on paper, and in forced colours."""

import io
import re
from html import unescape

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from app.render import share
from app.state import catalogue
from app.state.state import State
from tests.browser.test_screens import TEXT_FAULTS

SLIDES = """<script>addEventListener("message", ({data}) => document.title = data)</script>"""


def iframe_of(demo, url):
    """The snippet that Share gives."""
    state, page = State.of(demo, {}, {}), f"{url}/{demo.app}"
    dialog = share.dialog(state, page=page, reachable=False, with_data=False)
    return unescape(re.search(r'snippet="Iframe".*? value="(.*?)"', dialog)[1])


@pytest.mark.parametrize("width", [360, 720])
def test_each_demo_fits_the_frame_that_share_gives_it(visit, host, width):
    me, found = visit("curve_fitting", viewport={"width": width, "height": 500}), {}
    for demo in catalogue.demos():
        link, height = re.search(r'src="/(.*?)".* height="(\d+)"', iframe_of(demo, "")).groups()
        me.page.set_viewport_size({"width": width, "height": int(height)})
        me.travel(unescape(link)).page.locator(".plots .overlay").wait_for()
        found[link] = me.page.evaluate(TEXT_FAULTS)
        assert me.page.locator(".plots .overlay").bounding_box()["height"] > 170, link
        expect(me.page.get_by_role("link", name="Open the full demo")).to_be_in_viewport()
    assert not any(found.values()), found


def test_in_slides_the_clicker_turns_the_slide_and_not_the_slider(visitor, host):
    me = visitor(color_scheme="dark")
    me.embed(SLIDES + iframe_of(catalogue.demos()[0], host.url))
    inner = me.page.frame_locator("iframe")
    expect(inner.locator("html[data-connected]")).to_have_css("color-scheme", "light")
    slider = inner.locator("[data-control=M]")
    slider.press("ArrowRight")
    expect(inner.locator("[data-readout=test_rms]")).to_have_text("0.374")
    me.page.keyboard.press("PageDown")
    expect(me.page).to_have_title('{"method":"next","args":[]}')
    expect(slider).to_have_value("4")
    assert me.page.evaluate("document.activeElement.tagName") == "BODY"


@pytest.mark.parametrize("more", ["", "&embed=on&only=fit,M"])
def test_on_paper_the_curves_keep_to_their_axes_and_the_words_stay(visit, more):
    me = visit(f"curve_fitting?preset=1{more}", color_scheme="dark")
    me.page.evaluate("dispatchEvent(new Event('beforeprint'))")
    me.page.emulate_media(media="print")
    me.page.set_viewport_size({"width": 700, "height": 1000})
    frame = me.page.locator("[data-plot=fit] .frame")
    copy, axes = frame.locator(".copy").bounding_box(), frame.bounding_box()
    assert [*copy.values()] == pytest.approx([*axes.values()], abs=4.5)
    expect(frame.locator(".canvas")).to_be_hidden()
    for part in () if more else (".text", ".question", "math"):
        expect(me.page.locator(part).first).to_be_visible()
    me.page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(me.page.locator(".copy")).to_have_count(0)


def test_a_slider_has_a_track_and_a_knob_in_forced_colours(visit):
    slider = visit("curve_fitting", forced_colors="active").control("M")
    grey = np.array(Image.open(io.BytesIO(slider.screenshot())).convert("L"), int)
    heights = (abs(grey - grey[0, -1]) > 50).sum(axis=0)
    assert np.median(heights) >= 3
    assert heights.max() >= 12
