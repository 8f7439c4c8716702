"""The Try this card shows a claim only over the case that it is about."""

import re
import tomllib

import pytest

from app.questions.checking import check_course
from app.readers.sheet import Sheet
from app.state import catalogue
from presets import FIGURES
from tests.harness.page import Page

CHANGED = "The case has changed"


@pytest.mark.parametrize(
    "move",
    [["press", "resample"], ["remove", "fit", "point-3"], ["set", "noise", "", "0.5"]],
    ids=str,
)
@pytest.mark.parametrize("revealed", [False, True])
def test_after_a_change_the_claim_goes_and_is_offered_back(move, revealed):
    page = Page("curve_fitting?preset=2")
    claim = (page.command("forward") if revealed else page).text("guide")
    assert ("stays level" if revealed else "0.304 and 0.356") in claim
    changed = page.do(move).text("guide")
    assert CHANGED in changed
    assert not re.search(r"The straight line|\d\.\d{3}", changed)
    assert page.command("restore").text("guide") == claim


@pytest.mark.parametrize("number", ["1.16", "1.27"])
def test_a_gallery_link_to_another_case_makes_no_claim(number):
    figures = tomllib.loads(FIGURES.read_text("utf-8"))["figure"]
    (link,) = (figure["panels"][0]["link"] for figure in figures if figure["number"] == number)
    assert CHANGED in Page(link).text("guide")


def test_values_carried_from_another_preset_change_the_case():
    page = (
        Page("decision_theory?preset=2").command("forward").do(["choose", "decision_theory", "3"])
    )
    assert CHANGED in page.text("guide")
    assert "33.4%" not in page.text("guide")


def test_an_answer_stays_while_it_is_followed_and_its_numbers_follow_too():
    page = Page("decision_theory?step=2").command("forward")
    assert "an excess of 0.138" in page.text("guide")
    assert "an excess of 0.000" in page.do(["set", "x_hat", "", "0"]).text("guide")
    assert CHANGED in page.do(["press", "erase"]).text("guide")


@pytest.mark.parametrize("link", ["curve_fitting?M=9", "curve_fitting?M=9&answer=on"])
def test_another_layer_is_the_same_case(link):
    assert "rises to 1.187" in Page(link).do(["set", "show", "residuals", "on"]).text("guide")


@pytest.fixture
def course(tmp_path, monkeypatch):
    def serve(steps, *, options=""):
        head = f'[[preset]]\nslug = "c"\nview = "orders"\ntitle = "C"\n{options}\n'
        (tmp_path / "c.toml").write_text(head + "".join(f"[[preset.steps]]\n{s}\n" for s in steps))
        monkeypatch.setenv("PRML_PRESETS", str(tmp_path / "c.toml"))
        check_course()
        return Page("curve_fitting?preset=c")

    return serve


def test_a_step_without_values_waits_to_be_asked(course):
    page = course([f'question = "Why {n}?"\nanswer = "Because {n}."' for n in (1, 2)])
    seen = [page.text("guide")] + [page.command("forward").text("guide") for _ in range(3)]
    assert [re.findall(r"Because \d", text) for text in seen] == [
        [],
        ["Because 1"],
        [],
        ["Because 2"],
    ]


def test_placeholders_name_readouts_and_parameters(course):
    step = 'question = "{{M}} = {M}?"\nanswer = "{before.test_rms} to {test_rms}"\nvalues = {M = 9}'
    page = course([step], options="placeholders = true")
    assert "{M} = 3? 0.356 to 1.187" in page.command("forward").text("guide")


def test_an_unknown_placeholder_stops_the_start(course):
    with pytest.raises(ValueError, match=r"steps\[1\].question.*“rms” is none of train_rms"):
        course(['question = "{rms}"'], options="placeholders = true")


def test_hidden_numbers_appear_with_each_answer_and_hide_for_the_next_question():
    page = Page("curve_fitting?preset=3&readouts=off")
    for _ in range(3):
        assert not re.search(r"\d\.\d{3}", page.text("guide", "readouts"))
        assert page.frame["modes"] == "whole numbers-hidden"
        assert "?" not in page.command("forward").text("readouts")
        assert page.frame["modes"] == "whole"
        page.command("forward")


def test_hide_numbers_hides_those_of_an_answer_too():
    page = Page("curve_fitting").command("forward", "numbers")
    assert "rises to ?" in page.text("guide")
    assert "rises to 1.187" in page.command("numbers").text("guide")


def test_a_clicker_walks_the_whole_chapter_in_order_and_back_the_same_way():
    page = Page("curve_fitting?present=on")
    path, stops = [page.frame["link"]], 2 * sum(len(e.steps) for e in catalogue.demos())
    sections = []
    for _ in range(stops - 1):
        path.append(page.command("forward").frame["link"])
        sections.append(tuple(map(int, page.state.demo.preset.section.split("."))))
        assert CHANGED not in page.text("guide")
    assert len(set(path)) == stops
    assert sections == sorted(sections)
    assert "Start again" in page.text("buttons")
    assert [page.command("back").frame["link"] for _ in path[1:]] == path[-2::-1]


def test_a_clicker_takes_own_data_from_preset_to_preset():
    page = Page("curve_fitting?upload=f", {"f": Sheet.read(b"0,1\n1,3\n2,4\n", "f.csv")})
    assert page.command("forward", "forward", "back").query == "preset=2&upload=f"
