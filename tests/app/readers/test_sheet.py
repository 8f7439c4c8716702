import io
import json

import numpy as np
import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.errors import InputError
from app.readers.choices import OPTIONS, Choices
from app.readers.sheet import Sheet
from app.render import preview
from app.state import links, scenes

X, T = [0.5, 1.25, 3, 4.5], [-2.5, 10, 1200.5, 7]
CLEAN = "time,größe\n0.5,-2.5\n1.25,10\n3,1200.5\n4.5,7\n"
BODY = CLEAN.partition("\n")[2]
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def numbered(heading, start):
    header, *rows = CLEAN.splitlines()
    return "\n".join([heading + header, *(f"{i},{row}" for i, row in enumerate(rows, start))])


def workbook(*rows, sheets=()):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data") if sheets else book.active
    for row in rows:
        sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def read(content, *columns):
    return Sheet.read(content.encode() if isinstance(content, str) else content, "f").choose(
        *columns
    )


NAMED = {
    "clean": CLEAN,
    "semicolons and decimal commas": EUROPEAN,
    "tabs and decimal commas": EUROPEAN.replace(";", "\t"),
    "spaces and decimal commas": EUROPEAN.replace(";", "   "),
    "quoted decimal commas": '"' + EUROPEAN.strip().replace(";", '","').replace("\n", '"\n"') + '"',
    "comma and space": CLEAN.replace(",", ", "),
    "byte-order mark and CRLF": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Windows-1252": EUROPEAN.encode("cp1252"),
    "comments": "# made; on 1, 2, 3\n" + CLEAN.replace("\n3,", '\n# a "note\n3,'),
    "a comment after a row": CLEAN.replace("10", "10  # checked twice"),
    "a header in a comment": "# " + CLEAN.replace(",", " "),
    "a title": "Run 3, May 2024\n\n" + CLEAN,
    "an underlined header": CLEAN.replace("\n", "\n----,-----\n", 1),
    "a padded title": "My data,\n,\n" + CLEAN,
    "a two-word title over spaces": "My data\n" + CLEAN.replace(",", " "),
    "Excel's separator line": "sep=;\n" + EUROPEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "row numbers": numbered("No,", 1),
    "pandas' index": numbered(",", 0),
    "R's row names": numbered("", 1).replace(",", " "),
    "a text column": "\n".join(f"a b,{line}" for line in CLEAN.splitlines()),
    "thousands separators": CLEAN.replace("1200.5", '"1,200.5"'),
    "European thousands": EUROPEAN.replace("1200,5", "1.200,5"),
    "a typographic minus": CLEAN.replace("-", "−"),
    "a workbook": workbook(["time", "größe"], *zip(X, T, strict=True)),
    "a workbook's second sheet": workbook(
        [], [None, "time", "größe"], *([None, *p] for p in zip(X, T, strict=True)), sheets=True
    ),
}


@pytest.mark.parametrize("form", NAMED)
def test_every_way_of_saving_gives_the_clean_result(form):
    own = read(NAMED[form])
    assert (own.data.x.tolist(), own.data.t.tolist()) == (X, T)
    assert (own.x_name, own.t_name) == ("time", "größe")


@pytest.mark.parametrize(
    ("content", "names"),
    [
        (BODY, ("column 1", "column 2")),
        ("Title\n" + BODY, ("column 1", "column 2")),
        ("t,y\n(s),[m/s]\n" + BODY, ("t (s)", "y (m/s)")),
        ("t,y\nmph,ft\n" + BODY, ("t (mph)", "y (ft)")),
        ("t (s)  y [m]\n" + BODY.replace(",", " "), ("t (s)", "y [m]")),
    ],
)
def test_headings(content, names):
    own = read(content)
    assert (own.data.x.tolist(), own.x_name, own.t_name) == (X, *names)


@pytest.mark.parametrize("gap", ["", "NA", "?", "n/a", "#N/A", "NaN"])
def test_rows_with_a_missing_cell_are_left_out_and_counted(gap):
    own = read(f"time,size\n{gap},4\n{BODY}9,{gap}\nTotal,1215\n")
    assert (own.data.x.tolist(), own.x_name) == (X, "time")
    assert own.report == (
        "Left out 1 row (not data): line 8.",
        "Left out 2 rows (a missing cell): lines 2, 7.",
    )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("10", "1O"), "line 3: “1O” in “größe” is not a number"),
        (CLEAN.replace("-2.5", "2.5kg"), "line 2: “2.5kg”"),
        (CLEAN.replace("4.5", "4..5"), "line 5: “4..5”"),
        (EUROPEAN.replace("4,5", "4.5"), "line 5: “4.5” in “time” has another decimal mark"),
        (
            "a;b\n1;1,200\n2;2,400\n",
            "line 2: “1,200” in “b” could hold a decimal mark or a thousands",
        ),
        (CLEAN.replace("3,1200.5", "3,1200,5"), "line 4 has 3 cells"),
        (
            EUROPEAN.replace(";", ",")
            .replace("10", "10,0")
            .replace("3,", "3,0,")
            .replace("7", "7,0"),
            "names only 2 of 4 columns",
        ),
        ("a b c\n1 2 3\n4 5\n6 7 8\n9 1 2\n", "line 3 has 2 cells"),
        (CLEAN.replace("1.25", '"1.25'), "line 3 has a quote"),
        (CLEAN.replace("10", "1e200"), "line 3: “1e200”"),
        ("y\n1,5\n2,7\n3,1\n", "or the commas are decimal commas"),
        ("", "no data"),
        ("a\n1\n2\n", "two columns of numbers"),
        ("a,b\n1,2\n", "fewer than two rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "neither text nor"),
        (b"PK\x03\x04broken", "not a workbook"),
    ],
)
def test_what_cannot_be_read_safely_names_its_line_and_cause(content, message):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert message in str(refusal.value)


def test_a_short_or_faulty_first_row_is_data_and_not_the_header():
    own = read("a,b\n5\n1,2\n3,4\n")
    assert (own.x_name, own.report) == ("a", ("Left out 1 row (a missing cell): line 2.",))
    own = read(",a,b,c\n0,5,2,<0.1\n1,6,3,0.2\n2,7,4,0.3\n3,9,1,0.4\n")
    assert (own.x_name, own.data.x.tolist()) == ("a", [5, 6, 7, 9])


def test_the_limits():
    assert len(read("x,t\n" + "1,2\n3,4\n" * 50_000).data) == 100_000
    with pytest.raises(InputError, match="100,000 rows"):
        read("1,2\n" * 100_001)
    with pytest.raises(InputError, match="10 MB"):
        read(b"1" * (10 * 2**20 + 1))
    with pytest.raises(InputError, match="256 columns"):
        read(("1," * 300 + "\n") * 3)
    assert len(read("1,2\n2,3\n3,5\n" + ",\n" * 1_100_000).data) == 3


def test_columns_are_chosen_by_name_or_number():
    content = "x,b,c\n1,5,8\n2,6,9\n3,4,1\n"
    assert [
        (own.x_name, own.t_name)
        for own in (read(content), read(content, "3", "B"), read(content, "", "x"))
    ] == [
        ("x", "b"),
        ("c", "b"),
        ("b", "x"),
    ]
    assert read(content, "c").t_name == "b"
    with pytest.raises(InputError, match="no column “d”; it has 1 x, 2 b, 3 c"):
        read(content, "d")


@given(st.one_of(st.binary(), st.text('01.,;\t "\n#a-e')))
def test_any_bytes_give_data_or_a_message(content):
    try:
        own = read(content)
    except InputError:
        return
    assert len(own.data) >= 2


CELLS = [
    "1",
    "2,5",
    "1.234",
    "Jan 31",
    "20240101",
    "(formula)",
    "",
    "x",
    "Total",
    "#3",
    '"',
    "1/2/24",
    "10:02",
    "$5",
    "2020",
    "1e400",
    "3:45",
]
SOME_CHOICES = st.fixed_dictionaries(
    {},
    optional={
        name: st.sampled_from(options)
        for name, options in (OPTIONS | {"header": ("none", "1", "2")}).items()
    },
)


@settings(max_examples=300)
@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=4)), st.sampled_from(";, "), SOME_CHOICES)
@example([["1"], ["2"], ["3"], ["1/2/24", "10:02"], ["4"]], " ", {"header": "2"})
def test_any_cells_and_choices_give_a_preview(rows, separator, choices):
    content = "\n".join(map(separator.join, rows)).encode()
    assert "Fit" in preview.render(Sheet.read(content, "f", choices=Choices(**choices)), x="", t="")


REAL = {
    "cars.csv": (50, "speed"),
    "co2-annual.csv": (64, "year"),
    "projectile-avimeca.txt": (21, "t (s)"),
}


@pytest.mark.parametrize("name", REAL)
def test_real_files_start_with_a_sensible_bayesian_picture(shared_data, name):
    sheet = Sheet.open(shared_data / "uploads" / name)
    state = links.read_strictly("curve_fitting?preset=6&upload=f", {"f": sheet})
    data, found = state.own.data, {r.name: r.value for r in scenes.draw(state).readouts}
    assert (len(data), state.own.x_name) == REAL[name]
    line = np.polynomial.Polynomial.fit(data.x, data.t, 1)
    assert found["train_rms"] <= (data.t - line(data.x)).std() * 1.05
    assert 0.5 < found["predictive_sd"] / found["train_rms"] < 3
    assert "test_rms" not in found


def test_the_command_line_says_what_it_left_out(cli, tmp_path):
    (file := tmp_path / "d.csv").write_text("a,b\n0,1\n1,NA\n2,5\n3,7\n")
    _, out, err = cli("values", "curve_fitting?M=1", "--data", file)
    assert json.loads(out)["w"] == pytest.approx([1, 2])
    assert err == "d.csv: 3 rows of b against a. Left out 1 row (a missing cell): line 3.\n"
