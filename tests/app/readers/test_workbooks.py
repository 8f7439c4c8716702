import datetime
import random
import re

import pytest

from app.errors import InputError
from app.readers.choices import Choices
from app.readers.sheet import Sheet
from app.render import preview
from tests.app.readers import books

ROWS = [["a", "b"], [1.234, 5], [2.5, 7], [4, 1e-7]]
OTHER = [["c", "d"], [1, 2], [3, 5], [4, 4]]
EVERY_FORMAT = pytest.mark.parametrize("write", [books.xlsx, books.xls, books.ods])


def read(content, **choices):
    return Sheet.read(content, "f", choices=Choices(**choices)).choose()


@EVERY_FORMAT
def test_a_workbooks_own_numbers_have_no_decimal_mark_to_doubt(write):
    own = read(write({"S": ROWS}), decimal="comma")
    assert (own.data.x.tolist(), own.data.t.tolist()) == ([1.234, 2.5, 4], [5, 7, 1e-7])
    assert own.report == ()


@EVERY_FORMAT
def test_a_workbooks_own_dates(write):
    start = datetime.datetime(2024, 1, 2)
    rows = [[start + datetime.timedelta(days), days**2] for days in (0, 1.5, 31)]
    own = read(write({"S": [["when", "y"], *rows]}))
    assert (own.x_name, own.data.x.tolist()) == ("when (days since 2024-01-02)", [0, 1.5, 31])


@EVERY_FORMAT
@pytest.mark.parametrize("percent", ["0%", "0.00%", "0.0%;[Red]-0.0%"])
def test_a_formats_sign_is_its_columns_unit(write, percent):
    rows = [
        [None, year, books.Formatted(share, percent), books.Formatted(price, "0.00 [$EUR]")]
        for year, share, price in ((2001, 0.101, 3), (2002, 0.07, 4.5), (2003, 1.25, 6))
    ]
    content = write({"Cover": [["Read me"]], "S": [[], [None, "year", "share", "price"], *rows]})
    sheet = Sheet.read(content, "f")
    own, priced = sheet.choose(), sheet.choose(t="price")
    assert (own.x_name, own.data.x.tolist()) == ("year", [2001, 2002, 2003])
    assert (own.t_name, own.data.t.tolist()) == ("share (%)", [10.1, 7, 125])
    assert (priced.t_name, priced.data.t.tolist()) == ("price (EUR)", [3, 4.5, 6])


@pytest.mark.parametrize("write", [books.xlsx, books.xls])
def test_a_percent_sign_that_is_only_text_scales_nothing(write):
    own = read(write({"S": [["a", "b"], *([n, books.Formatted(n, '0"%"')] for n in (3, 5, 9))]}))
    assert (own.t_name, own.data.t.tolist()) == ("b (%)", [3, 5, 9])


@EVERY_FORMAT
@pytest.mark.parametrize("formatted", [(0, 1, 2, 3, 4, 5), (0, 4)])
def test_two_currencies_in_one_column_are_refused(write, formatted):
    codes = ["0 [$USD]"] * 4 + ["0 [$EUR]"] * 2
    amounts = [books.Formatted(n**2 + 7, codes[n]) if n in formatted else 3 for n in range(6)]
    with pytest.raises(InputError, match="line 6: “23 EUR” in “y” has another unit than “7 USD”"):
        read(write({"S": [["x", "y"], *enumerate(amounts)]}))


@EVERY_FORMAT
def test_a_percentage_typed_as_text_joins_the_formatted_ones(write):
    shares = [books.Formatted(0.1, "0%"), books.Formatted(0.25, "0%"), "30%"]
    sheet = Sheet.read(write({"S": [["x", "y"], *enumerate(shares)]}), "f")
    assert sheet.choose().data.t.tolist() == [10, 25, 30]
    assert re.findall(r">(\d+%)</td>", preview.render(sheet, x="", t="")) == ["10%", "25%", "30%"]


@EVERY_FORMAT
def test_a_plain_number_among_percentages_is_refused(write):
    shares = [books.Formatted(0.1, "0%"), books.Formatted(0.25, "0%"), 30]
    with pytest.raises(InputError, match="line 4: “30” in “y” has another unit than “10%”"):
        read(write({"S": [["x", "y"], *enumerate(shares)]}))


def test_a_workbooks_own_times_of_day():
    own = read(
        books.xlsx({"S": [["at", "y"], [datetime.time(10, 2), 1], [datetime.time(10, 3, 30), 5]]})
    )
    assert (own.x_name, own.data.x.tolist()) == ("at (seconds since 10:02:00)", [0, 90])


@EVERY_FORMAT
@pytest.mark.parametrize("code", ["h:mm", "[h]:mm:ss", "hh:mm:ss"])
@pytest.mark.parametrize("hours", [[1, 24, 31.5], [48, 72, 1500]])
def test_a_time_past_24_hours_is_a_duration(write, code, hours):
    own = read(write({"S": [["at", "y"], *([books.Formatted(h / 24, code), h] for h in hours)]}))
    assert (own.x_name, own.data.x.tolist()) == ("at (hours)", hours)


@pytest.mark.parametrize("write", [books.xlsx, books.xls])
@pytest.mark.parametrize(("code", "name"), [("d-mmm", "d (days since 2023-12-31)"), ("0", "d")])
def test_a_serial_is_a_date_if_its_format_says_so_and_counts_days_either_way(write, code, name):
    own = read(
        write({"S": [["d", "y"], *([books.Formatted(45291 + n, code), n] for n in (0, 1, 9))]})
    )
    assert (own.x_name, (own.data.x - own.data.x[0]).tolist()) == (name, [0, 1, 9])


@EVERY_FORMAT
def test_a_hidden_column_is_no_default_but_keeps_its_number(write):
    rows = [["x", "secret", "t"], [1.5, 9, 2], [2, 8, 4], [3, 1, 7]]
    sheet = Sheet.read(write({"S": rows}, hidden_columns=[2]), "f")
    assert (sheet.choose().columns, sheet.choose().report) == (
        (1, 3),
        ("The sheet hides “secret”.",),
    )
    assert sheet.choose("1", "2").data.t.tolist() == [9, 8, 1]


@EVERY_FORMAT
def test_a_merged_cell_holds_for_each_row_that_it_spans(write):
    rows = [["dose", "t"], [books.Merged(10, 3), 1], [None, 2], [None, 3], [None, 4], [40, 5]]
    own = read(write({"S": rows}))
    assert (own.data.x.tolist(), own.data.t.tolist()) == ([10, 10, 10, 40], [1, 2, 3, 5])
    assert own.report == ("Left out 1 row (a missing cell): line 5.",)


@EVERY_FORMAT
@pytest.mark.parametrize("columns", ["xFw", "xF", "FF"])
def test_formulas_with_no_values_are_refused_and_not_passed_over(write, columns):
    rows = [[books.Formula("1+1") if c == "F" else n for c in columns] for n in (3, 5, 9)]
    with pytest.raises(InputError, match=r"line 2: .* saved without its value; open the workbook"):
        read(write({"S": [["a", "b", "c"][: len(columns)], *rows]}))


def test_a_formulas_stored_zero_counts_unless_the_workbook_asks_to_be_recalculated():
    content = books.xlsx({"S": [["a", "b"], [1, books.Formula("0")], [2, 5]]})
    stale = books.edited(
        content, "sheet1.xml", lambda xml: re.sub("<v ?/>|<v></v>", "<v>0</v>", xml)
    )
    with pytest.raises(InputError, match="saved without its value"):
        read(stale)
    saved = books.edited(stale, "workbook.xml", lambda xml: xml.replace('fullCalcOnLoad="1"', ""))
    assert read(saved).data.t.tolist() == [0, 5]


@EVERY_FORMAT
def test_a_sheet_is_chosen_by_name_or_number(write):
    content = write({"Cover": [["Read me"], ["Version", 2, 1]], "One": ROWS, "Two": OTHER})
    for name in ("two", "3"):
        assert (read(content, sheet=name).x_name, read(content, sheet=name).report) == (
            "c",
            ("Read the sheet “Two”.",),
        )
    with pytest.raises(InputError, match="no sheet “Four”; it has “Cover”, “One”, “Two”"):
        read(content, sheet="Four")


@pytest.mark.parametrize("write", [books.xlsx, books.xls])
def test_hidden_sheets_are_passed_over(write):
    own = read(write({"Old": OTHER, "New": ROWS}, hidden=["Old"]))
    assert (own.x_name, own.report) == ("a", ("Read the sheet “New”, and no hidden one.",))


def with_xlsx_rows(rows, dimension="", first=ROWS):
    def edit(xml):
        xml = re.sub(r"<dimension[^>]*>", dimension, xml)
        return xml.replace("</sheetData>", f"{rows}</sheetData>")

    return books.edited(books.xlsx({"S": first}), "sheet1.xml", edit)


def with_ods_rows(rows):
    return books.edited(
        books.ods({"S": ROWS}),
        "content.xml",
        lambda xml: xml.replace("</table:table>", f"{rows}</table:table>"),
    )


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


FAR = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
ODS_GAP = '<table:table-cell table:number-columns-repeated="99"/>'
ODS_ONE = '<table:table-cell office:value-type="float" office:value="1"/>'
ODS_SPACES = (
    '<table:table-cell office:value-type="string"><text:p><text:s text:c="90000000"/></text:p>'
    "</table:table-cell>"
)
COSTLY = {
    "no dimension": (lambda: with_xlsx_rows(FAR), "XFD1048576"),
    "a false dimension": (lambda: with_xlsx_rows(FAR, '<dimension ref="A1:B4"/>'), "XFD1048576"),
    "cells with no address": (
        lambda: with_xlsx_rows(f'<row r="900000">{"<c/>" * 30}<c><v>1</v></c></row>'),
        "900000",
    ),
    "vast unpacked": (lambda: with_xlsx_rows(" " * 101 * 2**20), "unpacks to more than"),
    "far in .ods": (
        lambda: with_ods_rows(ods_row(ODS_GAP, 999_995) + ods_row(ODS_GAP + ODS_ONE)),
        "CV1000000",
    ),
    "spaces in .ods": (lambda: with_ods_rows(ods_row(ODS_SPACES)), "40 MB"),
    "far in .xls": (
        lambda: books.xls({"S": [*ROWS, *[[]] * 65531, [None] * 255 + [1]]}),
        "IV65536",
    ),
    "one long text in many .xls cells": (
        lambda: books.xls({"S": [["ж" * 9000, "b" * 9001, "c" * 32000], *[["c" * 32000]] * 1400]}),
        "40 MB",
    ),
    "one long text in many .xlsx cells": (
        lambda: books.shared_text("c" * 32000, rows=1400),
        "40 MB",
    ),
}


@pytest.mark.parametrize("name", COSTLY)
def test_what_would_cost_too_much_is_refused_unopened(name, monkeypatch):
    write, message = COSTLY[name]
    monkeypatch.setattr("python_calamine.load_workbook", lambda _: pytest.fail("it was opened"))
    with pytest.raises(InputError, match=message):
        read(write())


def test_empty_rows_count_for_nothing():
    formatted = "".join(f'<row r="{i}"><c r="Z{i}" s="0"/></row>' for i in range(900_000, 1048577))
    for content in (
        with_xlsx_rows(formatted, '<dimension ref="A1:Z1048576"/>'),
        with_ods_rows(ods_row(ODS_GAP, 1_048_000)),
    ):
        assert read(content).data.x.tolist() == [1.234, 2.5, 4]


@EVERY_FORMAT
def test_damage_gives_a_message_or_data(write):
    content, chance, refusals = write({"S": ROWS}), random.Random(1), 0
    for _ in range(100):
        at = chance.randrange(8, len(content))
        try:
            read(content[:at] + chance.randbytes(4) + content[at + 4 :])
        except InputError as error:
            refusals += "damaged" in str(error)
    assert refusals
