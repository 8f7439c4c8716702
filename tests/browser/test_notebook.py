"""A Demo in a real JupyterLab and in a stock Panel template, both from the installed wheel."""

import os
import re
import secrets
import subprocess
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.visit import _DRAWN, Visit
from tests.harness.servers import BIN, ROOT, Server

PATIENCE = 60_000
# Playwright's own colour scheme would override the one that a frame is given.
DESK = {"viewport": {"width": 1280, "height": 1500}, "color_scheme": "null"}
OUTSIDE = """() => {
    const { font, color, background } = getComputedStyle(document.body);
    return [font, color, background, history.length, location.href, document.fonts.size];
}"""
CELLS = [
    "import app, core\nfrom app import Demo\nprint(app.__file__)\n"
    'first = Demo("curve_fitting?preset=4")\nfirst',
    "data = core.sine_data(n=500)\n"
    'second = Demo("regularisation", M=12, own=(data.x, data.t))\nsecond',
    "",
]
APP = """
import panel as pn
from app import Demo

demo = Demo("regularisation")
order = pn.widgets.IntInput.from_param(demo.param.M, css_classes=["order"])
error = pn.bind(lambda readouts: f"Error: {readouts['test_rms']:.3f}", demo.param.readouts)
template = pn.template.BootstrapTemplate(sidebar=[order, error, pn.Param(demo)], main=[demo])
template.servable()
"""
# What Panel writes by itself, and not through Bokeh, can be stranded in its queue.
PANELS_WRITES = """
def write_events(document, connections, events, write=pn.io.document.write_events):
    print("Panel wrote", *(type(event).__name__ for event in events), flush=True)
    write(document, connections, events)

pn.io.document.write_events = write_events
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The environment in which Python finds the wheel's files, and not this folder's."""
    folder = tmp_path_factory.mktemp("wheel")
    pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
    alone = ["--no-deps", "--no-index"]
    subprocess.run([*pip, "wheel", *alone, "--no-build-isolation", "-w", folder, ROOT], check=True)
    (wheel,) = folder.glob("*.whl")
    site = folder / "installed"
    subprocess.run([*pip, "install", *alone, "--no-compile", "--target", site, wheel], check=True)
    assert (site / "core" / "py.typed").exists()
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(site), os.getenv("PYTHONPATH")]))}


class Lab(Visit):
    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def command(self, name, **arguments):
        self.page.evaluate("([n, a]) => { jupyterapp.commands.execute(n, a); }", [name, arguments])

    def run(self, index, code=None):
        editor = self.cell(index).locator(".cm-content")
        editor.click()
        if code:
            editor.fill(code)
        self.page.keyboard.press("Control+Enter")
        return self.cell(index).locator(".jp-OutputArea")


@pytest.fixture
def lab(browser, installed, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), tmp_path / "two.ipynb")
    homes = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    token = secrets.token_hex()
    env = (
        installed | {name: str(tmp_path / f".{name}") for name in homes} | {"JUPYTER_TOKEN": token}
    )
    options = [
        *("--ip=127.0.0.1", "--port={port}", "--no-browser", "--allow-root"),
        "--expose-app-in-browser",
        # Each of these would have the server call another host.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with Server(BIN / "jupyter-lab", *options, env=env, cwd=tmp_path) as server:
        # JupyterLab's own warnings are not ours to mend, so only errors and requests are faults.
        me = Lab(browser, server.url, outages=True, **DESK)
        me.page.set_default_timeout(PATIENCE)
        me.page.goto(f"{server.url}/lab/tree/two.ipynb?token={token}")
        me.page.get_by_text(re.compile(r"\| Idle")).wait_for()
        yield me
        me.page.context.close()
    assert me.faults == []


def live(holder):
    """The page of the demo in `holder`, once Python has answered it and it has drawn."""
    frame = holder.locator("iframe").element_handle().content_frame()
    frame.wait_for_selector("html[data-connected]")
    frame.wait_for_function(_DRAWN)
    return frame


def shows(frame, readout, text):
    expect(frame.locator(f"[data-readout={readout}]")).to_have_text(text, timeout=PATIENCE)


def prints(lab, code, text):
    """What a page has sent may still be on its way when the cell runs, so it may run again."""
    for _ in range(20):
        mark = secrets.token_hex(4)
        output = lab.run(2, f"print({code}, '{mark}')")
        expect(output).to_contain_text(mark, timeout=PATIENCE)
        if (printed := output.inner_text().replace(mark, "").strip()) == text:
            break
    assert printed == text


def test_two_demos_in_jupyterlab_follow_python_and_python_follows_them(lab, tmp_path):
    before = lab.page.evaluate(OUTSIDE)
    expect(lab.run(0)).to_contain_text("installed/app/__init__.py", timeout=PATIENCE)
    first = live(lab.cell(0))
    shows(first, "test_rms", "0.393")
    expect(lab.cell(0).locator("img")).to_be_hidden()
    lab.run(1)
    second = live(lab.cell(1))
    expect(second.locator("[data-control=M]")).to_have_value("12")
    expect(second.locator(".own")).to_contain_text("500 rows")
    expect(second.locator("button:visible", has_text=re.compile("Share|Your data"))).to_have_count(
        0
    )

    lab.run(2, "first.ln_lambda = None; second.M = 2")
    shows(first, "test_rms", "1.187")
    expect(second.locator("[data-control=M]")).to_have_value("2")

    for order in range(3, 8):
        second.locator("[data-control=M]").fill(str(order))
    point = first.locator("[data-handle='Point 3']")
    point.scroll_into_view_if_needed()
    lab.drag(lab.centre(point), (0, 60))
    expect(first.locator("[data-readout=test_rms]")).not_to_have_text("1.187")
    prints(lab, "first.M, second.M, len(first.points), len(second.own[0])", "9 7 20 500")
    # In the notebook itself, these keys would delete the cell.
    point.press("d")
    point.press("d")
    expect(lab.page.locator(".jp-Notebook .jp-Cell")).to_have_count(3)
    assert lab.page.evaluate(OUTSIDE) == before

    lab.run(2, "first.link = 'regularisation'")
    shows(first, "test_rms", "0.393")
    first.get_by_role("button", name="Try this").click()
    first.get_by_role("button", name="Show me").click()
    prints(lab, "'answer=on' in first.link", "True")

    first.get_by_role("button", name="Controls").click()
    lab.run(2, "import os, time\nwhile not os.path.exists('go'): time.sleep(0.05)")
    first.locator("input[type=text][data-set=M]").fill("2")
    lab.page.keyboard.press("Enter")
    expect(first.locator(".status")).to_contain_text("Waiting for Python", timeout=PATIENCE)
    (tmp_path / "go").touch()
    expect(first.locator(".status")).to_be_empty(timeout=PATIENCE)
    prints(lab, "first.M", "2")
    expect(first.locator("[data-control=M]")).to_have_value("2")

    lab.page.evaluate("jupyterapp.commands.execute('docmanager:save')")
    lab.page.reload()
    first = live(lab.cell(0))
    expect(first.locator("[data-control=M]")).to_have_value("2")

    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    first.wait_for_function("matchMedia('(prefers-color-scheme: dark)').matches")


def test_a_demo_in_a_stock_template_follows_a_stock_widget_and_back(browser, installed, tmp_path):
    (tmp_path / "mine.py").write_text(APP + PANELS_WRITES, "utf-8")
    command = BIN / "panel", "serve", "mine.py", "--port", "{port}", "--address", "127.0.0.1"
    origin = "--allow-websocket-origin", "127.0.0.1:{port}"
    with Server(*command, *origin, env=installed, cwd=tmp_path) as server:
        me = Visit(browser, server.url, outages=True)
        me.page.goto(f"{server.url}/mine", timeout=PATIENCE)
        demo, order = live(me.page), me.page.locator(".order input")
        order.fill("0")
        order.press("Enter")
        shows(demo, "test_rms", "0.750")
        demo.locator("[data-control=M]").fill("3")
        expect(order).to_have_value("3", timeout=PATIENCE)
        expect(me.page.get_by_text("Error: 0.356")).to_be_visible()
        me.page.context.close()
        assert "Traceback" not in server.log()
        assert "Panel wrote ModelChangedEvent" in server.log()
        assert "MessageSentEvent" not in server.log()
    assert me.faults == []
