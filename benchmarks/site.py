"""The static site: its size, how soon it draws and answers, and every preset's steps and drags."""

import gzip
import io
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from app.hosts.site import downloads, python_files
from app.state import catalogue
from benchmarks.browser import drag_time, new_page, steps, visit
from benchmarks.report import heading, ms, row
from tests.browser.visit import TRAVEL
from tests.harness.servers import BIN, free_port, nginx, prml_serve

REPEATS = 11
PRESET = "curve_fitting?preset=4"
CHANGED = f"{PRESET}&M=12"

# Pyodide as it comes, and one zip of every source that the site's own archives are cut from.
_PLAIN_WORKER = """
import { loadPyodide } from "./pyodide.mjs";
onmessage = async () => {
  const zip = fetch("sources.zip").then((response) => response.arrayBuffer());
  const pyodide = await loadPyodide();
  pyodide.unpackArchive(await zip, "zip", { extractDir: "/" });
  const { open_session } = pyodide.pyimport("app.hosts.site.browser.host");
  const session = open_session((text) => postMessage({ text }));
  onmessage = ({ data }) => session.receive(data);
  postMessage({ ready: true });
};
"""
_DRAWN_AND_CONNECTED = """async () => {
  await probe.drawn("bokeh");
  while (!document.querySelector("[data-connected]")) await new Promise(requestAnimationFrame);
  return performance.now();
}"""
_FIRST_FRAME = """async ([script, root, link]) => {
  const html = await (await fetch(root + "curve_fitting/")).text();
  const page = new DOMParser().parseFromString(html, "text/html");
  const site = JSON.parse(page.getElementById("site").textContent);
  const started = performance.now();
  const worker = new Worker(root + (script ?? site.worker), { type: "module" });
  worker.postMessage({ root, python: site.python });
  return new Promise((resolve) => (worker.onmessage = ({ data }) => {
    if (data.ready) worker.postMessage(JSON.stringify({ want: JSON.stringify([link, [], ""]) }));
    if (data.text) resolve(performance.now() - started);
  }));
}"""


def add_plain_bundle(folder):
    fetched = downloads.fetch(downloads.pins(), downloads.cache_folder(), print)
    runtime = python_files.pyodide(next(path for pin, path in fetched.items() if not pin.is_wheel))
    wheels = [path for pin, path in fetched.items() if pin.is_wheel]
    files = python_files.libraries(runtime["python_stdlib.zip"], wheels) | python_files.project()
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            if path.startswith(python_files.PACKAGES):
                archive.writestr(path.lstrip("/"), content)
    folder.mkdir()
    ours = {"sources.zip": packed.getvalue(), "worker.js": _PLAIN_WORKER.encode()}
    for name, content in (runtime | ours).items():
        (folder / name).write_bytes(content)


def compressing_host(folder, scratch):
    """nginx, sending text and WebAssembly compressed as GitHub Pages does."""
    for file in list(folder.rglob("*")):
        if file.suffix in (".html", ".js", ".mjs", ".css", ".json", ".wasm"):
            Path(f"{file}.gz").write_bytes(gzip.compress(file.read_bytes(), 6))
    port = free_port()
    types = "text/html html; text/css css; text/javascript js mjs; application/wasm wasm;"
    site = f"listen 127.0.0.1:{port}; root {folder}; gzip_static on; types {{ {types} }}"
    return nginx(scratch, f"server {{ {site} }}", port=port)


def connected(page):
    page.wait_for_selector("html[data-connected]", timeout=60_000)


def gzipped_megabytes(browser, folder, url, *, with_python):
    """Add up a first visit's files. Those stored for use offline count only `with_python`."""
    page, requests = new_page(browser), []
    page.context.on("request", lambda request: requests.append(request))
    visit(page, url)
    if with_python:
        connected(page)
    paths = {request.url for request in requests if with_python or not request.service_worker}
    page.close()
    files = {folder / urlsplit(path).path[1:] for path in paths if path.startswith("http")}
    files = {file / "index.html" if file.is_dir() else file for file in files}
    wanted = (file for file in files if with_python or file.suffix != ".bin")
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in wanted) / 1e6


def first_visits(browser, measures):
    """The median of each measure, in turns so that they share whatever else the machine does."""
    times = {name: [] for name in measures}
    for _ in range(REPEATS):
        for name, measure in measures.items():
            page = new_page(browser)
            times[name].append(measure(page))
            page.close()
    return {name: np.median(samples) for name, samples in times.items()}


def sizes(browser, folder, host):
    links = [f"{demo.app}?preset={demo.preset.slug}" for demo in catalogue.demos()]
    picture, link = max(
        (gzipped_megabytes(browser, folder, f"{host}/{link}", with_python=False), link)
        for link in links
    )
    everything = gzipped_megabytes(browser, folder, f"{host}/{link}", with_python=True)
    row(f"The largest preset's picture and slider, gzipped: `{link}`", f"{picture:.3f} MB")
    row("The same with Python, and all that is stored for use offline", f"{everything:.2f} MB")


def loading(browser, host):
    def first_frame(page, script=None):
        page.goto(f"{host}/licences.txt")
        return page.evaluate(_FIRST_FRAME, [script, f"{host}/", CHANGED])

    def served(page):
        """There the slider works only once a session is open."""
        page.goto(f"{server.url}/{PRESET}", wait_until="commit")
        return page.evaluate(_DRAWN_AND_CONNECTED)

    with prml_serve() as server:
        times = first_visits(
            browser,
            {
                "Preset 4 drawn, its slider working": lambda page: visit(page, f"{host}/{PRESET}"),
                "The same from the server": served,
                "A changed link drawn, from the site": lambda page: visit(
                    page, f"{host}/{CHANGED}"
                ),
                "Python answers": first_frame,
                "The same from plain sources": lambda page: first_frame(page, "plain/worker.js"),
            },
        )
    for what, median in times.items():
        row(what, f"{median:.0f} ms")
    row("Their ratio", f"{times['Python answers'] / times['The same from plain sources']:.2f}")


def every_preset(browser, host):
    heading("The site: a step from the build's frames; a step made by Python; a drag")
    page = new_page(browser)
    visit(page, f"{host}/{PRESET}")
    connected(page)

    def travel(link):
        page.evaluate(TRAVEL, link)
        page.wait_for_timeout(500)

    for demo in catalogue.demos():
        link, results = f"{demo.app}?preset={demo.key}", []
        # No frames are made beforehand with the numbers hidden, so there Python makes each.
        for each in (link, f"{link}&readouts=off"):
            travel(each)
            has_slider = page.locator("[type=range]").count()
            results.append(ms(steps(page, "[type=range]", "main", "bokeh")) if has_slider else "–")
        travel(link)
        row(f"{demo.app} {demo.preset.slug}", "; ".join([*results, drag_time(page)]))


def run(browser):
    heading("The static site")
    with tempfile.TemporaryDirectory() as name:
        folder, started = Path(name) / "site", time.perf_counter()
        subprocess.run([BIN / "prml-demos", "site", folder], check=True, capture_output=True)
        row("`prml-demos site`", f"{time.perf_counter() - started:.0f} s")
        add_plain_bundle(folder / "plain")
        with compressing_host(folder, Path(name)) as host:
            sizes(browser, folder, host.url)
            loading(browser, host.url)
            every_preset(browser, host.url)
