"""The site's service worker. Going offline here means that the host has really stopped."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from app.hosts import assets
from app.hosts.site.offline import add_service_worker
from app.hosts.site.output_folder import SiteFiles, earlier_files
from tests.harness.servers import static_host

CHANGED = "curve_fitting/?M=9&N=15"
UNTIL_STORED = """async ([name, wanted, unwanted]) => {
    for (const deadline = Date.now() + 20000; Date.now() < deadline; ) {
        const urls = (await (await caches.open(name)).keys()).map(({ url }) => url).join(" ");
        const { active, installing } = (await navigator.serviceWorker.getRegistration()) ?? {};
        const has = (part) => urls.includes(part);
        const settled = active?.state === "activated" && !installing;
        if (settled && wanted.every(has) && !unwanted.some(has)) return urls;
        await new Promise((resolve) => setTimeout(resolve, 20));
    }
    throw new Error(`never stored ${wanted} without ${unwanted}`);
}"""


@pytest.fixture
def web_space(site, tmp_path):
    """A host of its own, with a copy of the site under /demos."""
    shutil.copytree(site.folder, tmp_path / "demos")
    with static_host(tmp_path) as running:
        yield running


@pytest.fixture
def me(visitor, web_space):
    return visitor(f"{web_space.url}/demos", outages=True)


def stored(me, *wanted, without=()):
    """Wait until the site's cache has addresses with each of `wanted` in them, and return all."""
    return me.page.evaluate(UNTIL_STORED, [f"prml-demos {me.url}/", wanted, without])


def build_of(me):
    return me.page.get_attribute("meta[name=build]", "content")


def next_build(folder):
    """The site in `folder`, with new addresses for its scripts and for the project's Python."""
    names = earlier_files(folder) - {"service-worker.js"}
    (demos,) = (name for name in names if name.endswith("-demos.bin"))

    def renamed(text):
        return text.replace(assets.version(), "newer").replace(demos, "assets/newer-demos.bin")

    site = SiteFiles()
    for name in names:
        content = (folder / name).read_bytes()
        if name.endswith(".html"):
            content = re.sub('<meta name="build".*\n', "", renamed(content.decode())).encode()
        site.files[renamed(name)] = content
    add_service_worker(site)
    return site


def test_one_visit_is_enough_for_every_page_and_link_through_reloads_and_back(me, web_space):
    me.open("curve_fitting/?preset=4")
    cells = "größe;t\n1;1,5\n2;3,5\n3;5,5\n".encode("cp1252")  # which needs the file readers
    file = {"name": "run.csv", "mimeType": "text/csv", "buffer": cells}
    me.page.set_input_files("input[type=file]", file)
    me.button("Fit these columns").click()
    me.until("upload=")
    readouts = me.readouts()
    stored(me, "wasm", "libraries", "demos.bin", "readers", "regularisation")
    web_space.stop()
    assert me.reload().readouts() == readouts
    me.page.goto(f"{me.url}/")
    me.page.locator("a.card[href^=decision_theory][href$='preset=1']").click()
    me.drawn().shows("error_rate", "15.9%")
    me.page.go_back()
    expect(me.page.locator("h1")).to_contain_text("Grab the chapter")
    for address in ("curve_fitting", "curve_fitting/", "curve_fitting/index.html"):
        me.page.goto(f"{me.url}/{address}?preset=4")
        me.shows("test_rms", "0.393")


def test_a_new_build_replaces_the_old_one_once_it_is_whole(me, web_space, tmp_path):
    me.open(CHANGED)
    first, newer = build_of(me), next_build(tmp_path / "demos")
    stored(me, "wasm", "libraries", "demos.bin")
    me.page.goto(f"{me.url}/")

    # An upload that has reached the worker and the index, but not yet the scripts.
    for name in ("service-worker.js", "index.html"):
        (tmp_path / "demos" / name).write_bytes(newer.files[name])
    state = me.page.evaluate("""async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
    }""")
    assert state == "redundant"
    web_space.stop()
    me.page.reload()
    assert build_of(me) == first

    newer.write(tmp_path / "demos")
    web_space.start()
    me.page.reload()
    second = build_of(me)
    assert second != first
    # Only the index was opened, and yet the new build's Python takes the place of the old.
    urls = stored(me, second, "newer-demos.bin", without=[first, assets.version()])
    assert urls.count("demos.bin") == 1
    web_space.stop()
    me.open(CHANGED).shows("test_rms", "0.403")
    assert build_of(me) == second


def test_sites_on_one_origin_leave_each_other_alone(me, web_space, tmp_path):
    # The other site is at the root, so its worker also sees the addresses under /demos.
    other = next_build(tmp_path / "demos")
    for name, content in other.files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    builds = {}
    for me.url in (f"{web_space.url}/demos", web_space.url):
        me.page.goto(f"{me.url}/")
        builds[me.url] = build_of(me)
        assert ".bin" not in stored(me, "bokeh")
    # Some sites' workers delete every cache of the origin. The next visit fills ours again.
    me.page.evaluate("name => caches.delete(name)", f"prml-demos {me.url}/")
    me.page.reload()
    stored(me, "bokeh", "index-page")
    web_space.stop()
    for url, build in builds.items():
        me.page.goto(f"{url}/")
        assert build_of(me) == build
    assert len(set(builds.values())) == 2


def test_an_embed_installs_nothing(me):
    me.page.clock.install()
    me.embed(f'<iframe src="{me.url}/curve_fitting/?embed=on" width="720" height="640"></iframe>')
    frame = me.page.frame_locator("iframe")
    frame.locator("[data-control=M]").fill("9")
    expect(frame.locator("[data-readout=test_rms]")).to_have_text("1.187")
    expect(frame.locator("canvas").first).to_be_visible()
    me.page.clock.run_for(2000)
    assert me.page.evaluate("navigator.serviceWorker.getRegistrations()") == []


def test_without_a_secure_context_the_site_works_and_logs_nothing(visit, site):
    me = visit(CHANGED, site.called("demos.example"))
    me.shows("test_rms", "0.403")
    assert me.page.evaluate("[isSecureContext, 'caches' in window]") == [False, False]
