"""The page in WebKit, the engine of every browser on an iPhone, by Debian's webkit2gtk-driver."""

import json
import shutil
import subprocess
import time
import urllib.request

import pytest

from tests.harness.servers import Server

pytestmark = pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")),
    reason="WebKitWebDriver or Xvfb is not installed",
)
RIGHT, END = "\ue014", "\ue010"


class WebKit:
    def __init__(self, url):
        self.url = url
        self.url += "/session/" + self.call("/session", capabilities={})["sessionId"]

    def call(self, path, method="POST", **body):
        request = urllib.request.Request(self.url + path, json.dumps(body).encode(), method=method)
        return json.load(urllib.request.urlopen(request, timeout=60))["value"]

    def until(self, condition):
        for _ in range(300):
            if self.call("/execute/sync", script=f"return Boolean({condition})", args=[]):
                return
            time.sleep(0.1)
        raise AssertionError(f"never true: {condition}")

    def act(self, selector, action, **body):
        self.until(f"document.querySelector({json.dumps(selector)})")
        (element,) = self.call("/element", using="css selector", value=selector).values()
        self.call(f"/element/{element}/{action}", **body)


@pytest.fixture
def webkit(display):
    env = {"DISPLAY": display}
    with Server("WebKitWebDriver", "--port={port}", env=env) as driver:
        browser = WebKit(driver.url)
        yield browser
        browser.call("", "DELETE")


@pytest.fixture
def display():
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"],
        stdout=subprocess.PIPE,
        text=True,
    ) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


def test_it_draws_slides_to_the_end_and_shares(webkit, server):
    webkit.call("/url", url=f"{server.url}/curve_fitting?M=8")
    webkit.until("'connected' in document.documentElement.dataset")
    webkit.until("document.querySelector('[data-plot] .names span')")
    webkit.act("[data-control=M]", "value", text=RIGHT)
    webkit.until("document.querySelector('[data-readout=test_rms]').textContent === '1.187'")
    webkit.act("[data-control=M]", "value", text=END + RIGHT)
    webkit.until("location.search === '?preset=1&M=15'")
    for _ in range(2):
        webkit.call(
            "/execute/sync", script="document.querySelector('[data-action=share]').click()", args=[]
        )
    webkit.until("document.querySelector('dialog[open] [data-snippet=Link]')?.value.endsWith('15')")
    webkit.until("!document.querySelector('[role=alert]')")
