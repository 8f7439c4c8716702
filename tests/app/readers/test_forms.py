"""Small files in the forms that real ones take, each with its right reading."""

import csv
import io
from pathlib import Path

import pytest

from app.readers import months
from app.readers.choices import Choices, ReadError
from app.readers.sheet import Sheet
from tests.app.readers import books

TRICKY = Path(__file__).parent / "tricky"
X, T = [1.5, 2.5, 3.5, 4.5, 5.5, 6.5], [10.1, 12.3, 15.2, 19.8, 27.5, 33]
YEARS, DAYS = list(range(2010, 2016)), list(range(6))
RIGHT = {
    "cat_hash.csv": ("x", "y", X, T),
    "cover_sheet.xlsx": ("x", "y", X, T),
    "currency.csv": ("area", "price ($)", X, [10100, 12300, 15200, 19800, 27500, 33000]),
    "date_de.csv": ("Datum (days since 2024-01-01)", "Wert", DAYS, T),
    "date_text.tsv": ("date (days since 2024-01-01)", "temp", DAYS, T),
    "date_us.csv": ("Date (days since 2024-01-02)", "Close", DAYS[:3], [185.6, 184.2, 181.9]),
    "dates.xlsx": ("date (days since 2024-01-01)", "y", DAYS, T),
    "euro_paste.tsv": ("Jahr", "Umsatz (€)", YEARS[:3], [1010.5, 1230, 1520]),
    "hidden_sheet.xlsx": ("x", "y", X, T),
    "pandas_shuffled.csv": ("x", "y", [4.5, 1.5, 6.5, 2.5, 3.5], [19.8, 10.1, 33, 12.3, 15.2]),
    "percent.csv": ("year", "rate (%)", YEARS, T),
    "quoted_nl_nums.csv": ("x", "y", X, T),
    "state_sd.csv": ("x", "y", X, T),
    "subtotal.csv": ("x", "y", X + X, T + T),
    "thousands_de.tsv": ("Jahr", "Einwohner", YEARS, [850, 920, 990, 1050, 1130, 1240]),
    "total_stats.csv": ("x", "y", X, T),
    "trailing_named.csv": ("time", "volt", X[:4], T[:4]),
    "utf8_short.csv": ("x", "Δt", DAYS[:4], [0.123, 0.456, 0.789, 0.321]),
    "worldbank.csv": ("x", "y", X[:2] + X[3:], T[:2] + T[3:]),
    "years_header_cat.csv": ("2020", "2021", X, T),
}
ANSWERS = {
    "date_de.csv": {"dates": "dmy"},
    "pandas_shuffled.csv": {"x": "x"},
    "subtotal.csv": {"totals": "skip"},
    "thousands_de.tsv": {"decimal": "comma"},
    "total_stats.csv": {"totals": "skip"},
    "years_header_cat.csv": {"header": "1"},
}


def read(content, x="", t="", **choices):
    content = content.replace("|", "\n").encode() if isinstance(content, str) else content
    return Sheet.read(content, "f", choices=Choices(**choices)).choose(x, t)


def points(own):
    return own.data.x.tolist(), own.data.t.tolist()


def resaved(name):
    yield (content := (TRICKY / name).read_bytes())
    if name.endswith(".xlsx"):
        return
    separator = "\t" if name.endswith(".tsv") else ";" if name == "date_de.csv" else ","
    rows = list(csv.reader(io.StringIO(content.decode()), delimiter=separator))
    for separator, quoting, encoding in (
        (",", csv.QUOTE_ALL, "utf-8-sig"),
        ("\t", csv.QUOTE_MINIMAL, "utf-16"),
        ("|", csv.QUOTE_MINIMAL, "utf-8"),
    ):
        csv.writer(text := io.StringIO(), delimiter=separator, quoting=quoting).writerows(rows)
        yield text.getvalue().encode(encoding)
    for write in (books.xlsx, books.xls, books.ods):
        yield write({"Sheet1": [["A title"], [], *rows]})


@pytest.mark.parametrize("name", RIGHT)
def test_tricky_files_read_right_however_they_are_saved(name):
    for content in resaved(name):
        answers = ANSWERS.get(name, {})
        if answers:
            with pytest.raises(ReadError) as question:
                read(content)
            assert [question.value.choice] == list(answers)
            answers = {"header": question.value.answers[0]} if "header" in answers else answers
        own = read(content, **answers)
        assert (own.x_name, own.t_name, *points(own)) == RIGHT[name]


def test_the_other_tricky_files():
    assert points(Sheet.open(TRICKY / "sjis2.csv").choose()) == (X, T)
    with pytest.raises(ReadError, match="Z1048576"):
        Sheet.open(TRICKY / "far_Z1048576.xlsx").choose()
    sheet = Sheet.open(TRICKY / "word_in_default.csv")
    with pytest.raises(ReadError, match="line 3: “<LOD” in “y” is not a number"):
        sheet.choose()
    assert points(sheet.choose("x", "z")) == (X[:4], T[:4])


@pytest.mark.parametrize(
    ("cells", "unit", "x"),
    [
        ("2024-01-02T10:00Z|2024-01-02T15:30+01:30", "hours since 2024-01-02 10:00:00 UTC", 4),
        ("2024-01-02 10:00:00.25|2024-01-02 10:00:01.5", "seconds since 2024-01-02 10:00:00", 1.5),
        ("2000-Jan-1|2000-Mar-1", "days since 2000-01-01", 60),
        ("1/2/2024|1/13/2024", "days since 2024-01-02", 11),
        ("13.01.2024|02.02.2024", "days since 2024-01-13", 20),
        ("02-Jan-99|04-Feb-99", "days since 1999-01-02", 33),
        ("fev/67|mar/67", "days since 1967-02-01", 28),
        ("Dec-49|Jan-50", "days since 1949-12-01", 31),
        ("12/31/99|1/1/00", "days since 1999-12-31", 1),
        ("März 2024|Mai 2024", "days since 2024-03-01", 61),
        ("1. Dezember 2023|3. Jänner 2024", "days since 2023-12-01", 33),
        ("1er févr. 2024|2 août 2024", "days since 2024-02-01", 183),
        ("2 de enero de 2024|2 de abril de 2024", "days since 2024-01-02", 91),
        ("giu 2024|lug 2024", "days since 2024-06-01", 30),
        ("5 mrt 2024|5 mei 2024", "days since 2024-03-05", 61),
        ("3 października 2024|3 listopada 2024", "days since 2024-10-03", 31),
        ("2024年1月2日|2024年1月5日", "days since 2024-01-02", 3),
        ("2011-12|2012-13", "first year", 2012),
        ("2003/2004|2004/2005", "first year", 2004),
        ("08:00|10:30", "hours since 08:00:00", 2.5),
        ("1:00:00|51:30:00", "hours", 51.5),
        ("1:23.5|1:30.25", "seconds", 90.25),
        ("Tuesday, January 2nd, 2024|Fri, Jan\u00a05, 2024", "days since 2024-01-02", 3),
        ("1949-01|1949-03", "days since 1949-01-01", 59),
        ("Sept 2020|October 2020", "days since 2020-09-01", 30),
        ("10:02:00|10:03:10", "seconds since 10:02:00", 70),
        ("12:30 AM|12:30 pm", "hours since 00:30:00", 12),
        ("2024-01-02;23:00|2024-01-03;2:00", "hours since 2024-01-02 23:00:00", 3),
    ],
)
def test_dates_and_times_are_the_time_since_the_first(cells, unit, x):
    first, second = cells.split("|")
    own = read(f"{first};7|{second};5")
    assert own.x_name.endswith(f"({unit})")
    assert (own.data.x[1], own.data.t.tolist()) == (x, [7, 5])


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        (",d,y|0,2024-01-02,1.5|1,2024-01-05,2", (2, 3)),
        ("d,y,z|2024-01-02,1.5,7|2024-01-05,2,9", (1, 2)),
        ("y,d|1.5,2024-01-02|2,2024-01-05", (2, 1)),
        ("n,y,z|1,1.5,7|2,2,9|3,4,4", (1, 2)),
        ("1,1.5,7|2,2,9|3,4,4", (1, 2)),
        ("id,y,z|101,1.5,7|102,2,9|103,4,4", (2, 3)),
        ("index,y,z|0.5,1.5,7|0.7,2,9|0.9,4,4", (1, 2)),
        ("No,y|1,1.5|2,2|3,4", (1, 2)),
        ("film,y,z|Up,1.5,7|300,2,9|Heat,4,4", (2, 3)),
    ],
)
def test_only_a_column_that_the_file_calls_row_numbers_is_passed_over(content, columns):
    assert read(content).columns == columns


def test_no_abbreviation_names_two_months():
    for language in months._LANGUAGES:
        assert len(language.split()) == 12
        for number, spellings in enumerate(language.split(), 1):
            starts = {name[:n] for name in spellings.split("/") for n in range(3, 13)} - {"jui"}
            assert {months.MONTHS[start] for start in starts} == {number}


@pytest.mark.parametrize(
    ("content", "names", "x", "t"),
    [
        ('x,p|1,"($1,200.00)"|2,-$4|3,$-5|4,6', ("x", "p ($)"), [1, 2, 3, 4], [-1200, -4, -5, 6]),
        ("x;p|1;10,5 %|2;0|3;–|4;Inf", ("x", "p (%)"), [1, 2], [10.5, 0]),
        ('x,p|1,"₹1,20,000"|2,₹5', ("x", "p (₹)"), [1, 2], [120000, 5]),
        ("x\ty|0,5\t2.010E+03|1\t1", ("x", "y"), [0.5, 1], [2010, 1]),
        ("x y|1,5 20,5|2,5 30,1", ("x", "y"), [1.5, 2.5], [20.5, 30.1]),
        ("x,y|1,2.345|2,3.456", ("x", "y"), [1, 2], [2.345, 3.456]),
        ("x,y|0,0|1,2|2,4|3,6", ("x", "y"), [0, 1, 2, 3], [0, 2, 4, 6]),
        ("p,y|101325,1|101210,2", ("p", "y"), [101325, 101210], [1, 2]),
        ("a b|Fiat 1.5 2|Audi 3 4", ("a", "b"), [1.5, 3], [2, 4]),
        ("5.1,3.5,iris|4.9,3,iris", ("column 1", "column 2"), [5.1, 4.9], [3.5, 3]),
        ("n,x,y|a,1,2|b,3,5|c,2,2|d,4,1|Total,10,10", ("x", "y"), [1, 3, 2, 4], [2, 5, 2, 1]),
        ("x,y|1,2|3,5|Mean,2|Max,5", ("x", "y"), [1, 3], [2, 5]),
        ("City\tx\ty|Run 1\t1.5\t2|Run 2\t3\t4", ("x", "y"), [1.5, 3], [2, 4]),
        ("a,b|%,m|1,2|3,5", ("a (%)", "b (m)"), [1, 3], [2, 5]),
        ("% a b|1 2|% 3 4|4 5", ("a", "b"), [1, 4], [2, 5]),
        ("x,y|1,2|2,4,odd one|3,5", ("x", "y"), [1, 2, 3], [2, 4, 5]),
        ('"a","b","s"|"1",5,3,"u"|"2",4,2,"v"', ("a", "b"), [5, 4], [3, 2]),
        ("x,y|1,2|#2,3|3,5|# 4,4", ("x", "y"), [1, 3], [2, 5]),
        ("x,y|1,2|3,5|Source: me, 2020", ("x", "y"), [1, 3], [2, 5]),
        ("x,y|" + "1,1|1,1|-1,-1|-1,-1|" * 9, ("x", "y"), [1, 1, -1, -1] * 9, [1, 1, -1, -1] * 9),
        ("n,m,x,y|A,u,,|Group B|B,v,1,2|C,w,3,5", ("x", "y"), [1, 3], [2, 5]),
        ('n,x,y|"Al|Jo",1,2|Bo,3,5', ("x", "y"), [1, 3], [2, 5]),
        ("id,x,y|NA,1,2|2.0,3,5|3.0,4,4", ("x", "y"), [1, 3, 4], [2, 5, 4]),
        ("n,x,y|Al,1,2|Bo,7,9|Max,4,4", ("x", "y"), [1, 7, 4], [2, 9, 4]),
        ("No,x,y,z|0,5,2,|1,6,3,|2,7,9,1", ("x", "y"), [5, 6, 7], [2, 3, 9]),
    ],
)
def test_other_forms(content, names, x, t):
    own = read(content)
    assert ((own.x_name, own.t_name), *points(own)) == (names, x, t)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("x,y|1,3 kg|2,4 kg|3,5 kg", "has text such as “3 kg” on line 2"),
        ("x,y,z|1.5,10 kg,3|2,20 kg,4", "line 2: “10 kg” in “y” is not a number"),
        ("x,y,z|1,<1,3|2,<1,4|3,<1,4|4,2,5", "line 2: “<1” in “y” is not a number"),
        ("d,v|Dec 30,1|Dec 31,3|Jan 1,2", "could be 30 December"),
        ("x,p|1,10%|2,0.2", "line 3: “0.2” in “p” has another unit than “10%”"),
        ("x,p|1,$10|2,€2", "line 3: “€2” in “p” has another unit than “$10”"),
        ("d,v|2024-01-30,1|2024-02-30,3", "line 3: “2024-02-30” in “d” is not a date"),
        ("d,v|2024-01-30,1|3/13/2024,3", "line 3: “3/13/2024” in “d” is not a date"),
        ("d,v|1/2/2024,1|1/3/2024,3", "could be 1 February 2024 (dmy) or 2 January 2024 (mdy)"),
        ("d,v|1/13/65,1|1/13/32,3|1/13/99,2", "need four digits"),
        ("d,v|2024-01-30 10:00Z,1|2024-01-30 11:00,3", "time zone"),
        ("n,x,y|Smith, Jo,1,2|Al,2,3|Bo,3,5", "line 2 has 4 cells"),
        ('x,y,n|1,2,"|2,3,"|3,5,a', "line 2 has a quote that is never closed"),
    ],
)
def test_a_refusal_names_the_cause(content, message):
    with pytest.raises(ReadError) as refusal:
        read(content)
    assert message in str(refusal.value)
