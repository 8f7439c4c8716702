"""The build's refusals, and what of a course it takes. tests/browser opens what it makes."""

from pathlib import Path

import pytest

from app.hosts.site import python_files

DICE = (Path(__file__).parents[3] / "browser" / "course" / "dice.py").read_text("utf-8")
COURSE = """
[[preset]]
slug = "dice"
title = "Dice"
view = "views/dice.py"

[[preset]]
slug = "lab"
title = "Lab"
view = "orders"
data = { file = "../lab.csv" }
"""


@pytest.fixture
def course(tmp_path):
    (tmp_path / "course" / "views").mkdir(parents=True)
    (tmp_path / "course" / "views" / "dice.py").write_text(DICE, "utf-8")
    (tmp_path / "course" / "marks.csv").write_text("private")
    (tmp_path / "lab.csv").write_text("x,t\n1,2\n2,3\n3,5\n")
    (file := tmp_path / "course" / "week.toml").write_text(COURSE)
    return file


def test_only_the_files_that_a_course_names_go_with_it(course, monkeypatch):
    monkeypatch.setenv("PRML_PRESETS", str(course))
    place, files = python_files.course(course)
    assert files[place] == course.read_bytes()
    assert files.keys() == {"/course/week.toml", "/course/views/dice.py", "/lab.csv"}


def test_a_folder_in_use_and_a_missing_node_are_refused_before_any_work(cli, tmp_path, monkeypatch):
    (tmp_path / "notes.tex").write_text("mine")
    code, _, said = cli("site", tmp_path)
    assert (code, said.count("\n")) == (2, 1)
    assert "holds notes.tex" in said
    monkeypatch.setenv("PATH", str(tmp_path))
    code, _, said = cli("site", tmp_path / "new")
    assert (code, said.count("\n")) == (2, 1)
    assert "needs Node.js" in said


def test_a_view_that_cannot_run_in_a_browser_stops_the_build(cli, course, tmp_path):
    view = course.parent / "views" / "dice.py"
    view.write_text(DICE.replace("import numpy", "import dbm.dumb\nimport numpy"), "utf-8")
    code, _, said = cli("site", tmp_path / "site", "--presets", course)
    assert code == 2
    assert "do not run in the browser's Python" in said
    assert "dice.py, line 3: ModuleNotFoundError" in said
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    "url", ["example.org", "javascript:x", "https://a.example/?x=1", "http://"]
)
def test_a_public_url_must_be_a_sites_address(cli, url):
    code, _, said = cli("serve", "--public-url", url)
    assert code == 2
    assert "--public-url: takes the site's address" in said
