"""The entry scripts with a Panel user's additions, under each command that serves them."""

import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from tests.harness.servers import ROOT, Server, panel_serve

(EXAMPLE,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/panel.md").read_text("utf-8"), re.S)
HELLO = """
hello = pn.widgets.Button(label="Hello").servable()
hello.on_click(lambda _: setattr(demo, "link", "decision_theory?preset=kl"))
pn.pane.Str(demo.param.link, css_classes=["link"]).servable()
"""


@pytest.fixture(params=["panel serve", "prml-demos serve"])
def added_to(request, tmp_path):
    """A server for a copy of the package whose curve-fitting script has been added to."""
    shutil.copytree(ROOT / "app", tmp_path / "app")
    with (tmp_path / "app" / "curve_fitting.py").open("a", encoding="utf-8") as script:
        script.write(EXAMPLE + HELLO)
    options = {"cwd": tmp_path, "env": {"PYTHONPATH": str(tmp_path)}}
    ours = sys.executable, "-m", "app", "serve", "--port", "{port}", "--workers", "2"
    server = panel_serve(**options) if request.param == "panel serve" else Server(*ours, **options)
    with server:
        yield server
        assert "Traceback" not in server.log()


def test_stock_widgets_set_and_follow_the_demo_through_a_restart(visit, served, added_to):
    me = visit("curve_fitting?N=15", added_to.url, outages=True)
    link = me.page.locator(".link")
    expect(link).to_contain_text("curve_fitting?preset=1&N=15")
    me.page.locator(".noUi-handle").press("ArrowRight")
    me.at("preset=1&M=4&N=15")
    me.type("M", "9")
    expect(me.page.get_by_text("Training error: 0.2")).to_be_visible()
    expect(link).to_contain_text("M=9")
    me.page.go_back()
    expect(link).to_contain_text("M=4")

    added_to.stop()
    me.type("M", "1")
    added_to.start()
    expect(link).to_contain_text("M=1&N=15", timeout=60_000)
    expect(me.button("Hello")).to_be_in_viewport(ratio=1)
    me.button("Hello").click()
    me.shows("kl_pq", "0.443")
    me.page.wait_for_url("**/decision_theory?preset=5")
    me.page.close()


def test_a_page_with_nothing_added_loads_none_of_panels_scripts(visitor, served):
    me, asked = visitor(), []
    me.page.on("request", lambda request: asked.append(request.url))
    me.open("curve_fitting").type("M", "9")
    me.shows("test_rms", "1.187")
    assert [url for url in asked if "/extensions/panel/" in url] == []
    assert any(url.endswith("bokeh.min.js") for url in asked)


def test_the_app_can_stand_in_a_layout(visitor, served, tmp_path):
    (script := tmp_path / "mine.py").write_text(
        "import panel as pn\nfrom app import DemoApp\ndemo = DemoApp('curve_fitting')\n"
        "pn.Column(pn.pane.Str(demo.param.link), demo, sizing_mode='stretch_width').servable()"
    )
    with panel_serve(script) as server:
        me = visitor(server.url, outages=True)
        me.page.goto(f"{server.url}/mine?preset=4")
        me.page.frame_locator("iframe").locator("[data-control=M]").fill("5")
        expect(me.page.get_by_text("curve_fitting?preset=4&M=5")).to_be_visible()
        me.page.close()
