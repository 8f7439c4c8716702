"""A lecturer's own view: the example in docs/views.md, and mistakes in it."""

import json
import runpy

import pytest
from scipy import stats

from app import Demo
from app.kit.scene.styles import STYLES
from tests.harness.page import Page
from tests.test_docs import blocks

COIN, LINK = blocks("docs/views.md", "python")[0], "decision_theory?preset=coin&heads=0.2"


@pytest.fixture
def course(tmp_path, cli, monkeypatch):
    def write(source):
        (tmp_path / "coin.py").write_text(source, "utf-8")
        (file := tmp_path / "course.toml").write_text(blocks("docs/views.md", "toml")[0], "utf-8")
        monkeypatch.setenv("PRML_PRESETS", str(file))

    return write


def test_the_example_is_measured_drawn_and_dragged(course):
    course(COIN)
    page = Page(LINK)
    assert page.readouts == {"entropy": pytest.approx(stats.entropy([0.2, 0.8], base=2))}
    assert page.do(["drag", "curve", "heads", 0.5, 0.9]).readouts == {"entropy": 1}


def test_its_script_carries_the_constants_and_helpers_that_it_uses(course, cli, tmp_path, capsys):
    helpers = "import math as m\nBASE = 2\n\ndef unit():\n    return m.log(BASE)\n\nclass Params"
    course(COIN.replace("class Params", helpers).replace("core.NATS_PER_BIT", "unit()"))
    script = tmp_path / "out.py"
    assert cli("export", LINK, "-o", script)[0] == 0
    runpy.run_path(str(script))
    assert json.loads(capsys.readouterr().out) == Page(LINK).readouts


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("import core", "import core, scipy", "line 5: a view imports only core, numpy, app.kit"),
        (
            "app.kit import number",
            "app.kit.scene.formatting import number",
            "not app.kit.scene.formatting",
        ),
        ("def draw(p, readouts):", "def draw(p, readouts)", "line 26: expected ':'"),
        ("at=p.heads", "at=p.tails", "line 33: AttributeError"),
        ('app="decision_theory"', 'app="coins"', "app takes curve_fitting or decision_theory"),
        ('main=("heads",)', 'main=("tails",)', "main names 'tails'"),
        ('style="first"', 'style="red"', "there is no style 'red'"),
        ("VIEW =", "view =", "VIEW = View"),
    ],
)
def test_a_mistake_stops_the_start_with_its_place(course, cli, old, new, message):
    course(COIN.replace(old, new))
    code, _, err = cli("values", LINK)
    assert (code, err.count("\n")) == (2, 1)
    assert "preset 'coin', key 'view': coin.py" in err
    assert message in err


def test_a_plain_declaration_gives_a_slider_and_a_band_leaves_its_curve_in_sight(course):
    declaration = 'tosses = Whole(4, bounds=(1, 25), label="tosses")\n    heads = Real('
    source = COIN.replace("heads = Real(", declaration).replace("step=0.01,\n", "")
    source = source.replace('main=("heads",)', 'main=("heads", "tosses")')
    source = source.replace("marks=[", 'marks=[Area(x, upper=x, style="first"), ')
    course(source.replace("import number", "import Area, Whole, number"))
    page = Page(LINK).do(["set", "tosses", "slider", "7"], ["set", "heads", "slider", "0.31"])
    assert page.query == "preset=coin&tosses=7&heads=0.31"
    assert all('type="range"' in page.frame[f"control:{name}"] for name in ("tosses", "heads"))
    band, curve = (STYLES[mark.style] for mark in page.plot("curve").marks[1:])
    assert (band.colour, band.fill < 0.3) == (curve.colour, True)


def test_two_views_with_one_file_name_stay_apart(cli, tmp_path, capsys):
    presets = ""
    for name, unit in (("bits", "core.NATS_PER_BIT"), ("nats", "1")):
        (tmp_path / name).mkdir()
        (tmp_path / name / "coin.py").write_text(COIN.replace("core.NATS_PER_BIT", unit), "utf-8")
        presets += f'[[preset]]\nslug = "{name}"\nview = "{name}/coin.py"\ntitle = "Coin"\n'
    (course := tmp_path / "course.toml").write_text(presets)
    for name, base in (("bits", 2), ("nats", None)):
        script = tmp_path / f"{name}.py"
        cli("export", f"decision_theory?preset={name}", "--presets", course, "-o", script)
        runpy.run_path(str(script))
        printed = json.loads(capsys.readouterr().out)
        assert printed == {"entropy": pytest.approx(stats.entropy([1, 1], base=base))}


def test_a_notebook_takes_a_preset_file_and_sees_an_edit_to_its_view(course, monkeypatch, tmp_path):
    for unit, expected in (("core.NATS_PER_BIT", 1), ("0.5", 2 * stats.entropy([1, 1]))):
        course(COIN.replace("core.NATS_PER_BIT", unit))
        monkeypatch.setenv("PRML_PRESETS", "")
        demo = Demo("coin", presets=tmp_path / "course.toml", heads=0.1)
        demo.link = "decision_theory?preset=coin"
        assert demo.readouts == {"entropy": pytest.approx(expected)}
