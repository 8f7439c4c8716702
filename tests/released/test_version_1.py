"""Links, preset files and scripts that release 1.0.0 wrote, with the readouts that it gave."""

import json
import runpy
from pathlib import Path

import pytest

from tests.harness.page import Page
from tests.harness.reference import assert_readouts

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "values.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def course(monkeypatch):
    monkeypatch.setenv("PRML_PRESETS", str(HERE / "course.toml"))


@pytest.mark.parametrize("link", RELEASED)
def test_a_link_gives_the_readouts_that_it_gave(link):
    page = Page(link)
    assert page.frame["notices"] == ""
    assert_readouts({name: page.readouts[name] for name in RELEASED[link]}, RELEASED[link])


def test_braces_in_a_step_stay_as_they_were_typed():
    page = Page("decision_theory?preset=braces")
    assert "Take {kl_pq}, {{both}} and a lone {. Is {0} in {0, 1}?" in page.text("guide")
    assert "Yes }." in page.command("forward").text("guide")


@pytest.mark.parametrize(
    ("script", "link"),
    [
        ("decision.py.txt", "decision_theory?second_mode=0.3&reject_cost=0.1&x_hat=1"),
        ("bayesian.py.txt", "curve_fitting?preset=6&N=25"),
    ],
)
def test_an_exported_script_prints_what_it_printed(capsys, script, link):
    runpy.run_path(str(HERE / script))
    assert_readouts(json.loads(capsys.readouterr().out), RELEASED[link])
