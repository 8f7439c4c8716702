import json
import math
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.harness.reference import REFERENCE, assert_readouts
from tests.harness.servers import ROOT


@pytest.mark.parametrize("link", REFERENCE)
def test_reference_links(values, link):
    assert_readouts(values(link), REFERENCE[link])


@pytest.mark.parametrize(
    ("link", "expected", "tolerance"),
    [
        (
            "curve_fitting?preset=bayes-rule",
            {"p_apple": 11 / 20, "p_red_given_orange": 2 / 3},
            1e-15,
        ),
        ("curve_fitting?preset=joint", {"total": 60, "row_totals": [33, 27]}, 0),
        ("curve_fitting?preset=density", {"mode_y": math.exp(-1)}, 1e-15),
        ("curve_fitting?preset=likelihood&N=5", {"variance_bias": 4 / 5}, 1e-15),
        *(
            (f"curve_fitting?preset=cells&D={D}", {"cells": n}, 0)
            for D, n in ((1, 4), (2, 16), (3, 64))
        ),
        ("curve_fitting?preset=cells&D=10", {"coefficients": 286}, 0),
        ("curve_fitting?preset=cells&D=100", {"coefficients": 176_851}, 0),
        ("curve_fitting?preset=dimensions&D=100&epsilon=0.01", {"shell_fraction": 0.634}, 5e-4),
        ("curve_fitting?preset=dimensions&D=1000", {"radial_mode": math.sqrt(999)}, 1e-13),
        ("decision_theory?preset=regression-loss&q=2", {"minimiser": 2}, 1e-11),
        ("decision_theory?preset=regression-loss&q=1", {"minimiser": 1.6783469900166605}, 1e-11),
        ("decision_theory?preset=regression-loss&q=0.001", {"minimiser": 1.347, "mode": 1}, 1e-3),
        (
            "decision_theory?preset=mutual-information",
            {"entropy_x": 0.6365, "joint_entropy": 1.0986, "mutual_information": 0.1744},
            5e-5,
        ),
        ("curve_fitting?M=1&points=0,0,0.5,1,1,0", {"w": [1 / 3, 0]}, 1e-14),
        ("curve_fitting?M=1&points=0.5,0,0.5,1", {"w": [0.4, 0.2], "train_rms": 0.5}, 1e-14),
    ],
)
def test_the_chapters_numbers(values, link, expected, tolerance):
    found = values(link)
    for name, value in expected.items():
        assert found[name] == pytest.approx(value, rel=0, abs=tolerance)


def test_each_link_gets_a_line(cli):
    _, out, _ = cli(
        "values", "https://host.example/course/curve_fitting/?M=0#top", "decision_theory"
    )
    assert [next(iter(json.loads(line))) for line in out.splitlines()] == [
        "train_rms",
        "boundaries",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["values", "curve_fitting?M=16"], "M takes a whole number from 0 to 15"),
        (["values", "curve_fitting", "nowhere?preset=1"], "must name the app"),
        (["values", "curve_fitting?preset=99"], "preset takes"),
        (["values", "curve_fitting?alpha=1"], "alpha does not act"),
        (["values", "curve_fitting", "--data", "absent.csv"], "absent.csv: No such file"),
        (["values", "curve_fitting", "--x", "1"], "--data"),
        (["export", "curve_fitting", "-o", "figure.bmp"], "the formats are"),
        (["export", "curve_fitting", "-o", "absent/figure.csv"], "No such file"),
        (["serve", "--port", "70000"], "--port"),
        (["serve", "--presets", "absent.toml"], "absent.toml"),
        ([], "COMMAND"),
    ],
)
def test_bad_input_is_one_line_and_exit_2(cli, arguments, cause):
    code, out, err = cli(*arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_an_export_never_overwrites_its_data(cli, tmp_path):
    (data := tmp_path / "d.csv").write_text("1,2\n2,3\n3,5\n")
    assert cli("export", "curve_fitting", "--data", data, "-o", data)[0] == 2
    assert data.read_text() == "1,2\n2,3\n3,5\n"


@pytest.mark.parametrize("output", ["course.toml", "d.csv", "dice.py", "alias.csv"])
def test_an_export_never_overwrites_a_file_of_the_course(cli, tmp_path, monkeypatch, output):
    monkeypatch.chdir(tmp_path)
    Path("d.csv").write_text("1,2\n2,3\n4,5\n")
    Path("alias.csv").symlink_to("d.csv")
    shutil.copy(ROOT / "tests" / "browser" / "course" / "dice.py", ".")
    Path("course.toml").write_text(
        '[[preset]]\nslug = "a"\nview = "orders"\ntitle = "A"\ndata = { file = "d.csv" }\n'
        '[[preset]]\nslug = "b"\nview = "dice.py"\ntitle = "B"\n'
    )
    before, course = Path(output).read_bytes(), tmp_path / "course.toml"
    code, _, said = cli("export", "curve_fitting", "--presets", course, "-o", output)
    assert (code, Path(output).read_bytes()) == (2, before)
    assert "one of this command's inputs" in said


def test_a_write_that_fails_leaves_the_old_file_whole(tmp_path):
    (old := tmp_path / "out.csv").write_text("the old file")
    done = subprocess.run(
        [sys.executable, "-m", "app", "export", "curve_fitting", "-o", old],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (2, f"prml-demos: {old}: File too large\n")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(old, "the old file")]
