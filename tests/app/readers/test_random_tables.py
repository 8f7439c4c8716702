"""Random tables, written in random combinations of the forms that files take."""

import csv
import datetime
import io
import random
import statistics
from dataclasses import dataclass, field

import pytest

from app.readers.choices import Choices, ReadError
from app.readers.sheet import Sheet
from tests.app.readers import books

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}
DATES = {
    "%Y-%m-%d": "ymd",
    "%Y-%m-%dT%H:%M:%S": "ymd",
    "%Y-%m-%d %H:%M+00:00": "ymd",
    "%d.%m.%Y": "dmy",
    "%d/%m/%y": "dmy",
    "%m/%d/%Y": "mdy",
    "%m/%d/%Y %I:%M %p": "mdy",
    "%b %d, %Y": "mdy",
    "%Y-%b-%d": "ymd",
    "%d %B %Y": "dmy",
}
LABELS = ["A", "Ohio", "SD", "#3", "New York", "Smith, J.", "run 7", "Größe", "Max", 'a "b"']


@dataclass
class Written:
    content: bytes = b""
    x: list = field(default_factory=list)
    t: list = field(default_factory=list)
    names: list = field(default_factory=list)
    columns: tuple = ()
    answers: dict = field(default_factory=dict)
    """What its author would say to each question."""
    filled_lines: set = field(default_factory=set)


def numbers(chance, rows, decimal, separator, is_book):
    """A column's values, and the way to write one."""
    places, size = chance.choice([0, 1, 2, 3, 3]), chance.choice([9, 90, 2000, 10**6])
    low = chance.choice([0, 0, -size])
    values = [round(chance.uniform(low, size), places) for _ in range(rows)]
    if is_book:
        return values, lambda value: round(value, places)
    group = chance.choice(["", "", "," if decimal == "point" else ".", "\u00a0", "'"])
    if group == "." and separator == "comma":  # docs/data.md reads such a point as a decimal one
        group = ""
    marks = str.maketrans({",": group, ".": "." if decimal == "point" else ","})
    form = chance.choice(["{}", "{}", "{}", "{}%", "${}", "{} €"])
    return values, lambda value: form.format(f"{value:,.{places}f}".translate(marks))


def dates(chance, rows, form, is_book):
    start = datetime.datetime(chance.randint(1990, 2030), chance.randint(1, 12), 1)
    step = chance.choice([1, 1, 7, 40]) + (0.25 if "%M" in form else 0)
    days = [step * i for i in range(rows)]
    moments = [start + datetime.timedelta(day) for day in days]
    return days, moments if is_book else [moment.strftime(form) for moment in moments]


def write(seed):
    chance = random.Random(seed)

    def maybe(share=0.25):
        return chance.random() < share

    count, is_book = chance.choice([4, 5, 8, 30]), maybe(0.15)
    separator, decimal = chance.choice(list(SEPARATORS)), chance.choice(["point", "comma"])
    date_form = chance.choice(list(DATES)) if maybe() else ""
    t, write_t = numbers(chance, count, decimal, separator, is_book)
    if date_form:
        x, x_cells = dates(chance, count, date_form, is_book)
    else:
        x, write_x = numbers(chance, count, decimal, separator, is_book)
        x_cells = list(map(write_x, x))
    rows = [[cell, write_t(value)] for cell, value in zip(x_cells, t, strict=True)]
    if maybe():
        gap = chance.randrange(count)
        rows[gap][1] = chance.choice(["NA", "..", "–", "Inf", "#N/A", "" if is_book else "?"])
        del x[gap], t[gap]

    has_header, before = maybe(0.8), chance.choice(["", "", "labels", "index"])
    names = chance.choice([["time", "größe"], ["x", "Δt"], ["a b", "c, d"], ["2020", "2021"]])
    header, summaries = list(names), []
    if before == "labels":
        header.insert(0, "name")
        rows = [[chance.choice(LABELS), *row] for row in rows]
        if not date_form and len(x) == count and maybe(0.6):
            known = {"Total": sum, "Mean": statistics.mean, "Std Dev": statistics.stdev}
            for label in chance.sample(list(known), chance.randint(1, 2)):
                summaries.append([label, write_x(known[label](x)), write_t(known[label](t))])
    elif before == "index" and has_header:
        header.insert(0, "")
        rows = [[i, *row] for i, row in zip(chance.sample(range(99), count), rows, strict=True)]
    first = len(header) - 1
    if maybe():
        header.append("note")
        for row in rows + summaries:
            row.append(chance.choice(["ok", "see 3, 4", "redo\nsee runs 3, 4"]))

    above = [["Results of run 3"], []] if maybe() else []
    below = [[], ["Source: our own lab"]] if maybe() else []
    if maybe():
        rows.insert(chance.randrange(count), chance.choice([[], ["# checked twice"]]))
    table = [*above, *([header] if has_header else []), *rows, *summaries, *below]
    answers = {"separator": separator, "decimal": decimal, "dates": DATES.get(date_form, "")}
    answers |= {"header": str(len(above) + 1) if has_header else "none"}
    answers |= {"totals": "skip" if summaries else "fit", "sheet": "Data"}
    answers |= {"x": str(first), "unnamed": "first"}
    found = Written(b"", x, t, names if has_header else [], (first, first + 1), answers)
    if is_book:
        cover = {"Cover": [["Read me"]]} if maybe() else {}
        found.content = chance.choice([books.xlsx, books.xls, books.ods])(cover | {"Data": table})
        found.filled_lines = {line for line, row in enumerate(table, 1) if row}
        return found
    text, end = io.StringIO(), chance.choice(["\n", "\r\n"])
    writer = csv.writer(text, delimiter=SEPARATORS[separator], lineterminator=end)
    trailing = [""] if separator != "space" and maybe() else []
    for row in table:
        found.filled_lines |= {text.getvalue().count("\n") + 1} if row else set()
        if separator == "space" and row[:1] == [""]:
            row = row[1:]
        writer.writerow(row if row is header or len(row) < 2 else row + trailing)
    encoding = chance.choice(["utf-8", "utf-8", "utf-8-sig", "utf-16", "cp1252"])
    found.content = text.getvalue().encode("utf-8" if "Δ" in text.getvalue() else encoding)
    return found


def converse(written):
    """Read the file as its author would, who answers each question and volunteers nothing."""
    said, columns = {}, {}
    while True:
        sheet = Sheet.read(written.content, "f", choices=Choices(**said))
        try:
            return sheet, sheet.choose(columns.get("x", "")), said | columns
        except ReadError as error:
            if error.choice in said | columns or error.choice not in written.answers:
                raise
            question = error
        answer = written.answers[question.choice]
        assert answer in question.answers or not question.answers, question
        (columns if question.choice == "x" else said)[question.choice] = answer


def check(written):
    sheet, own, said = converse(written)
    per_day = 24 if "hours since" in own.x_name else 1
    assert ((own.data.x / per_day).tolist(), own.data.t.tolist()) == (written.x, written.t)
    assert own.columns == written.columns
    for name, found in zip(written.names, (own.x_name, own.t_name), strict=False):
        assert found.partition(" (")[0] == name
    left_out = [line for lines in sheet.left_out.values() for line in lines]
    accounted = [*sheet.header.lines, *left_out, *sheet.columns[0].context.lines.tolist()]
    assert sorted(accounted) == sorted(written.filled_lines)
    return said


@pytest.mark.parametrize("batch", range(4))
def test_the_same_numbers_come_back_or_a_question_that_leads_to_them(batch):
    questions = []
    for seed in range(500 * batch, 500 * (batch + 1)):
        written = write(seed)
        try:
            questions.append(check(written))
        except (AssertionError, ReadError) as error:
            error.add_note(f"seed {seed}: {written.content[:1000]!r}")
            raise
    # A reader that always asked would pass the rest.
    assert sum(map(bool, questions)) < 0.6 * len(questions)
