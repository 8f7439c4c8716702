"""Every test that opens a link runs against the server and against the static site.

Python takes seconds to start on each page of the site, so by default it gets only its own tests,
and a few that touch each of its parts. `-m ""` runs them all.
"""

import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.visit import Visit
from tests.harness import chromium
from tests.harness.servers import BIN, panel_serve, prml_serve, static_host

COURSE = Path(__file__).parent / "course" / "course.toml"
ALWAYS_ON_THE_SITE = (
    "test_every_reference_link_gives_its_readouts",
    "test_a_handle_follows[site-points-mouse",
    "test_a_number_is_held_back",
    "test_an_upload_is_previewed",
)
expect.set_options(timeout=20_000)


class Host(NamedTuple):
    name: str
    port: int
    path: str = ""
    folder: Path | None = None

    @property
    def url(self):
        return self.called("127.0.0.1")

    def called(self, host_name):
        return f"http://{host_name}:{self.port}{self.path}"


def pytest_generate_tests(metafunc):
    if "host" not in metafunc.fixturenames:
        return
    if "server" in metafunc.fixturenames or metafunc.definition.get_closest_marker("server_only"):
        names = ["server"]
    else:
        names = ["site"] if "site" in metafunc.fixturenames else ["server", "site"]
    metafunc.parametrize("host", names, indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        is_shared = _is_on_the_site(item) and "site" not in item.fixturenames
        if is_shared and not item.name.startswith(ALWAYS_ON_THE_SITE):
            item.add_marker("exhaustive")
    # Playwright's event loop stays in a process, where `asyncio.run` then fails, so these go last.
    # The site's go together, so that one process builds it.
    items.sort(key=lambda item: (item.path.parent == Path(__file__).parent, _is_on_the_site(item)))


def _is_on_the_site(item):
    return getattr(getattr(item, "callspec", None), "params", {}).get("host") == "site"


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield chromium.launch(playwright, "--host-resolver-rules=MAP *.example 127.0.0.1")


@pytest.fixture(scope="package")
def server():
    """Plain `panel serve`, which must have every feature of the pages."""
    with panel_serve() as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture(scope="package")
def served():
    """`prml-demos serve`, which has the index too."""
    with prml_serve("--workers", "1") as running:
        yield running


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    """With a course of its own, under a path, on the plainest of hosts."""
    root, path = tmp_path_factory.mktemp("www"), "/~ml/demos"
    notes = "https://notes.example/{section}"
    command = [
        BIN / "prml-demos",
        "site",
        f"{root}{path}",
        "--presets",
        COURSE,
        "--notes-url",
        notes,
    ]
    built = subprocess.run(command, capture_output=True, text=True)
    assert built.returncode == 0, built.stderr
    with static_host(root) as running:
        yield Host("site", running.port, path, Path(f"{root}{path}"))


@pytest.fixture
def host(request):
    running = request.getfixturevalue(request.param)
    return running if request.param == "site" else Host("server", running.port)


@pytest.fixture
def visitor(browser, host):
    """A new visitor. A console error or a request to another host fails the test."""
    visits = []

    def arrive(url=None, **options):
        visits.append(Visit(browser, url or host.url, **options))
        return visits[-1]

    yield arrive
    faults = [fault for each in visits for fault in each.faults]
    for each in visits:
        each.page.context.close()
    assert faults == []


@pytest.fixture
def visit(visitor):
    """Open a link as a new visitor, and wait until Python answers."""
    return lambda link, url=None, **options: visitor(url, **options).open(link)
