import re

import pytest
from playwright.sync_api import expect

from app.state import catalogue
from app.state.demo import PLACEHOLDER
from tests.harness.reference import REFERENCE, assert_readouts
from tests.harness.servers import ROOT, prml_serve

EVERY = pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def violations(page):
    page.add_script_tag(path=AXE)
    found = []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        result = page.evaluate("axe.run({runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa']})")
        assert result["passes"]
        found += [(scheme, v["id"], v["nodes"][0]["html"]) for v in result["violations"]]
    return found


@EVERY
def test_a_preset_is_drawn_right_fits_and_is_accessible(visit, values, demo):
    link = f"{demo.app}?preset={demo.preset.slug}"
    me = visit(link)
    assert_readouts(me.readouts(), REFERENCE.get(link) or values(link))
    expect(me.page.get_by_role("alert")).to_have_count(0)
    expect(me.page.locator("math").first).to_be_visible()
    assert me.overflowing() == []
    plots = me.page.locator("[data-plot]").count()
    assert me.page.get_by_role("img", name="Plot of").count() == plots
    assert violations(me.page) == []
    for step in demo.preset.steps:
        me.button("Show me").click()
        expect(me.page.locator(".asked")).to_have_text(step.question)
        answer = PLACEHOLDER.sub("\0", step.answer).split("\0")
        said = re.compile(r"[\d−][\d.,%]*".join(map(re.escape, answer)))
        expect(me.page.locator(".answer")).to_have_text(said)
        assert me.overflowing() == []
        if step is not demo.preset.steps[-1]:
            me.button("Next").click()
    me.tool("Present")
    me.until("present=on")
    assert me.overflowing() == []


@pytest.mark.parametrize(
    "link", ["curve_fitting?M=15&N=16&pin=preset%3D1", "curve_fitting?preset=4&M=15&ln_lambda=-39"]
)
def test_the_largest_tables_fit(visit, link):
    assert visit(link).overflowing() == []


def test_dialogs_menus_and_notices_are_accessible(visit):
    me = visit("curve_fitting?M=99&present=off")
    me.page.get_by_text("More", exact=True).last.click()
    me.page.locator(".tools summary").click()
    assert violations(me.page) == []
    for opener in ("Share", "Your data…"):
        me.button(opener).click()
        expect(me.page.get_by_role("dialog")).to_be_visible()
        assert violations(me.page) == []
        me.page.keyboard.press("Escape")


def test_the_plots_follow_the_systems_theme(visit):
    me = visit("curve_fitting")
    light = me.picture()
    me.page.emulate_media(color_scheme="dark")
    me.page.wait_for_timeout(300)
    assert light != me.picture() == visit("curve_fitting", color_scheme="dark").picture()


@pytest.mark.server_only
def test_the_index_leads_to_a_figure_live(visit):
    with prml_serve() as server:
        me = visit("curve_fitting", server.url)
        me.page.get_by_role("link", name="PRML Chapter 1").click()
        me.page.wait_for_selector(".cards")
        assert violations(me.page) == []
        me.page.get_by_role("link", name="Go to the figures").click()
        me.page.get_by_role("link", name="Open live: Figure 1.24").click()
        me.ready().shows("excess_loss", "0.138")
        me.page.close()
