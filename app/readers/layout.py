"""Find the table among a file's rows, and account for every row that is not part of it."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

from app.errors import quoted
from app.readers import header, totals
from app.readers.cells import has_value, is_value, is_word, kind
from app.readers.choices import NO_HEADER, Choices, ReadError
from app.readers.header import Header
from app.readers.rows import MAX_COLUMNS, MAX_ROWS, TOO_LONG, TOO_WIDE, Row, listed, sample
from app.readers.source import Source
from app.readers.text import COMMENT, SEPARATORS, is_comment

SUMMARY = "a summary of other rows"
_PROSE = re.compile(r"[^\W\d]\D*|\D.* .*")


class Layout(NamedTuple):
    """The table in a file: its header, its rows of data, and the lines left out, by reason."""

    header: Header
    body: list[Row]
    left_out: dict[str, list[int]]


def find_table(every: list[Row], source: Source, choices: Choices) -> Layout:
    """Tell the header, the data and the other rows apart, or ask where they cannot be told."""
    line = int(choices.header) if choices.header.isdecimal() else 0
    headers = [row for row in every if row.line == line]
    if line and not headers:
        raise ReadError(f"line {line} is empty, so it is no header", "header")
    gap = SEPARATORS.get(source.separator, ",")
    marked = {row.line: text for row in every if COMMENT.match(text := row.cells[0] + gap)}
    rows = [row for row in every if row.line > line and not is_comment(marked.get(row.line, ""))]
    starts = list(_table_starts(rows, headers, source.separator))
    rows = [row for row in rows if row.line < starts[0]] if line and starts else rows
    valued = _valued_columns(rows, source)
    # In a column of labels, #3 is a label and not a comment.
    comments = {n for n, text in marked.items() if not valued[0] or is_comment(text)}
    above, body = _above_and_body([row for row in rows if row.line not in comments], valued)

    if line:
        headers += [row for row in above[:1] if len(row.cells) == len(headers[0].cells)]
    elif not choices.header:
        before = [row for row in every if row.line in comments and row.line < body[0].line]
        headers = header.find_rows(above, before[-1:], body, source.separator)
        _ask_if_header_in_doubt(headers, body, starts)
    while not headers and _is_prose(body[0], valued):
        del body[0]
    found = header.align(headers, body, source.separator, choices.unnamed)
    if len(found.names) > MAX_COLUMNS:
        raise ReadError(TOO_WIDE)
    repeats = [row.cells for row in headers if any(map(is_word, row.cells))]
    body = [_padded(r, len(found.names), valued, gap) for r in body if r.cells not in repeats]
    valued = [i for i in valued if i < len(found.names)] or [0]

    reasons = dict.fromkeys(comments, "a comment")
    reasons |= dict.fromkeys(_hidden_lines(body, source, choices.hidden), "hidden")
    body = [row for row in body if row.line not in reasons]
    reasons |= dict.fromkeys(totals.find(body, valued, choices.totals), SUMMARY)
    body = [row for row in body if row.line not in reasons]
    if not 0 < len(body) <= MAX_ROWS:
        raise ReadError(TOO_LONG if body else "the file has no data under its header")

    used = {*found.lines, *(row.line for row in body)}
    left_out: dict[str, list[int]] = {}
    for n in (row.line for row in every if row.line not in used):
        place = "another table" if n > rows[-1].line else "not data"
        reason = reasons.get(n) or ("above the table" if n < body[0].line else place)
        left_out.setdefault(reason, []).append(n)
    return Layout(found, body, left_out)


def _ask_if_header_in_doubt(headers: list[Row], body: list[Row], starts: list[int]) -> None:
    if starts[1:] or (starts and body[0].line < starts[0]):
        lines = sorted({min(body[0].line, starts[0]), *starts})[:20]
        answers = [str(line) for line in lines]
        if body[0].line < starts[0]:
            answers[0] = str(headers[0].line) if headers else NO_HEADER
        raise ReadError(f"there are several tables, from {listed(lines)}", "header", answers)
    if header.could_be_names(body, has_header=bool(headers)):
        answers = [str(body[0].line), str(headers[0].line) if headers else NO_HEADER]
        raise ReadError(f"{body[0]} could be the header, or data", "header", answers)


def _hidden_lines(body: list[Row], source: Source, choice: str) -> list[int]:
    """Return the lines to leave out because the sheet hides them, or ask about them."""
    hidden = [row.line for row in body if row.line in source.hidden_lines]
    if hidden and not choice:
        raise ReadError(f"the sheet hides {listed(hidden)}, which may or may not be data", "hidden")
    return hidden if choice == "skip" else []


def _valued_columns(rows: list[Row], source: Source) -> list[int]:
    """Return the columns, counted from 0, that hold numbers or dates more often than words."""
    some = sample(rows, 200)
    kinds = [[kind(cell) for cell in row.cells[: MAX_COLUMNS + 1]] for row in some]
    kinds = [row for row in kinds if row.count("number") + row.count("date") > 1]
    if not kinds:
        if len(rows) < 2:
            raise ReadError("the file has no data")
        why = "the file needs two columns of numbers or dates"
        words = [(cell, row) for row in some[1:] for cell in row.cells[:20] if is_word(cell)]
        for cell, row in sorted(words, key=lambda word: not word[0][0].isdigit())[:1]:
            why += f", but has text such as {quoted(cell)} on line {row.line}"
        raise ReadError(why, "separator" if source.separator else "")
    columns = list(zip_longest(*kinds, fillvalue="word"))
    values = {i: column.count("number") + column.count("date") for i, column in enumerate(columns)}
    valued = [i for i, column in enumerate(columns) if values[i] > column.count("word")]
    return valued if valued[1:] else [i for i in values if values[i]]


def _cells_in(row: Row, columns: list[int]) -> list[str]:
    return [row.cells[i] for i in columns if i < len(row.cells)]


def _is_data(row: Row, valued: list[int]) -> bool:
    return sum(map(is_value, _cells_in(row, valued))) > 1


def _is_prose(row: Row, valued: list[int]) -> bool:
    """Tell whether the row starts with words, as "Source: us, 2020" does, and is no data."""
    starts = any(is_word(cell) and _PROSE.fullmatch(cell) for cell in _cells_in(row, valued[:1]))
    return starts and not _is_data(row, valued)


def _is_note(row: Row, valued: list[int]) -> bool:
    """Tell whether the row has words where values belong, or elsewhere and nothing there."""
    if valued[1] < len(row.cells) and is_value(row.cells[valued[1]]):  # true of nearly every row
        return False
    cells = _cells_in(row, valued)
    return not has_value(cells) and any(map(is_word, cells if any(cells) else row.cells))


def _above_and_body(rows: list[Row], valued: list[int]) -> tuple[list[Row], list[Row]]:
    """Split the rows after the last note above the data, and drop the notes among the data."""
    top = next((i for i, row in enumerate(rows) if _is_data(row, valued)), None)
    if top is None:
        raise ReadError("the file has no data")
    while top and not _is_note(rows[top - 1], valued):
        top -= 1
    body = [row for row in rows[top:] if not _is_note(row, valued)]
    while _is_prose(body[-1], valued):
        body.pop()
    return rows[:top], body


def _table_starts(rows: list[Row], headers: list[Row], separator: str) -> Iterator[int]:
    """Yield the line of each row of names that stands over values, unless it repeats another.

    With a chosen header, the rows between that and its first values start no table.
    """
    seen = {tuple(row.cells) for row in headers}
    above: list[Row] = []
    is_under_header = bool(headers)
    for row in rows:
        if not has_value(row.cells):
            above.append(row)
            continue
        if above:
            names = {tuple(r.cells): r.line for r in above[-2:] if _names_values(r, row, separator)}
            if not is_under_header and seen.isdisjoint(names):
                yield from list(names.values())[:1]
            seen.update(names)
        above, is_under_header = [], False


def _names_values(above: Row, row: Row, separator: str) -> bool:
    """Tell whether `above` has distinct words over the first two values of `row`."""
    if separator == "space" and len(above.cells) != len(row.cells):
        return False
    cells = row.cells[:MAX_COLUMNS]
    places = [i for i, cell in enumerate(cells) if is_value(cell)][:2]
    names = [above.cells[i] for i in places if i < len(above.cells)]
    return len(set(names)) == 2 and is_word(names[1])


def _padded(row: Row, width: int, valued: list[int], gap: str) -> Row:
    """Give the row `width` cells, unless that could put a value under the wrong name."""
    if (count := len(row.cells)) == width:
        return row
    # A value beyond the last column shows that a cell before it was cut in two.
    last = min(valued[-1] + 1, width)
    spilt = any(row.cells[width:]) and has_value(row.cells[last:][:20])
    # With spaces between the cells, a short row does not say which of them it lacks.
    if spilt or (gap == " " and 1 < count < last):
        ragged = f"line {row.line} has {count} cells where the other rows have {width}"
        raise ReadError(ragged, "separator" if gap == " " else "")
    return row._replace(cells=(row.cells + [""] * width)[:width])
