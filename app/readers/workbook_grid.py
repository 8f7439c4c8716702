"""Hold the cells of one sheet as text, and correct them to what a spreadsheet would show."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import lru_cache

from app.readers.cells import EXACT, STORED, UNIT, UNSAVED, is_value
from app.readers.rows import MAX_COLUMNS, Row

_LONGEST_FORMAT = 255
_UNSEEN = re.compile(r"\[(?!\$[^-])[^\]]*\]|[_*].")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_ODS_DURATION = re.compile(r"PT(\d+)H(\d\d)M([\d.]+)S")
_FIRST_YEARS = re.compile(r"190[04]-\d\d-\d\d( [\d:.]{8,15})?")
_NUMBER = re.compile(EXACT + STORED)
# Excel counts days from 1904 or from 1900, which it takes for a leap year.
_DAY_ZERO = {"1904": (1904, 1, 1), "1900-03": (1899, 12, 30), "": (1899, 12, 31)}
_PERCENT, _TIME = "times 100", "time"


def as_text(value: object) -> str:
    """Write a value from calamine as the text of a cell."""
    if type(value) is float or type(value) is int:
        return f"{EXACT}{value!r}".removesuffix(".0")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    text = str(value).replace("\0", "").strip()
    return ":".join(found.groups()) if (found := _ODS_DURATION.fullmatch(text)) else text


@lru_cache(maxsize=256)
def meaning(code: str) -> str:
    """Return what a number format adds to its cell: a unit, a scale, a time, or nothing.

    It is cached, because a workbook can have tens of thousands of styles with the same format.

    >>> [meaning(code) for code in ("0.0%", '0"%"', "#,##0 [$€-407]", "h:mm", "[$-409]0_€")]
    ['times 100', '%', '€', 'time', '']
    """
    seen = _UNSEEN.sub("", code[:_LONGEST_FORMAT]).replace("[$", "")
    active = _LITERAL.sub("", seen).lower()
    if "%" in active:
        return _PERCENT
    if ":" in active:
        return "" if re.search("[dy]", active) else _TIME
    return found[0] if (found := re.search(UNIT, seen)) else ""


class Grid:
    """The filled rows of a sheet. Lines and columns count from 1."""

    def __init__(self, rows: list[Row]) -> None:
        self._cells = {row.line: row.cells for row in rows}
        self._lines = list(self._cells)
        self.hidden_lines, self.hidden_columns = set[int](), set[int]()

    def rows(self) -> Iterator[Row]:
        """Yield the rows in order, all with the same number of cells."""
        width = max(map(len, self._cells.values()), default=0)
        for line in sorted(self._cells):
            cells = self._cells.pop(line)
            cells += [""] * (width - len(cells))
            yield Row(line, cells)

    def lines(self, first: int, count: int) -> Iterator[int]:
        """Yield the filled lines among `count` lines from `first` on."""
        start, end = (bisect_left(self._lines, line) for line in (first, first + count))
        return map(self._lines.__getitem__, range(start, end))

    def hide_columns(self, first: int, last: int) -> None:
        self.hidden_columns.update(range(first, min(last, MAX_COLUMNS) + 1))

    def merge_down(self, line: int, column: int, count: int) -> None:
        """Repeat the value of a merged cell in each of the `count` rows that it spans."""
        if is_value(value := self._get(line, column)):
            for below in self.lines(line + 1, count - 1):
                if self._get(below, column):
                    break
                self._set(below, column, value)

    def mark_unsaved(self, line: int, column: int) -> None:
        """Mark a formula that has no stored value, which calamine gives as an empty cell."""
        if column <= MAX_COLUMNS:
            self._set(line, column, UNSAVED)

    def format(self, line: int, column: int, added: str) -> None:
        """Give a cell the `meaning` of its number format."""
        cell = self._get(line, column)
        if added == _TIME and _FIRST_YEARS.fullmatch(cell):
            # A time past 24 hours comes as a date soon after day 0 of the workbook's calendar.
            zero = next(datetime(*day) for start, day in _DAY_ZERO.items() if cell >= start)
            self._set(line, column, as_text(datetime.fromisoformat(cell) - zero))
        elif added != _TIME and _NUMBER.fullmatch(cell):
            scaled = added == _PERCENT and f"{EXACT}{float(cell[1:]) * 100:.15g}%"
            self._set(line, column, scaled or f"{cell} {added}")

    def _get(self, line: int, column: int) -> str:
        cells = self._cells.get(line, ())
        return cells[column - 1] if column <= len(cells) else ""

    def _set(self, line: int, column: int, text: str) -> None:
        cells = self._cells.setdefault(line, [])
        cells += [""] * (column - len(cells))
        cells[column - 1] = text
