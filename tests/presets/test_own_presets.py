import pytest

import presets
from app.state import catalogue, changes, links
from app.state.screens import Screens
from tests.harness.page import Page
from tests.harness.servers import panel_serve

GOOD = """
[[preset]]
slug = "braking"
view = "orders"
title = "Braking <distance>"
notes = "https://notes.example/week2"
data = { file = "cars.csv", x = "speed", t = 3 }
values = { M = 1, show = ["fit", "residuals"], penalise_intercept = false }

[[preset.steps]]
question = "Is a line enough?"
values = { M = 2 }
"""


@pytest.fixture
def write(tmp_path):
    (tmp_path / "cars.csv").write_text("speed,mass,dist\n4,9,9\n7,8,15\n9,9,19\n")

    def to_file(text):
        (file := tmp_path / "course.toml").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return file

    return to_file


def test_a_preset_with_its_own_data_gets_a_link(values, write):
    assert values("curve_fitting?preset=braking", "--presets", write(GOOD))["w"] == pytest.approx(
        [1, 2]
    )
    assert (
        catalogue.current_catalogue().find("curve_fitting", "braking").notes_url
        == "https://notes.example/week2"
    )


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ("M = 1", "M = 16", "values.M"),
        ("M = 1", "theta = 1", "values.theta"),
        ("M = 2", "Q = 2", "steps[1].values.Q"),
        ("question =", "ask =", "steps[1].question"),
        ("notes =", "note =", "note"),
        ("https://notes.example", "javascript:alert(1)//", "notes"),
        ('"orders"', '"order"', "view"),
        ('"Braking <distance>"', "3", "title"),
        ("cars.csv", "absent.csv", "data"),
        ('"speed"', '"pace"', "data"),
        ("[[preset]]", "[[preset]]\nnumber = 4", "number"),
        ("values = { M = 2 }", "start = { M = 20 }", "steps[1].start.M"),
        ("values = { M = 2 }", 'free = ["order"]', "steps[1].free"),
        ("[[preset]]", '[[preset]]\nplaceholders = "yes"', "placeholders"),
    ],
)
def test_a_mistake_names_the_file_the_preset_and_the_key(cli, write, old, new, key):
    code, _, err = cli("serve", "--presets", write(GOOD.replace(old, new)))
    assert code == 2
    assert f"course.toml: preset 'braking', key '{key}'" in err


@pytest.mark.parametrize(
    ("link", "name", "text"),
    [
        ("curve_fitting?points=0,1,1,0", "N", "20"),
        ("curve_fitting?data=bishop", "seed", "7"),
        ("decision_theory?reject_cost=0.2", "theta", "0.9"),
    ],
)
def test_a_control_takes_over_from_what_a_saved_preset_sets(
    cli, values, tmp_path, link, name, text
):
    app, saved = link.partition("?")[0], tmp_path / "saved.toml"
    cli("export", link, "-o", saved)
    expected = values(f"{app}?{name}={text}", "--presets", saved)
    state = links.read_strictly(f"{app}?preset={catalogue.demos()[-1].key}")
    assert values(changes.Set(name, "", text).apply(state, Screens()).link) == expected


def test_the_notes_link_takes_the_section(monkeypatch):
    demo = catalogue.current_catalogue().find("curve_fitting", "6")
    assert demo.notes_url == ""
    monkeypatch.setenv("PRML_NOTES_URL", "https://notes.example/{x}#s{section}")
    assert demo.notes_url == "https://notes.example/{x}#s1.2.6"


def test_a_mistake_stops_panel_serve_too(write):
    server = panel_serve(env={"PRML_PRESETS": str(write(GOOD.replace("M = 1", "M = 16")))})
    server.command.append("--warm")
    with pytest.raises(RuntimeError, match=r"preset 'braking', key 'values\.M'"):
        server.start()


@pytest.mark.parametrize(
    "line",
    [
        r'text = "$\beta$ and $\theta$"',
        *(rf'text = "Take $\{name}$"' for name in ("theta", "nu", "rho", "frac12", "alpha")),
        r'steps = [{question = "?", choices = ["$\tau$", "1"], correct = 1}]',
    ],
)
def test_tex_in_double_quotes_is_refused_with_the_remedy(cli, tmp_path, line):
    (file := tmp_path / "c.toml").write_text(
        f'[[preset]]\nslug = "c"\nview = "orders"\ntitle = "C"\nmarkdown = true\n{line}'
    )
    code, _, said = cli("values", "curve_fitting", "--presets", file)
    assert (code, "single quotes" in said) == (2, True)


def test_line_breaks_and_indents_are_ordinary(tmp_path):
    (file := tmp_path / "c.toml").write_text(
        "[[preset]]\nslug = 'c'\nview = 'orders'\ntitle = 'C'\ntext='''\n\t$\\nu +\n\tx$ is\nnew'''"
    )
    assert presets.load(file).presets[0].text == r"$\nu + x$ is new"


def test_a_course_adds_a_section_under_its_own_name(tmp_path, monkeypatch):
    presets = "".join(
        f'[[preset]]\nslug = "{slug}"\nview = "bayesian"\ntitle = "T"\nsection = "{section}"\n'
        for slug, section in (("loose", "1.1"), ("ten", "10.1"), ("three", "3.3.2"))
    )
    sections = '[sections]\n"10.1" = "Variational"\n"3.3" = "Bayesian regression"\n'
    (file := tmp_path / "c.toml").write_text(f'[site]\nname = "ML <101>"\n{sections}{presets}')
    monkeypatch.setenv("PRML_PRESETS", str(file))
    found = {
        title: [e.key for e in each]
        for title, each in catalogue.current_catalogue().sections.items()
    }
    assert list(found.items())[6:] == [
        ("3.3 Bayesian regression", ["three"]),
        ("10.1 Variational", ["ten"]),
        ("From this course", ["loose"]),
    ]
    assert Page("curve_fitting").text("brand") == "ML <101> Chapter 1"
