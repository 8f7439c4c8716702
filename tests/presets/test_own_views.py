"""A lecturer's own view: the example in docs/views.md, and mistakes in it."""

import json
import runpy

import pytest
from scipy import stats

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
        ("app.kit import number", "app.scene.formatting import number", "not app.scene.formatting"),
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
