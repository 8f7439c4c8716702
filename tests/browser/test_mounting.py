"""Two demos in someone else's page, each on a root of its own, over a transport of that page's."""

import pytest
from playwright.sync_api import expect

from app.hosts import assets
from app.hosts.shell import shell
from app.kit.scene.styles import PALETTES
from app.questions.screens import StepScreens
from app.session.protocol import read_request
from app.session.renderer import Renderer

MOUNT = """async ([module, links]) => {
    const { mount } = await import(module);
    window.kept = [...links];
    window.unmount = [...document.querySelectorAll(".prml")].map((root, i) => {
        let listener;
        const transport = {
            start: (given) => (listener = given).opened(),
            async send(text) {
                const { want } = JSON.parse(text);
                if (!want) return;
                const parts = await frame(want);
                listener.received(JSON.stringify({ key: want, parts, gone: [] }));
            },
        };
        const keep = (link) => (kept[i] = link);
        const history = { link: () => kept[i], push: keep, replace: keep };
        return mount(root, { transport, history });
    });
}"""
OUTSIDE = """() => [...document.querySelectorAll("body, body > :is(h1, button, main)")].map((e) => {
    const { font, margin, padding, color, display } = getComputedStyle(e);
    return [font, margin, padding, color, display];
})"""


@pytest.mark.server_only
def test_each_keeps_to_its_own_root(visit):
    me, renderer, urls = visit("curve_fitting"), Renderer(StepScreens(), size=8), assets.urls()
    page, links = me.page, ["curve_fitting?preset=1", "curve_fitting?preset=4"]
    roots = f'<div class="prml">{shell("", {})}</div>' * 2
    host = f"<!DOCTYPE html><h1>Notes</h1><button>Theirs</button><main></main>{roots}"
    page.route("**/notes", lambda route: route.fulfill(body=host, content_type="text/html"))
    page.expose_function("frame", lambda key: renderer.frame(read_request(key)))
    page.goto(f"{me.url}/notes")
    before = page.evaluate(OUTSIDE), page.title(), page.evaluate("history.length")
    for name, url in urls.items():
        if name.endswith(".css") and name not in ("page.css", "index.css"):
            page.add_style_tag(url=url)
    colours = "".join(f"--{name}: {colour};" for name, colour in PALETTES["light"].items())
    page.add_style_tag(content=f".prml {{ {colours} }}")
    page.evaluate(MOUNT, [urls["mount.js"], links])
    first, second = page.locator(".prml").all()
    for order in range(4, 10):
        first.locator("[data-control=M]").fill(str(order))
    expect(first.locator("[data-readout=test_rms]")).to_have_text("1.187")
    expect(second.locator("[data-readout=test_rms]")).to_have_text("0.393")
    second.locator("[data-handle='Point 1']").press("Delete")
    expect(second.locator("[data-handle]")).to_have_count(9)
    expect(first.locator("[data-handle]")).to_have_count(10)
    assert page.evaluate("kept[0]") == "curve_fitting?preset=1&M=9"
    assert (page.evaluate(OUTSIDE), page.title(), page.evaluate("history.length")) == before
    page.evaluate("unmount[0]()")
    first.locator("[data-control=M]").fill("0")
    second.locator("[data-control=M]").fill("0")
    page.wait_for_function("kept[1].includes('M=0')")
    assert page.evaluate("kept[0]") == "curve_fitting?preset=1&M=9"
