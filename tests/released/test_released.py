"""What each release wrote still opens, with the readouts that it gave."""

import json
import runpy
from pathlib import Path

import pytest

from tests.harness.page import Page
from tests.harness.reference import assert_readouts

FIRST, SECOND = (Path(__file__).with_name(f"version_{number}") for number in (1, 2))
RELEASED = {each: json.loads((each / "values.json").read_text("utf-8")) for each in (FIRST, SECOND)}


@pytest.fixture(autouse=True)
def course(monkeypatch):
    monkeypatch.setenv("PRML_PRESETS", str(FIRST / "course.toml"))


@pytest.mark.parametrize(
    ("version", "link"), [(version, link) for version in RELEASED for link in RELEASED[version]]
)
def test_a_link_gives_the_readouts_that_it_gave(monkeypatch, version, link):
    monkeypatch.setenv("PRML_PRESETS", str(version / "course.toml"))
    page, expected = Page(link), RELEASED[version][link]
    assert page.frame["notices"] == ""
    readouts = {readout.name: readout.value for readout in page.scene.readouts}
    assert_readouts({name: readouts[name] for name in expected}, expected)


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
    runpy.run_path(str(FIRST / script))
    assert_readouts(json.loads(capsys.readouterr().out), RELEASED[FIRST][link])
