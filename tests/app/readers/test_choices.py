"""The person's choices and their dates, from the command line and preset files to the exports."""

import csv
import datetime
import io
import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app import export
from app.kit.scene.date_axis import axis_for
from app.readers.choices import NAMES, Choices
from app.readers.sheet import Sheet
from app.render import preview
from app.state import links, scenes
from app.state.screens import Screens
from app.state.sharing import shareable

TRICKY = Path(__file__).parent / "tricky"
DATED = TRICKY / "date_de.csv"
SLOPE = 164.7 / 35


def test_the_command_line_asks_and_takes_the_answer(cli, values):
    code, _, err = cli("values", "curve_fitting?M=1", "--data", DATED)
    assert code == 2
    assert err.endswith("or 1 February 2024 (mdy) (--dates takes dmy or mdy)\n")
    found = values("curve_fitting?M=1", "--data", DATED, "--dates", "dmy")
    assert found["w"][1] == pytest.approx(SLOPE)


@pytest.mark.parametrize("name", [name for name in NAMES if name != "sheet"])
def test_a_choice_that_does_not_exist_is_refused(cli, name):
    code, _, err = cli("values", "curve_fitting", "--data", DATED, f"--{name}", "what")
    assert (code, f"{name} takes" in err) == (2, True)


def test_a_preset_file_asks_and_takes_the_answer(cli, tmp_path):
    def run(name, keys):
        (tmp_path / "d.csv").write_bytes(DATED.read_bytes())
        (file := tmp_path / name).write_text(
            '[[preset]]\nslug = "d"\ntitle = "D"\nview = "orders"\nvalues = { M = 1 }\n'
            f'data = {{ file = "d.csv"{keys} }}'
        )
        return cli("values", "curve_fitting?preset=d", "--presets", file)

    assert "(data.dates takes dmy or mdy)" in run("open.toml", "")[2]
    _, out, _ = run("settled.toml", ', dates = "dmy", header = 1, separator = "semicolon"')
    assert json.loads(out)["w"][1] == pytest.approx(SLOPE)


def test_dates_reach_the_axis_a_shared_link_and_the_exports():
    sheet = Sheet.open(DATED, choices=Choices(dates="dmy"))
    state = links.read_strictly("curve_fitting?preset=6&upload=f", {"f": sheet})
    for each in (state, links.read_strictly(shareable(state, with_data=True).link)):
        scene = scenes.scene_of(each)
        assert (1, "2 Jan 2024") in scene.plots[0].x.ticks
        assert scene.plots[0].x.text(2.5) == "3 Jan 2024 12:00"
        assert "The weights w are for x in days since 2024-01-01." in scene.remarks
    rows = csv.DictReader(io.StringIO(export.state_as("csv", state, Screens()).decode("utf-8-sig")))
    assert next(rows)["x_axis"] == "Datum (days since 2024-01-01)"
    assert b">2 Jan 2024<" in export.state_as("svg", state, Screens())
    assert "Datum (days since 2024-01-01)" in export.state_as("toml", state, Screens()).decode()


@given(
    st.dates(datetime.date(1800, 1, 1), datetime.date(2200, 1, 1)),
    st.floats(1, 10).map(lambda power: 10**power / 86400),
)
def test_each_tick_stands_at_the_moment_that_it_names(start, days):
    axis = axis_for(f"d (days since {start})", 0, days)
    origin = datetime.datetime.combine(start, datetime.time())
    assert len(axis.ticks) <= 7
    assert all(a[0] < b[0] and a[1] != b[1] for a, b in pairwise(axis.ticks))
    for at, text in axis.ticks:
        moment = origin + datetime.timedelta(seconds=round(at * 86400))
        forms = ("%Y", "%b %Y", "%d %b %Y", "%d %b %H:%M", "%H:%M", "%H:%M:%S")
        assert text.lstrip("0") in [moment.strftime(form).lstrip("0") for form in forms]


@pytest.mark.parametrize("since", ["2024-13-45", "9999-12-31 99:00:00", "2024-01-01", "10:00:00"])
def test_a_name_or_a_range_outside_the_calendar_gives_plain_numbers(since):
    axis = axis_for(f"d (days since {since})", -1e100, 1e100)
    assert (axis.label, (0, "0") in axis.ticks) == (f"d (days since {since})", True)


@pytest.mark.parametrize("file", sorted(TRICKY.iterdir()), ids=lambda file: file.name)
def test_the_preview_always_opens(file):
    for choices in (
        Choices(),
        Choices(separator="bar", header="2", sheet="1"),
        Choices(header="99"),
    ):
        assert file.name in preview.render(Sheet.open(file, choices=choices), x="", t="9")


def test_a_long_name_keeps_its_start_and_its_unit_on_a_screen():
    label = axis_for("Mean concentration of carbon dioxide at the summit (ppm)", 0, 1).brief_label
    assert label == "Mean concentration of carb…summit (ppm)"


def test_the_preview_keeps_a_files_text_as_text():
    content = b"<i>x,<i>y,<i>z\n1,<i>,<i>\n2,3,<i>\n4,5,<i>\n"
    html = preview.render(Sheet.read(content, "<i>.csv"), x="", t="")
    assert "&lt;i&gt;y" in html
    assert "<i>" not in html
