"""What only the static site does. The other browser tests run against it too."""

import gzip
import re
import shlex
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from app.export.figures import figures
from app.hosts import assets
from app.kit.scene.styles import PALETTES
from app.state import catalogue
from tests.browser.conftest import COURSE
from tests.harness.reference import REFERENCE, assert_readouts
from tests.harness.servers import BIN, static_host

PYTHON = "**/*.bin"
# iOS 18.3 crashes on WebAssembly GC's instruction `ref.test`, 0xfb 0x14. Pyodide has
# that only in two small modules, which it compiles apart from its main one.
IOS_CRASH = """
Object.defineProperty(navigator, "platform", { value: "%s" });
const crashOnGc = (source) => {
  const bytes = source.byteLength < 2000 ? [...new Uint8Array(source)] : [];
  const hasRefTest = bytes.some((byte, i) => byte === 0xfb && bytes[i + 1] === 0x14);
  if (hasRefTest) postMessage({ failed: "the tab has crashed" });
};
WebAssembly.compile = new Proxy(WebAssembly.compile, {
  apply: (compile, _, [source]) => (crashOnGc(source), compile(source)),
});
WebAssembly.Module = new Proxy(WebAssembly.Module, {
  construct: (Module, [source]) => (crashOnGc(source), new Module(source)),
});
"""


@pytest.fixture
def without_python(visitor):
    """Open a link as a visitor whose download of Python stands still until `release()`."""
    held = []

    def arrive(link, **options):
        me = visitor(outages=True, **options)

        def release():
            me.page.context.route(PYTHON, lambda route: route.continue_())
            while held:
                held.pop().continue_()

        me.page.context.route(PYTHON, lambda route: held.append(route))
        me.page.goto(f"{me.url}/{link}")
        me.release = release
        return me

    yield arrive
    for route in held:
        route.abort()


def status(me):
    return me.page.locator(".status")


def archives_fetched(me):
    names = []
    me.page.context.on("request", lambda r: names.extend(re.findall(r"-([^/]+)\.bin$", r.url)))
    return names


def test_every_preset_opens_slides_and_steps_before_python(without_python, site, values):
    me = without_python("curve_fitting")
    for demo in catalogue.demos():
        link = f"{demo.app}?preset={demo.key}"
        me.travel(f"{demo.app}?preset={demo.preset.slug}")
        assert_readouts(me.drawn().readouts(), values(link))
        slider = me.page.locator("[type=range]:visible").first
        for key in ("Home", "End", "ArrowLeft") if slider.count() else ():
            before = slider.input_value()
            slider.press(key)
            # Only a frame sets the attribute.
            me.page.wait_for_function(
                "e => +e.value === +e.defaultValue", arg=slider.element_handle()
            )
            assert key == "Home" or slider.input_value() != before
            assert_readouts(me.readouts(), values(me.page.url))
        onward = me.page.locator(".guide .primary")
        for _ in range(2 * len(demo.steps)):
            if onward.inner_text() in ("Show me", "Next"):
                before = me.page.url
                onward.click()
                me.page.wait_for_url(lambda url, before=before: url != before)
                assert_readouts(me.readouts(), values(me.page.url))
        expect(me.page.locator(".asked")).to_have_text(demo.preset.steps[-1].question)
        expect(status(me)).to_be_empty()
    expect(me.page.locator("[data-connected]")).to_have_count(0)


def test_anything_else_waits_with_progress_and_is_then_applied(without_python, site):
    me = without_python("curve_fitting?preset=4").drawn()
    me.choose("How flexible should a curve be?")
    me.at("preset=1")
    me.type("N", "15")
    me.type("M", "9")
    expect(status(me)).to_contain_text(re.compile(r"Loading Python.*0%"))
    me.release()
    me.shows("test_rms", "0.403")
    me.at("preset=1&M=9&N=15")
    expect(status(me)).to_be_empty()


def test_a_changed_link_never_shows_the_presets_numbers(without_python, site, values):
    link = "curve_fitting?preset=4&M=12"
    me = without_python(link)
    expect(status(me)).to_contain_text("Loading Python")
    expect(me.page.locator("[data-readout]")).to_have_count(0)
    me.release()
    assert_readouts(me.ready().readouts(), values(link))


def test_with_the_network_cut_all_goes_on_and_the_readers_come_when_it_is_back(visitor, site):
    me = visitor(outages=True)
    fetched = archives_fetched(me)
    me.open("curve_fitting?M=1&N=12")
    at_first = list(fetched)
    assert "readers" not in at_first
    me.page.context.set_offline(True)
    for link in REFERENCE:
        me.travel(link)
        assert me.page.get_by_role("alert").count() == 0
    me.travel("curve_fitting?preset=6&M=1")
    for kind in ("png", "csv", "py", "toml"):
        assert me.export(kind).stat().st_size > 50
    me.button("Share").click()
    expect(me.page.locator(".code svg")).to_be_visible()
    me.page.keyboard.press("Escape")
    assert fetched == at_first

    cells = "größe;t\n1;1,5\n2;3,5\n3;5,5\n".encode("cp1252")
    file = {"name": "run.csv", "mimeType": "text/csv", "buffer": cells}
    me.page.set_input_files("input[type=file]", file)
    expect(me.page.get_by_role("alert")).to_contain_text("check the connection")
    me.page.context.set_offline(False)
    requests = []
    me.page.context.on("request", lambda request: requests.append(request))
    me.upload()
    me.until("upload=")
    assert {(r.method, r.post_data, r.url[-4:]) for r in requests} <= {("GET", None, ".bin")}


def test_a_download_that_failed_is_tried_again(visitor, site):
    me = visitor(outages=True)
    me.page.context.route("**/*libraries.bin", lambda route: route.abort(), times=1)
    me.page.goto(f"{me.url}/curve_fitting?M=9&N=15")
    expect(status(me)).to_contain_text("Waiting for the network")
    me.ready().shows("test_rms", "0.403")


@pytest.mark.parametrize("lacking", ["WebAssembly", "one of its features"])
def test_a_browser_that_cannot_run_python_says_so_over_a_working_picture(visitor, site, lacking):
    me = visitor(outages=True)
    if lacking == "WebAssembly":
        me.page.add_init_script("delete window.WebAssembly")
    else:
        unknown = gzip.compress(b"\0asm\x63\0\0\0")
        me.page.context.route("**/*.wasm.bin", lambda route: route.fulfill(body=unknown))
    me.page.goto(f"{me.url}/curve_fitting?preset=1")
    alert = me.page.get_by_role("alert")
    expect(alert).to_contain_text("This browser cannot run Python")
    me.drawn().control("M").fill("9")
    me.shows("test_rms", "1.187")
    expect(alert).to_have_count(0)
    me.type("N", "15")
    expect(alert).to_contain_text("This browser cannot run Python")
    expect(me.page.locator("input[type=text][data-set=N]")).to_have_value("10")
    me.button("Share").click()
    expect(alert).to_have_text("That did not work: this browser cannot run Python.")
    me.page.goto(f"{me.url}/curve_fitting?preset=1&N=15")
    expect(alert).to_be_in_viewport()
    expect(me.page.locator("[data-readout]")).to_have_count(0)


@pytest.mark.parametrize(
    ("agent", "platform", "fingers", "is_ios"),
    [
        ("iPhone; CPU iPhone OS 18_3 like Mac OS X", "iPhone", 5, True),
        ("Macintosh; Intel Mac OS X 10_15_7", "MacIntel", 5, True),
        ("Macintosh; Intel Mac OS X 10_15_7", "MacIntel", 0, False),
    ],
    ids=["iPhone", "iPad", "Mac"],
)
def test_python_keeps_clear_of_what_crashes_ios(visitor, site, agent, platform, fingers, is_ios):
    """A Mac has no such bug, and so is given what crashes: that shows the stand-in to work."""
    me = visitor(outages=True, user_agent=f"Mozilla/5.0 ({agent})", service_workers="block")
    me.page.add_init_script(
        f"Object.defineProperty(navigator, 'maxTouchPoints', {{value: {fingers}}})"
    )
    worker = IOS_CRASH % platform + (site.folder / assets.urls()["worker.js"]).read_text("utf-8")
    me.page.context.route(
        "**/worker.js", lambda route: route.fulfill(body=worker, content_type="text/javascript")
    )
    me.page.goto(f"{me.url}/curve_fitting?M=9&N=15")
    outcome = me.page.locator("[data-readout=test_rms], [role=alert]")
    expect(outcome).to_contain_text("0.403" if is_ios else "cannot run Python", timeout=60_000)


def test_a_python_that_has_crashed_is_started_again(visit, site):
    me = visit("curve_fitting?M=9&N=12", outages=True)
    (worker,) = me.page.workers
    with me.page.expect_worker():
        worker.evaluate("setTimeout(() => { throw new Error('out of memory') })")
    me.type("N", "15")
    me.shows("test_rms", "0.403")
    me.faults = [fault for fault in me.faults if "out of memory" not in fault]


def test_a_page_from_before_a_rebuild_gives_way_to_the_new_one(visitor, site, tmp_path):
    shutil.copytree(site.folder, tmp_path / "site")
    page = tmp_path / "site" / "curve_fitting" / "index.html"
    current = page.read_text("utf-8")
    with static_host(tmp_path / "site") as running:
        for gone in (assets.version(), re.search(r"(\w+)-regularisation", current)[1]):
            me, stale = visitor(running.url, outages=True), current.replace(gone, "0ld")
            me.page.route(
                "**/curve_fitting/?*",
                lambda route, _, stale=stale: route.fulfill(body=stale, content_type="text/html"),
                times=1,
            )
            me.page.goto(f"{running.url}/curve_fitting/?preset=4", wait_until="commit")
            me.shows("test_rms", "0.393")
            assert "0ld" not in me.page.content()
            me.page.close()


def test_a_host_may_serve_the_page_at_any_of_its_addresses(visitor, without_python, site):
    me, page = without_python("decision_theory/index.html?preset=2"), "decision_theory"
    me.drawn().page.locator(f".contents [href='{page}/?preset=1']").dispatch_event("click")
    me.page.wait_for_url(f"{site.url}/{page}/?preset=1")
    me = visitor(outages=True)
    path = site.folder / page / "index.html"
    me.page.route(f"**/{page}?*", lambda route: route.fulfill(path=path))
    me.page.goto(f"{site.url}/{page}?preset=1")
    me.drawn().shows("error_rate", "15.9%")


def test_an_embed_runs_python_only_while_it_is_in_sight_and_needs_it(visitor, site):
    me = visitor()
    me.page.clock.install()
    fetched = archives_fetched(me)
    links = [f"curve_fitting?preset={number}&embed=on" for number in (1, 4)]
    links.append("curve_fitting?preset=1&M=9&N=15&embed=on")
    frame = '<iframe src="{}/{}" width="720" height="640" style="margin-bottom:200px"></iframe>'
    me.embed("".join(frame.format(site.url, link) for link in links))
    first, _, changed = (me.page.frame_locator("iframe").nth(i) for i in range(3))
    first.locator("[data-control=M]").fill("9")
    expect(first.locator("[data-readout=test_rms]")).to_have_text("1.187")
    expect(changed.locator(".status")).to_contain_text("Loading Python")
    me.page.wait_for_load_state("networkidle")
    assert fetched == []
    me.page.locator("iframe").last.scroll_into_view_if_needed()
    expect(changed.locator("[data-readout=test_rms]")).to_have_text("0.403", timeout=30_000)
    assert fetched.count("libraries") == 1
    (worker,) = me.page.workers
    me.page.evaluate("scrollTo(0, 0)")
    me.page.wait_for_timeout(300)
    with worker.expect_event("close"):
        me.page.clock.fast_forward(31_000)
    me.page.locator("iframe").last.scroll_into_view_if_needed()
    changed.locator("[data-control=M]").fill("8")
    expect(changed.locator("[data-readout=test_rms]")).not_to_have_text("0.403", timeout=30_000)


def test_a_courses_own_view_may_use_any_of_numpy(visit, site, values):
    me = visit("decision_theory?preset=dice")
    notes = me.page.get_by_role("link", name="Notes")
    expect(notes).to_have_attribute("href", "https://notes.example/9.9")
    fetched = archives_fetched(me)
    link = "decision_theory?preset=dice&rolls=5&present=on"
    assert_readouts(me.travel(link).readouts(), values(link, "--presets", COURSE))
    assert "numpy" in fetched
    me.travel("decision_theory?preset=dice&rolls=5")
    assert "default_rng(7)" in me.export("py").read_text("utf-8")


def test_a_png_is_drawn_here_and_svg_and_pdf_by_the_command_given(visit, site, tmp_path):
    me = visit("curve_fitting?preset=4&M=5", color_scheme="dark")
    (tmp_path / "my run's.csv").write_text(cells := "x,t\n1,2\n2,3\n3,5\n4,4\n")
    me.upload(cells, name="my run's.csv")
    me.until("upload=")
    me.tool("Pin to compare")
    me.until("pin=")
    pixels = np.array(Image.open(me.export("png")).convert("RGB"))
    for colour, least in (("paper", 1_000_000), ("orange", 3000), ("blue", 500), ("ink", 500)):
        rgb = list(bytes.fromhex(PALETTES["light"][colour][1:]))
        assert (pixels == rgb).all(axis=-1).sum() > least, colour
    me.page.locator(".tools summary").click()
    me.page.locator("[data-action=export][value=svg]").click()
    program, *arguments = shlex.split(me.page.input_value("[data-snippet=Command]"))
    subprocess.run([BIN / program, *arguments], cwd=tmp_path, check=True)
    shown = me.page.locator("[data-readout=train_rms]").inner_text()
    assert f"Training RMS {shown}" in (tmp_path / "regularisation.svg").read_text("utf-8")


def test_the_index_leads_to_files_that_are_there_and_to_the_licences(visitor, site):
    me = visitor()
    me.page.goto(site.url)
    links = me.page.eval_on_selector_all("a", "all => all.map((a) => a.href)")
    assert {f"{site.url}/decision_theory/?preset=dice", f"{site.url}/licences.txt"} <= set(links)
    me.page.get_by_role("link", name="Go to the figures").click()
    me.page.wait_for_url("**/figures/")
    links += me.page.eval_on_selector_all("a", "all => all.map((a) => a.href)")
    assert sum(link.endswith((".svg", ".pdf")) for link in links) == 2 * len(figures())
    assert all(me.page.request.get(link).ok for link in links)
    assert "\nnumpy-" in (site.folder / "licences.txt").read_text("utf-8")


def test_every_embed_fits_a_column_of_notes(without_python, site):
    me = without_python("curve_fitting", viewport={"width": 720, "height": 640})
    for demo in catalogue.demos():
        me.travel(f"{demo.app}?preset={demo.key}&embed=on").drawn()
        page = me.page.evaluate(
            "[document.documentElement.scrollWidth, document.body.scrollHeight]"
        )
        assert page == [720, 640]
        expect(me.page.locator("[data-plot]:visible").first).to_be_in_viewport(ratio=0.99)
        expect(me.page.locator("[data-control]:visible").first).to_be_in_viewport(ratio=0.99)


def test_offline_before_python_another_demo_does_not_freeze_this_one(without_python, site):
    me = without_python("curve_fitting").drawn()
    me.page.context.route("**/*-bayesian.json", lambda route: route.abort())
    me.page.locator("a[href$='curve_fitting/?preset=6']").first.dispatch_event("click")
    expect(status(me)).to_contain_text("Python")
    me.control("M").fill("9")
    me.shows("test_rms", "1.187")
    me.release()
    me.ready().at("preset=1&M=9")


def test_no_address_of_the_site_needs_a_slash_added(visit, site):
    """S3 drops the query when it adds a folder's slash."""
    me = visit("curve_fitting?preset=4")
    me.type("M", "5")
    me.page.wait_for_url("**/curve_fitting/?preset=4&M=5")
    me.button("Share").click()
    expect(me.page.locator("[data-snippet=Link]")).to_have_value(me.page.url)
    pages = me.page.content() + (site.folder / "index.html").read_text("utf-8")
    assert re.findall(r'(?:href|src)=\\?"[^"]*(?:fitting|theory)[?"]', pages) == []
