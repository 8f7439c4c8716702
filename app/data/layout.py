"""Find the table among a file's rows, and account for every row that is not part of it."""

from collections import Counter
from typing import NamedTuple

from app.data import headings
from app.data.cells import is_value, is_word, kind, shown
from app.data.headings import Headings
from app.data.questions import Doubt, ReadError
from app.data.rows import MAX_COLUMNS, MAX_ROWS, TOO_LONG, TOO_WIDE, Row, spread
from app.data.text import COMMENT, SEPARATORS, is_comment
from app.errors import quoted

_KEY_COLUMNS = 4


class Table(NamedTuple):
    headings: Headings
    body: list[Row]
    """Every row of data, with one cell for each name."""
    left_out: dict[str, list[int]]
    """The other lines, by reason."""
    doubts: list[Doubt]


class Shape(NamedTuple):
    """What the usual row of data looks like."""

    width: int
    valued: list[int]
    """The columns that hold numbers or dates."""
    key: list[int]
    """The fullest of those. A row is judged by them, so that a wide file costs no more."""

    @classmethod
    def of(cls, rows: list[Row]) -> "Shape":
        sample = [row.cells[: MAX_COLUMNS + 1] for row in spread(rows, 200)]
        kinds = [[kind(cell) for cell in cells] for cells in sample]
        kinds = [row for row in kinds if row.count("number") + row.count("date") > 1]
        if not kinds:
            raise ReadError(_why_no_table(rows), "separator")
        width = Counter(map(len, kinds)).most_common(1)[0][0]
        columns = list(zip(*(row for row in kinds if len(row) == width), strict=True))
        values = [column.count("number") + column.count("date") for column in columns]
        valued = [i for i, column in enumerate(columns) if values[i] > column.count("word")]
        if len(valued) < 2:
            valued = [i for i in range(width) if values[i]]
        return cls(width, valued, sorted(sorted(valued, key=lambda i: -values[i])[:_KEY_COLUMNS]))

    def tally(self, row: Row) -> tuple[int, int]:
        """How many values, and how many words, the row has where values belong."""
        kinds = [kind(row.cells[i]) for i in self.key if i < len(row.cells)]
        return kinds.count("number") + kinds.count("date"), kinds.count("word")

    def is_clean(self, row: Row) -> bool:
        values, words = self.tally(row)
        return values > 1 and not words

    def lines_without_values(self, rows: list[Row]) -> set[int]:
        """A column at a time, as nearly every row has a value in the first."""
        for i in self.key:
            rows = [row for row in rows if i >= len(row.cells) or not is_value(row.cells[i])]
        return {row.line for row in rows}

    def is_heading(self, row: Row) -> bool:
        """Whether it has a different word over each column of values, but perhaps the first."""
        names = [row.cells[i] for i in self.key if i < len(row.cells)]
        return len(set(names)) == len(self.key) and all(map(is_word, names[1:]))


def find_table(every: list[Row], *, header: int | None, separator: str) -> Table:
    """`header` is the header's line, 0 for none, or None to look for it."""
    chosen = [row for row in every if row.line == header]
    if header and not chosen:
        raise ReadError(f"line {header} is empty, so it is no header", "header")
    gap = SEPARATORS.get(separator, ",")
    marked = {row.line: text for row in every if COMMENT.match(text := row.cells[0] + gap)}
    rows = [r for r in every if r.line > (header or 0) and not is_comment(marked.get(r.line, ""))]
    shape = Shape.of(rows)
    rows = [row for row in rows if row.line not in marked or _is_labelled_data(row, shape)]
    no_values = shape.lines_without_values(rows)
    tables = [rows] if header == 0 else _tables(rows, shape, no_values, chosen)
    table = tables[0] if header else max(tables, key=len)
    shape = Shape.of(table) if len(tables) > 1 else shape

    start = _first_row_of_data(table, shape, under_header=bool(header))
    body, notes = _data_and_notes(table[start:], shape, no_values)
    comments = [row for row in every if row.line < body[0].line and row.line in marked]
    if header is None:
        found = headings.find(table[:start], comments, body, shape.valued, separator)
    else:
        found = headings.chosen(chosen, table[:start], body, separator)
    body = [row for row in body if row.line not in found.lines]
    repeats = [row.cells for row in every if row.line in found.lines]
    notes += [row for row in body if row.cells in repeats and not shape.is_clean(row)]
    skipped = {row.line for row in notes}
    body = [_padded(row, found, shape, separator) for row in body if row.line not in skipped]
    if len(body) > MAX_ROWS or len(found.names) > MAX_COLUMNS:
        raise ReadError(TOO_LONG if len(body) > MAX_ROWS else TOO_WIDE)
    if not body:
        raise ReadError("the file has no data under its header", "header")

    reasons = {row.line: "another table" for other in tables for row in other}
    reasons |= {row.line: "not data" for row in table}
    used = {*found.lines, *(row.line for row in body)}
    left_out: dict[str, list[int]] = {}
    for row in every:
        if row.line not in used:
            reason = "above the table" if row.line < body[0].line else reasons.get(row.line)
            left_out.setdefault(reason or "a comment", []).append(row.line)
    doubts = list(found.doubts)
    if header is None and len(tables) > 1:
        starts = ", ".join(str(other[0].line) for other in tables[:5])
        text = f"There are {len(tables)} tables, from lines {starts}; read the longest."
        doubts.append(Doubt("header", text))
    return Table(found, body, left_out, doubts)


def _is_labelled_data(row: Row, shape: Shape) -> bool:
    return shape.valued[0] > 0 and len(row.cells) == shape.width and shape.tally(row)[0] > 0


def _tables(
    rows: list[Row], shape: Shape, no_values: set[int], header: list[Row]
) -> list[list[Row]]:
    """Cut wherever a header that has not been seen stands between two rows of data."""
    tables: list[list[Row]] = [[]]
    seen = {tuple(row.cells) for row in header}
    between: list[Row] = []
    has_data = False
    for row in rows:
        if row.line in no_values or not (has_data or shape.is_clean(row)):
            between.append(row)
            continue
        if has_data and not between:
            tables[-1].append(row)
            continue
        names = {
            tuple(above.cells)
            for above in between
            if len(above.cells) == len(row.cells) and shape.is_heading(above)
        }
        if has_data and names - seen:
            tables.append([])
        seen |= names
        tables[-1] += [*between, row]
        between, has_data = [], True
    tables[-1] += between
    return tables


def _first_row_of_data(rows: list[Row], shape: Shape, *, under_header: bool) -> int:
    """Rows with a gap or a slip may come before the first clean one. Under a header all count."""
    start = next((i for i, row in enumerate(rows) if shape.is_clean(row)), None)
    if start is None:
        start = next((i for i, row in enumerate(rows) if shape.tally(row)[0] > 1), None)
    if start is None:
        raise ReadError(_why_no_table(rows), "separator")
    top = start
    while top and len(rows[top - 1].cells) <= shape.width + 1:
        values, words = shape.tally(rows[top - 1])
        if words and not values:
            break
        top -= 1
    if under_header or (top and shape.is_heading(rows[top - 1])):
        return top
    while start > top and len(rows[start - 1].cells) == shape.width:
        values, words = shape.tally(rows[start - 1])
        if words or not values:
            break
        start -= 1
    return start


def _data_and_notes(
    rows: list[Row], shape: Shape, no_values: set[int]
) -> tuple[list[Row], list[Row]]:
    """A note has words and no value, or ends the table as prose does: “Source: …”, or in words."""
    end = len(rows)
    while end > 1 and not shape.is_clean(last := rows[end - 1]):
        values, words = shape.tally(last)
        labelled = shape.valued[0] == 0 and last.cells[0].partition(" ")[0].endswith(":")
        if not words or not (labelled or sum(map(is_word, last.cells[:20])) > values + 1):
            break
        end -= 1
    data: list[Row] = []
    notes = rows[end:]
    for row in rows[:end]:
        is_note = row.line in no_values and (
            shape.tally(row)[1] or (is_word(row.cells[0]) and not any(row.cells[1:]))
        )
        (notes if is_note else data).append(row)
    return data, notes


def _padded(row: Row, found: Headings, shape: Shape, separator: str) -> Row:
    count, width = len(row.cells), len(found.names)
    if count == width:
        return row
    # A value beyond the last column shows that a cell before it was cut in two.
    spilt = any(row.cells[width:]) and any(map(is_value, row.cells[shape.valued[-1] + 1 :][:20]))
    # With spaces between the cells, a short row does not say which of them it lacks.
    if spilt or (separator == "space" and 1 < count <= shape.valued[-1]):
        raise ReadError(f"line {row.line} has {count} cells where the other rows have {width}")
    return row._replace(cells=(row.cells + [""] * width)[:width])


def _why_no_table(rows: list[Row]) -> str:
    if len(rows) < 2:
        return "the file has no data"
    needs = "the file needs two columns of numbers or dates"
    sample = [row for row in spread(rows[1:], 200) if len(row.cells) <= MAX_COLUMNS] or rows
    width = Counter(len(row.cells) for row in sample).most_common(1)[0][0]
    sample = [row for row in sample if len(row.cells) == width]
    if width == 1:
        return f"{needs}, and has a single column"
    words = [(i, row) for row in sample for i, c in enumerate(row.cells[:20]) if is_word(c)]
    has = "only one" if any(any(map(is_value, row.cells[:20])) for row in sample) else "none"
    if not words:
        return f"{needs}, and has {has} in any row"
    near = (word for word in words if word[1].cells[word[0]][0].isdigit())
    column, row = next(near, words[0])
    example = f"{quoted(shown(row.cells[column]))} on line {row.line}"
    return f"{needs}, and has {has}: column {column + 1} holds text, such as {example}"
