"""Nothing that a person does is lost, and nothing leaves the page but what is on it."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from tests.harness.servers import prml_serve
from tests.harness.wifi import Wifi


def test_every_quick_click_adds_a_trial(visit):
    me = visit("curve_fitting?preset=joint")
    spots = [me.spot("joint", u, 0.25) for u in (0.1, 0.1, 0.5, 0.9, 0.9)]
    for spot in spots * 2:
        me.page.mouse.click(*spot)
    me.shows("total", "70")


def test_a_bar_is_dragged_by_its_body(visit):
    me = visit("decision_theory?preset=4&p=2,1,1")
    cap = me.centre(me.handle("State 0"))
    me.drag((cap[0] + 40, cap[1] + 45), (0, -30))
    me.until("p=0.")
    me.page.wait_for_timeout(200)
    assert me.centre(me.handle("State 0")) == pytest.approx((cap[0], cap[1] - 30), abs=2)


def test_show_me_offers_the_edited_points_back(visit):
    me = visit("curve_fitting?points=0,1,0.5,0,1,1")
    expect(me.page.locator(".guide")).to_contain_text("The case has changed")
    me.button("Show me").click()
    expect(me.page.get_by_role("alert")).to_contain_text("discarded your edited points")
    me.button("Undo").click()
    me.at("preset=1&points=0,1,0.5,0,1,1")


def test_the_axes_hold_under_the_hand_and_fit_when_it_lets_go(visit):
    me = visit("curve_fitting?preset=density")
    peak, slider = me.handle("Mean of x"), me.control("sigma")
    top = me.spot("density", 0, 1)[1]
    me.page.mouse.move(*me.centre(slider))
    me.page.mouse.down()
    me.page.mouse.move(0, me.centre(slider)[1], steps=4)
    me.shows("mode_y", "0.961")
    assert me.centre(peak)[1] == pytest.approx(top, abs=1)
    me.page.mouse.up()
    me.page.wait_for_function(
        "([peak, top]) => peak.getBoundingClientRect().top > top", arg=[peak.element_handle(), top]
    )
    assert me.page.evaluate("history.length") == 3


def test_the_clicker_crosses_between_the_apps_without_loading_a_page(visit):
    me = visit("curve_fitting?preset=dimensions&D=3&epsilon=0.05&step=4&present=on")
    me.page.evaluate("window.stillHere = true")
    for _ in range(2):
        me.page.keyboard.press("PageDown")
    me.page.wait_for_url("**/decision_theory?preset=2&present=on")
    assert me.page.evaluate("window.stillHere")
    me.reload().page.keyboard.press("PageUp")
    me.shows("shell_fraction", "0.512")


def test_an_embed_can_show_its_numbers_and_adds_no_history(visit):
    me = visit("curve_fitting")
    me.page.evaluate(
        "src => document.body.replaceChildren(Object.assign("
        "document.createElement('iframe'), {src, width: 1200, height: 640}))",
        f"{me.url}/curve_fitting?embed=on&readouts=off",
    )
    inner, entries = me.page.frame_locator("iframe"), me.page.evaluate("history.length")
    inner.get_by_role("button", name="Show numbers").click()
    for _ in range(6):
        inner.locator("[data-control=M]").press("ArrowRight")
    expect(inner.locator("[data-readout=test_rms]")).to_have_text("1.187", timeout=30_000)
    assert me.page.evaluate("history.length") == entries


def test_points_deleted_during_an_outage_are_the_ones_that_go(visit, server):
    with Wifi(server.port) as wifi:
        me = visit("curve_fitting?points=0.1,1,0.3,0,0.5,1,0.7,0,0.9,1", wifi.url, outages=True)
        wifi.cut()
        for number in (2, 4):
            me.handle(f"Point {number}").press("Delete")
        wifi.restore()
        me.at("preset=1&points=0.1,1,0.5,1,0.9,1")
        me.page.close()


@pytest.mark.server_only
def test_after_a_restart_an_export_and_a_shared_link_hold_the_upload(visit):
    with prml_serve() as server:
        me = visit("curve_fitting?M=1", server.url, outages=True)
        me.upload()
        me.until("upload=")

        def restart():
            server.stop()
            me.page.wait_for_selector("html:not([data-connected])")
            server.start()
            me.ready()

        restart()
        me.page.locator(".tools summary").click()
        with me.page.expect_download() as download:
            me.button("Save as preset").click()
        (saved,) = tomllib.loads(download.value.path().read_text("utf-8"))["preset"]
        assert saved["data"]["values"]["own_points"].startswith("1.5,4,2.5,6")
        restart()
        me.button("Share").click()
        me.page.get_by_label("Include my data").check()
        expect(me.page.locator("[data-snippet=Link]")).to_have_value(re.compile("=1.5,4,2.5,6"))


def test_no_upload_deletes_an_earlier_one(visit):
    me, links = visit("curve_fitting?M=0"), []
    for mean in range(1, 8):
        me.upload(f"x,t\n1,{mean - 0.5}\n3,{mean + 0.5}\n", name=f"{mean}.csv")
        expect(me.page.locator(".own")).to_contain_text(f"{mean}.csv")
        links.append(me.link)
    expect(me.open(links[0]).page.locator(".own")).to_contain_text("1.csv")
    assert me.readouts()["w"] == pytest.approx([1])


def test_the_clicker_takes_an_upload_through_a_demo_that_cannot_show_it(visit):
    me = visit("curve_fitting?preset=5")
    me.upload()
    me.until("upload=")
    before = me.readouts()
    me.tool("Present")
    me.until("present=on")
    me.page.keyboard.press("PageDown")
    me.until("preset=by-hand")
    me.reload().page.keyboard.press("PageUp")
    me.until("preset=5&upload=")
    assert me.readouts()["train_rms"] == before["train_rms"]


KEEP_AS_RELEASED = """(text) => new Promise((resolve) => {
    const opening = indexedDB.open("prml-demos");
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    opening.onsuccess = () => {
        const reading = { decimal: "comma", x: "1", t: "3" };
        const file = { key: "k", name: "old.csv", bytes: new TextEncoder().encode(text).buffer,
            readings: { "k-r": reading }, last: reading, used: 1 };
        const files = opening.result.transaction("files", "readwrite").objectStore("files");
        files.put(file, "k").transaction.oncomplete = resolve;
    };
})"""


def test_a_file_that_the_last_release_kept_opens_as_it_was_read(visit):
    me = visit("curve_fitting")
    me.page.evaluate(KEEP_AS_RELEASED, "a;b;c\n1;5;1,000\n2;7;2,500\n4;8;2,500\n")
    expect(me.open("curve_fitting?M=0&upload=k-r").page.locator(".own")).to_contain_text("old.csv")
    assert me.readouts()["w"] == pytest.approx([2])


def test_a_link_to_a_kept_file_that_now_raises_a_question_opens_its_preview(visit):
    me = visit("curve_fitting")
    me.page.evaluate(KEEP_AS_RELEASED, "a;b;c\n01/02/2024;5;1\n02/03/2024;7;2\n03/04/2024;8;6\n")
    dialog = me.open("curve_fitting?M=0&upload=k-r").page.get_by_role("dialog")
    expect(dialog.get_by_role("heading", name="old.csv")).to_be_visible()
    expect(dialog.get_by_label("Dates")).to_be_focused()
    expect(dialog.get_by_label("Column for t")).to_have_value("3")

    # Whoever leaves the question unanswered can use the demo, and is asked again by the link.
    me.page.keyboard.press("Escape")
    me.control("M").fill("1")
    me.until("M=1")
    expect(dialog).to_be_hidden()
    me.open("curve_fitting?M=0&upload=k-r")

    dialog.get_by_label("Dates").select_option("dmy")
    me.button("Fit these columns").click()
    expect(me.page.locator(".own")).to_contain_text("old.csv")
    assert me.reload().readouts()["w"] == pytest.approx([3])
    expect(dialog).to_be_hidden()
