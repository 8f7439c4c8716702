"""No value is dropped or given another meaning on a guess: where two readings fit, we ask."""

import datetime
import json
import random
import re
from functools import partial
from pathlib import Path

import pytest

from app.readers.choices import NAMES, Choices, ReadError
from app.readers.sheet import Sheet
from app.render import preview
from tests.app.readers import books
from tests.app.readers.test_forms import points, read

DOUBTFUL = Path(__file__).parent / "doubtful"
EIGHT = [3.1, 4.2, 5.9, 6.3, 8.8, 9.1, 11.4, 12]
SIX = [2.5, 4.1, 6.3, 7.9, 10.4, 12.2]
RIGHT = {
    "academic_years.csv": ({"dates": "years"}, "year (first year)", [*range(2003, 2011)], EIGHT),
    "compact_dates.csv": ({"dates": "ymd"}, "DATE (days since 2023-12-28)", [*range(8)], EIGHT),
    "counts_from_zero.csv": ({}, "temperature", [0, 1, 2, 3], [1.2, 2.2, 3.9, 8.1]),
    "doubling.tsv": (
        {"decimal": "comma"},
        "column 1",
        [*range(10, 130, 10)],
        [2**n for n in range(12)],
    ),
    "hidden_column.xlsx": ({}, "x", [1.5, 2, 3, 5, 8, 9], SIX),
    "merged_cells.xlsx": ({}, "dose", [10, 10, 20, 20, 40, 40], SIX),
    "month_and_day.csv": (
        {"dates": "md"},
        "Day (days since 31 Jan)",
        [0, 28, 59, 89, 120, 150, 181, 212],
        EIGHT,
    ),
    "not_a_total.csv": ({"totals": "fit"}, "x", [1, 2, 3, 4, 10], [2, 4, 6, 8, 20]),
    "past_24_hours.xlsx": ({}, "elapsed (hours)", [1, 11, 21, 31, 41, 51], SIX),
    "row_names.csv": ({}, "length", [4.5, 2.1, 7.3, 5.2, 3.3], [61.2, 30.4, 95, 70.9, 44.1]),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_doubtful_file_is_read_right_or_asked_about(name):
    content, (answers, *right) = (DOUBTFUL / name).read_bytes(), RIGHT[name]
    for choice, answer in answers.items():
        with pytest.raises(ReadError) as question:
            read(content)
        assert question.value.choice == choice
        assert answer in (question.value.answers or [answer])
    own = read(content, **answers)
    assert [own.x_name, *points(own)] == right


def test_unsaved_formulas_say_how_to_mend_them_and_leave_the_other_columns():
    sheet = Sheet.open(DOUBTFUL / "unsaved_formulas.xlsx")
    with pytest.raises(ReadError, match=r"in “t” was saved without its value; .* save it again"):
        sheet.choose()
    assert sheet.choose(t="weight").data.t.tolist() == SIX


TABLE = [["a", "b"], [1, 5], [2, 7], [4, 4]]
# Each has a file, the choice that it needs, what the question cites, and x under each answer.
QUESTIONS = [
    ("dose,10,20|A,1.5,7|B,2.5,9", "header", "line 1", {"1": [1.5, 2.5], "none": [10, 1.5, 2.5]}),
    ("0,1|1.5,7.5|2.5,9.5", "header", "line 1", {"1": [1.5, 2.5], "none": [0, 1.5, 2.5]}),
    ("year,2020|1,7|2,9", "header", "“year, 2020”", {"1": [1, 2], "none": [1, 2]}),
    (",a,b|c,2020,2021|A,1,7|B,2,9", "header", "line 2", {"2": [1, 2], "1": [2020, 1, 2]}),
    ("a,b|1,2|3,4||c,d|5,6|7,8|9,1", "header", "lines 1, 5", {"1": [1, 3], "5": [5, 7, 9]}),
    ("n,a,b|A,1,2|B,3,4|c,d|5,6|7,8|9,1", "header", "lines 1, 4", {"1": [1, 3], "4": [5, 7, 9]}),
    ("1,2|3,4|c,d|5,6|7,8", "header", "lines 1, 3", {"3": [5, 7], "none": [1, 3, 5, 7]}),
    ("a,b|" + "1,2|3,1|" * 60 + "c,d|5,6|7,8", "header", "lines 1, 122", {"122": [5, 7]}),
    ("a,b|7,2.5,1|4,3.5,8", "unnamed", "2 of 3", {"last": [7, 4]}),
    ("a,b|1,2,ok|2,4,bad", "unnamed", "2 of 3", {"last": [1, 2]}),
    ("a;b|u;v;2;1|u;w;3;8", "unnamed", "2 of 4", {"first": [2, 3]}),
    ("a,b|1,2,5|2,3,7", "unnamed", "decimal commas", {"first": [2, 3], "last": [1, 2]}),
    ("1,5 200,5|2,5 300,1", "separator", "line 1", {"space": [1.5, 2.5]}),
    (
        "a\tb|1.234\t1|2.345\t5",
        "decimal",
        "1.234",
        {"point": [1.234, 2.345], "comma": [1234, 2345]},
    ),
    ("a,b|512,1|1.024,5", "decimal", "1.024", {"point": [512, 1.024], "comma": [512, 1024]}),
    ("n,a,b|BP,5,2|Total,3,9|Eni,9,4", "totals", "line 3", {"skip": [5, 9], "fit": [5, 3, 9]}),
    ("n,a,b|A,1,2|SD,3,4|Mean,2,3|SD,1,1", "totals", "line 4", {"skip": [1, 3]}),
    ("n,a,b|A,1,2|B,3,4|Max,3,4|Min,1,2", "totals", "line 4", {"skip": [1, 3]}),
    ("n,a,b|A,1,2|B,2,3|C,3,5|D,4,4|,10,14", "totals", "line 6", {"skip": [1, 2, 3, 4]}),
    ("id,a,b|10,1,2|30,2,5|70,3,4", "x", "“id”", {"a": [1, 2, 3], "id": [10, 30, 70]}),
    (",a,b|2001,1,2|2002,2,5", "x", "“column 1”", {"a": [1, 2], "1": [2001, 2002]}),
    ("d,v|202312,1|202401,2", "dates", "202312", {"ym": [0, 31], "none": [202312, 202401]}),
    ("d,v|31122023,1|01012024,2", "dates", "31122023", {"dmy": [0, 1]}),
    ("d,v|231231,1|240101,2", "dates", "231231", {"ymd": [0, 1], "none": [231231, 240101]}),
    ("d,v|202312312300,1|202401010200,2", "dates", "202312312300", {"ymd": [0, 3]}),
    ("d,v|2023.12,1|2024.01,2", "dates", "2023.12", {"ym": [0, 31], "none": [2023.12, 2024.01]}),
    ("Date,v|45291,1|45294.5,2", "dates", "45291", {"serial": [0, 3.5], "none": [45291, 45294.5]}),
    ("d,v|Jan-24,1|Jan-25,2", "dates", "Jan-24", {"my": [0, 366], "md": [0, 1]}),
    ("d,v|28-Feb,1|29-Feb,2|01-Mar,2", "dates", "28-Feb", {"dm": [0, 1, 2]}),
    ("d,v|02-Jan-24,1|04-Jan-24,2", "dates", "02-Jan-24", {"dmy": [0, 2], "ymd": [0, 730]}),
    ("d;v|30.1.;1|2.2.;2", "dates", "30 January", {"dm": [0, 3]}),
    ("d,v|1/16,1|1/32,2", "dates", "1/16", {"my": [0, 5844]}),
    ("d,v|2003/04,1|2004/05,2", "dates", "2003/04", {"years": [2003, 2004], "ym": [0, 396]}),
    ("d,v|3:45,1|6:15,2", "times", "3:45", {"hm": [0, 2.5], "ms": [225, 375]}),
    ("d,v|19:30,1|1:02:00,2", "times", "19:30", {"ms": [1170, 3720]}),
    *(
        case
        for write in (books.xlsx, books.xls, books.ods)
        for case in (
            (partial(write, {"A": TABLE, "B": TABLE[:3]}), "sheet", "“A”, “B”", {"B": [1, 2]}),
            (
                partial(write, {"A": TABLE}, hidden_lines=[3]),
                "hidden",
                "line 3",
                {"skip": [1, 4], "fit": [1, 2, 4]},
            ),
        )
    ),
]


def as_bytes(content):
    return content() if callable(content) else content.replace("|", "\n").encode()


@pytest.mark.parametrize(("content", "choice", "cited", "readings"), QUESTIONS)
def test_nothing_is_fitted_until_the_choice_is_made(content, choice, cited, readings):
    with pytest.raises(ReadError) as question:
        read(as_bytes(content))
    assert (question.value.choice, cited in str(question.value)) == (choice, True)
    for answer, x in readings.items():
        assert answer in (question.value.answers or [answer])
        assert read(as_bytes(content), **{choice: answer}).data.x.tolist() == x


@pytest.mark.parametrize(("content", "choice", "cited", "readings"), QUESTIONS)
def test_the_preview_offers_each_answer(content, choice, cited, readings):
    html = preview.render(Sheet.read(as_bytes(content), "f"), x="", t="")
    (offered,) = re.findall(r'class="doubted".*?</select>', html, re.DOTALL)
    assert f'name="{choice}"' in offered
    assert 'aria-disabled="true"' in html
    for answer in readings:
        assert f'value="{answer}"' in offered or f">{answer}<" in offered


@pytest.mark.parametrize("choice", ["x", *NAMES])
def test_the_command_line_and_a_preset_ask_and_take_the_answer(cli, tmp_path, choice):
    content, _, _, readings = next(case for case in QUESTIONS if case[1] == choice)
    answer = next(iter(readings))
    (data := tmp_path / "d").write_bytes(as_bytes(content))
    mean = read(as_bytes(content), **{choice: answer}).data.t.mean()

    def with_preset(name, keys):
        (file := tmp_path / name).write_text(
            f'[[preset]]\nslug = "d"\ntitle = "D"\nview = "orders"\ndata = {{ file = "d"{keys} }}'
        )
        return cli("values", "curve_fitting?preset=d&M=0", "--presets", file)

    with_options = partial(cli, "values", "curve_fitting?M=0", "--data", data)
    code, out, err = with_options()
    assert (code, out, f"(--{choice} takes " in err) == (2, "", True)
    assert json.loads(with_options(f"--{choice}", answer)[1])["w"] == pytest.approx([mean])
    code, out, err = with_preset("open.toml", "")
    assert (code, out, f"(data.{choice} takes " in err) == (2, "", True)
    _, out, _ = with_preset("settled.toml", f', {choice} = "{answer}"')
    assert json.loads(out)["w"] == pytest.approx([mean])


def test_a_certain_total_is_fitted_if_the_person_says_so():
    content = "n,x,y|a,1,2|b,3,5|c,2,2|d,4,1|Total,10,10"
    assert (len(read(content).data), len(read(content, totals="fit").data)) == (4, 5)


def test_dates_with_no_year_are_refused_where_they_could_span_two():
    with pytest.raises(ReadError, match="need their years"):
        read("d,v|Dec 30,1|Dec 31,3|Jan 1,2", dates="md")


def test_small_whole_numbers_come_back_as_written_or_a_question_comes():
    """These are the numbers that look most like row numbers, totals and headers."""
    chance, asked = random.Random(1), 0
    for _ in range(1500):
        count, start = chance.randint(2, 7), chance.randint(0, 2)
        columns = [
            [*range(start, start + count)]
            if chance.random() < 0.4
            else chance.choices(range(9), k=count)
            for _ in range(chance.randint(2, 4))
        ]
        if chance.random() < 0.2:
            columns = [[*column, sum(column)] for column in columns]
        names = [["temp", "n", "rate", "sd"][: len(columns)]] * chance.randint(0, 1)
        gap = chance.choice(",;\t ")
        content = "|".join(gap.join(map(str, row)) for row in [*names, *zip(*columns, strict=True)])
        try:
            own = read(content)
        except ReadError as question:
            own, asked = read(content, **{question.choice: "fit"}), asked + 1
        assert points(own) == tuple(columns[:2]), content
    assert 0 < asked < 300


FORMS = {
    "%Y%m%d": "ymd",
    "%d%m%Y": "dmy",
    "%m%d%Y": "mdy",
    "%y%m%d": "ymd",
    "%d/%m/%y": "dmy",
    "%m/%d/%y": "mdy",
    "%y-%m-%d": "ymd",
    "%d-%b-%y": "dmy",
    "%b %d": "md",
    "%d-%b": "dm",
    "%m/%d": "md",
    "%d.%m.": "dm",
}


@pytest.mark.parametrize("form", FORMS)
def test_days_keep_their_distances_or_a_question_comes(form):
    chance = random.Random(form)
    for _ in range(100):
        start = datetime.date(chance.choice([1967, 1999, 2011, 2023]), 1, 1)
        days = sorted(chance.sample(range(365), chance.randint(2, 6)))
        content = "d;v|" + "|".join(f"{start + datetime.timedelta(n):{form}};{n}" for n in days)
        try:
            own = read(content)
        except ReadError as question:
            own = read(content, **{question.choice: FORMS[form]})
        assert own.data.x.tolist() == [n - days[0] for n in days], content


def test_every_choice_that_a_browser_has_stored_is_still_taken():
    stored = {"sheet": "", "header": "1", "separator": "semicolon", "decimal": "comma"}
    choices = Choices(**stored, dates="dmy", totals="skip")
    content = as_bytes("No;day;at;v|1;02.01.2024;10:00;1,5|2;03.01.2024;10:00;2,5|Total;;;4")
    own = Sheet.read(content, "f", choices=choices).starting_at("5", "4").choose()
    assert (own.x_name, *points(own)) == (
        "day and at (hours since 2024-01-02 10:00:00)",
        [0, 24],
        [1.5, 2.5],
    )
