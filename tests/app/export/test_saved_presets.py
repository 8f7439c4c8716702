"""Any state, saved as a preset and reopened from another folder, is the same."""

import os
import tempfile
from pathlib import Path
from unittest import mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app import export
from app.readers.sheet import Sheet
from app.state import catalogue
from app.state.screens import Screens
from tests.app.strategies import queries
from tests.harness.page import Page

ROWS = "".join(f"{i / 7},{i % 5},{i * i % 11 - i / 90}\n" for i in range(300))
UPLOADS = {"f": Sheet.read(f'a,b,"c ""d"""\n{ROWS}'.encode(), "Pasted cells")}


def in_a_course(*pages):
    """Serve the pages' saved presets, from one file in a new folder."""
    folder = Path(tempfile.mkdtemp())
    content = b"\n".join(export.state_as("toml", page.state, Screens()) for page in pages)
    (folder / "course.toml").write_bytes(content)
    return mock.patch.dict(os.environ, PRML_PRESETS=str(folder / "course.toml"))


def assert_reopens(page):
    page.do(["set", "present", "", "off"], ["set", "ask", "", "off"])
    with in_a_course(page):
        demo = catalogue.demos()[-1]
        again = Page(f"{demo.app}?preset={demo.key}")
        lines = [name for name in page.frame if name.startswith("lines:")]
        assert again.frame["notices"] == ""
        assert again.scene.readouts == page.scene.readouts
        assert {n: again.frame[n] for n in lines} == {n: page.frame[n] for n in lines}
        assert bool(again.frame.get("guide")) == bool(page.frame.get("guide"))


@pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
@settings(max_examples=8)
@given(st.data())
def test_any_link(demo, data):
    assert_reopens(Page(f"{demo.app}?{data.draw(queries(demo))}"))


@pytest.mark.parametrize("preset", range(1, 8))
@pytest.mark.parametrize("data", ["upload=f&t_column=3", "own_points=1,5,2,7,4,8,9,3", "seed=9"])
def test_own_data_and_a_pin(preset, data):
    page = Page(f"curve_fitting?preset={preset}&{data}", UPLOADS)
    assert_reopens(page.command("pin").do(["set", "M", "", "2"]))


def test_a_course_preset_whose_data_are_in_another_folder(tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "d.csv").write_text(ROWS)
    (tmp_path / "c.toml").write_text(
        '[[preset]]\nslug = "c"\nview = "bayesian"\ntitle = "C"\ndata = { file = "data/d.csv" }\n'
        '[[preset.steps]]\nquestion = "{x}?"\nvalues = { M = 1 }'
    )
    monkeypatch.setenv("PRML_PRESETS", str(tmp_path / "c.toml"))
    assert_reopens(Page("curve_fitting?preset=c&M=2"))


def test_two_saves_of_one_view_fit_in_one_file():
    with in_a_course(Page("curve_fitting?M=1"), Page("curve_fitting?M=2")):
        assert [demo.values["M"] for demo in catalogue.demos()[-2:]] == [1, 2]


def test_saved_steps_lead_back_to_the_cases_that_they_are_about():
    original = Page("curve_fitting?preset=6")
    with in_a_course(Page("curve_fitting?preset=6&seed=3&points=0,1,1,0&beta=2")):
        saved = Page(f"curve_fitting?preset={catalogue.demos()[-1].key}")
        saved.command("forward")
        for _ in range(7):
            assert saved.command("forward").text("guide", "readouts").replace(
                "Start again", "Next demo"
            ) == original.command("forward").text("guide", "readouts")


def test_the_clicker_shows_a_saved_case_before_its_steps_in_both_directions():
    page = Page("curve_fitting?M=7&seed=3")
    with in_a_course(page):
        clicker = Page("decision_theory?preset=mutual-information&step=4&answer=on")
        assert clicker.command("forward").readouts == page.readouts
        assert clicker.command("forward").readouts == Page("curve_fitting").readouts
        assert clicker.command("back").readouts == page.readouts
        assert "mutual-information" in clicker.command("back").query
