import json
import re
from html import unescape

import pytest

from app.readers.sheet import Sheet
from app.state import catalogue, changes
from tests.app.strategies import NOT_CHANGES
from tests.harness.page import Page

FIT, DECIDE = "curve_fitting", "decision_theory"
UPLOADS = {"f": Sheet.read(b"a,b,c\n0,1,4\n1,3,1\n2,4,2\n3,9,0\n", "f.csv")}


@pytest.mark.parametrize(
    ("link", "move", "query"),
    [
        (
            f"{FIT}?preset=4&M=5&N=20&seed=1&ln_lambda=0",
            ["choose", FIT, "6"],
            "preset=6&N=20&seed=1",
        ),
        (f"{FIT}?preset=7", ["choose", FIT, "1"], "preset=1"),
        (
            f"{FIT}?points=0,1&present=on&step=2",
            ["choose", FIT, "6"],
            "preset=6&points=0,1&present=on",
        ),
        (f"{FIT}?N=500", ["choose", FIT, "likelihood"], "preset=likelihood"),
        (f"{FIT}?N=500&present=on", ["choose", DECIDE, "1"], "preset=1&present=on"),
        (f"{DECIDE}?preset=2&mu1=0&theta=0.9", ["choose", DECIDE, "1"], "preset=1&mu1=0"),
        (f"{FIT}?data=bishop", ["set", "N", "", "20"], "preset=1&N=20"),
        (f"{FIT}?N=20", ["set", "N", "", "10"], "preset=1"),
        (f"{FIT}?points=0,1", ["press", "resample"], "preset=1&seed=7"),
        (f"{FIT}?seed=4294967295", ["press", "resample"], "preset=1&seed=0"),
        (f"{FIT}?preset=4", ["set", "ln_lambda", "slider", "-40.5"], "preset=4&ln_lambda=off"),
        (FIT, ["set", "noise", "", "0,125"], "preset=1&noise=0.125"),
        (f"{FIT}?preset=5", ["press", "pick"], "preset=5&ln_lambda=-9"),
        (f"{FIT}?preset=2", ["point", "errors", 5, 0], "preset=2&M=15"),
        (f"{FIT}?points=0,1,1,0", ["remove", "fit", "point-1"], "preset=1&points=1,0"),
        (f"{FIT}?points=none", ["point", "fit", 0.5, 0.5], "preset=1&points=0.5,0"),
        (f"{FIT}?M=9&embed=on&pin=M%3D1", ["do", "reset"], "preset=1&embed=on"),
        (
            f"{DECIDE}?preset=4&p=1,1,2",
            ["nudge", "histogram", "bar-0", 0, 15],
            "preset=4&p=0.4,0.2,0.4",
        ),
        (f"{DECIDE}?preset=3&reject_cost=1", ["set", "theta", "", "0.9"], "preset=3&theta=0.9"),
        (f"{DECIDE}?preset=2", ["set", "loss", "1", "2,5"], "preset=2&loss=0,2.5,1,0"),
    ],
)
def test_changes(link, move, query):
    assert Page(link).do(move).query == query


@pytest.mark.parametrize("sent", NOT_CHANGES, ids=str)
def test_anything_else_is_not_a_change(sent):
    with pytest.raises(ValueError):  # noqa: PT011
        changes.read(sent)


@pytest.mark.parametrize(("first", "chosen"), [("1", 30), ("7", 10)])
def test_a_chosen_size_survives_a_preset_that_starts_there(first, chosen):
    page = Page(f"{FIT}?preset={first}").do(["set", "N", "", str(chosen)])
    for preset in ("7", "1", "7", "2"):
        page = Page(page.do(["choose", FIT, preset]).do(["set", "M", "", "2"]).frame["link"])
        assert len(page.state.params.train) == chosen


def test_changes_that_piled_up_find_the_points_that_were_meant():
    page = Page(f"{FIT}?points=0.1,1,0.2,0,0.3,1,0.4,0,0.5,1")
    page.do(
        ["remove", "fit", "point-2"],
        ["remove", "fit", "point-4"],
        ["nudge", "fit", "point-5", 1, 0],
    )
    assert page.query == "preset=1&points=0.1,1,0.3,1,0.51,1"
    assert page.do(["remove", "fit", "point-3"]).query == "preset=1&points=0.1,1,0.51,1"
    assert "no longer on the page" in page.do(["remove", "fit", "point-3"]).text("notices")


def test_the_evidence_button_says_when_it_ends_at_a_limit():
    page = Page(f"{FIT}?preset=6&points=0,0,1,0").do(["press", "maximise"])
    assert "alpha=10000" in page.query
    assert "limit of α" in page.text("remarks")


def test_a_point_is_added_where_the_click_was_past_the_data():
    page = Page(f"{FIT}?preset=6")
    page.do(["point", "fit", float(page.plot("fit").x.place(1.2)), 0.5])
    assert page.state.values["points"][-2:] == (1.2, 0)


@pytest.mark.parametrize("seed", [8, *range(100, 130)])
def test_the_maximum_of_the_likelihood_can_be_reached_from_two_points(seed):
    page = Page(f"{FIT}?preset=likelihood&N=2&seed={seed}").do(["press", "best"])
    assert page.frame["notices"] == ""
    assert page.state.values["sigma"] == pytest.approx(page.readouts["sigma_ml"], rel=1e-5)


@pytest.mark.parametrize(
    ("link", "move", "words"),
    [
        (f"{FIT}?N=200", ["point", "fit", 0.5, 0.5], "there is room for 200 edited points"),
        (f"{FIT}?N=500", ["point", "fit", 0.5, 0.5], "can be edited up to N = 200"),
        (f"{FIT}?N=500", ["press", "add"], "can be edited up to N = 200"),
        (f"{FIT}?upload=f", ["point", "fit", 0.5, 0.5], "your own data cannot be edited"),
        (f"{FIT}?preset=joint&counts={'30,' * 17}30", ["point", "joint", 0.5, 0.2], "at most 30"),
        (f"{FIT}?preset=4", ["set", "ln_lambda", "", "9"], "ln λ takes a number from -40 to 5"),
        (f"{FIT}?preset=6", ["remove", "fit", "x0"], "“Prediction point x₀” cannot be deleted"),
        (f"{DECIDE}?preset=2", ["set", "loss", "1", "1,000"], "“1,000” could be 1000 or 1.000"),
        (f"{DECIDE}?preset=2", ["set", "loss", "1", "-3"], "1e6, not “-3”"),
        (f"{DECIDE}?preset=5", ["set", "mu_q", "", "x"], "mean of q takes"),
    ],
)
def test_a_refusal_gives_its_reason_in_the_pages_words(link, move, words):
    page = Page(link, UPLOADS)
    before = page.query
    assert words in page.do(move).text("notices")
    assert page.query == before


@pytest.mark.parametrize(
    ("work", "label"),
    [("points=0,1,1,0", "edited points"), ("upload=f", "data"), ("own_points=0,1,1,0", "data")],
)
@pytest.mark.parametrize(
    "move", [["do", "reset"], ["choose", FIT, "joint"], ["choose", DECIDE, "1"]], ids=str
)
def test_discarded_work_is_named_and_can_be_undone(work, label, move):
    page = Page(f"{FIT}?preset=3&{work}&pin=preset%3D3", UPLOADS)
    before = page.frame["link"]
    is_carried = label == "data" and move[0] == "choose"
    lost = "pin" if is_carried else f"{label} and pin"
    assert f"That discarded your {lost}." in page.do(move).text("notices")
    undo = json.loads(unescape(re.search(r'data-change="(.*?)">Undo', page.frame["notices"])[1]))
    assert (page.do(undo).frame["link"], page.frame["notices"]) == (before, "")


@pytest.mark.parametrize(
    "move",
    [
        ["do", "forward"],
        ["do", "restore"],
        ["point", "errors", 0.5, 0.5],
        ["press", "N=15"],
        ["press", "resample"],
        ["set", "N", "", "20"],
        ["set", "data", "", "bishop"],
    ],
    ids=str,
)
def test_every_way_of_replacing_edited_points_says_so(move):
    assert "your edited points. Undo" in Page(f"{FIT}?preset=3&points=0,1").do(move).text("notices")


@pytest.mark.parametrize(
    "move", [["do", "unpin"], ["set", "M", "", "1"], ["remove", "fit", "point-1"]], ids=str
)
def test_what_loses_nothing_unasked_is_silent(move):
    assert Page(f"{FIT}?points=0,1&pin=preset%3D1").do(move).frame["notices"] == ""


def test_a_point_stays_whole_on_the_plot_and_a_sideways_move_keeps_its_height():
    page = Page("curve_fitting?points=0.2,0,0.5,1.74")
    page.do(["drag", "fit", "point-1", 0.5, 3], ["nudge", "fit", "point-2", 1, 0])
    assert 1.5 < page.state.values["points"][1] < 1.7
    assert page.state.values["points"][2:] == (0.51, 1.74)


@pytest.mark.parametrize("data", ["own_points=1,5,2,7,4,8,9,3&x_name=a%26b", "upload=f&t_column=3"])
def test_own_data_last_through_the_whole_chapter_and_back(data):
    uploads = {"f": Sheet.read(b"a,b,c\n1,5,2\n3,7,1\n4,8,6\n9,3,3\n", "f.csv")}
    page = Page(f"curve_fitting?preset=1&{data}&present=on", uploads)
    start, seen = page.query, set()
    for command in ("forward", "back"):
        before = None
        while before != (before := page.query):
            page.command(command)
            seen.add(page.state.demo)
            assert bool(page.state.own) == ("upload" in page.state.demo.settings)
            assert page.frame["notices"] == ""
    assert (page.query, seen) == (start, set(catalogue.demos()))


@pytest.mark.parametrize("preset", range(1, 8))
def test_with_own_data_nothing_speaks_of_the_seeded_data(preset):
    page = Page(f"curve_fitting?preset={preset}&own_points=1,5,2,7,4,8,9,3")
    assert not re.search(r"sine|sin 2|test error|noisy", page.text(*page.frame), re.IGNORECASE)
