"""Open a file of either sort, and settle which of its sheets or separators to read it by."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from app.data import text
from app.data.cells import kind, shown
from app.data.questions import Choices, Doubt, ReadError
from app.data.rows import MAX_BYTES, MAX_COLUMNS, TOO_BIG, Row, limited
from app.data.signs import Sign
from app.data.workbook import Workbook, is_workbook
from app.errors import quoted

_SHEETS_TRIED, _ROWS_TRIED, _ROWS_KEPT = 50, 200, 100


@dataclass
class Source:
    """What is known of a file. It is filled in step by step, so a refusal can still show it."""

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    separator: str = ""
    """Empty for a workbook."""
    top: list[Row] = field(default_factory=list)
    """The start of the first rows."""
    doubts: list[Doubt] = field(default_factory=list)
    has_hidden: bool = False
    signs: dict[tuple[int, int], Sign] = field(default_factory=dict)
    """What a sheet's formats show, by line and column."""

    @property
    def remark(self) -> str:
        if self.has_hidden:
            return f"Read the sheet {quoted(self.sheet)}, and no hidden one."
        return f"Read the sheet {quoted(self.sheet)}." if len(self.sheets) > 1 else ""

    def offered(self, choice: str) -> str:
        """A workbook has no separator to choose, but it may have another sheet."""
        if choice == "separator" and not self.separator:
            return "sheet" if len(self.sheets) > 1 else ""
        return choice

    def load(self, content: bytes, choices: Choices) -> list[Row]:
        if len(content) > MAX_BYTES:
            raise ReadError(TOO_BIG)
        found = self._sheet if is_workbook(content) else self._text
        return limited(self._keeping_top(found(content, choices)))

    def _keeping_top(self, rows: Iterator[Row]) -> Iterator[Row]:
        for row in islice(rows, _ROWS_KEPT):
            self.top.append(Row(row.line, [shown(cell)[:60] for cell in row.cells[:12]]))
            yield row
        yield from rows

    def _text(self, content: bytes, choices: Choices) -> Iterator[Row]:
        lines = text.lines_of(content)
        likeliest = [choices.separator] if choices.separator else text.likeliest_separators(lines)
        self.separator, *others = likeliest
        self.doubts += [
            Doubt("separator", f"Cut the lines at each {self.separator}; a {other} fits too.")
            for other in others
        ]
        return text.rows_of(lines, self.separator)

    def _sheet(self, content: bytes, choices: Choices) -> Iterator[Row]:
        book = Workbook(content)
        self.sheets, self.has_hidden = book.sheets, book.has_hidden
        if choices.sheet or len(book.sheets) == 1:
            self.sheet = book.find(choices.sheet or book.sheets[0])
        else:
            self._choose_sheet(book)
        self.signs = book.signs_on(self.sheet)
        return book.rows(self.sheet)

    def _choose_sheet(self, book: Workbook) -> None:
        promise = {name: _promise(book, name) for name in book.sheets[:_SHEETS_TRIED]}
        self.sheet = max(promise, key=promise.__getitem__)
        if others := [name for name in promise if name != self.sheet and promise[name]]:
            listed = ", ".join(map(quoted, others[:5]))
            self.doubts.append(Doubt("sheet", f"There are numbers in {listed} too."))


def _promise(book: Workbook, name: str) -> int:
    """2 if the sheet has rows with two numbers, 1 if it has rows with a date and a number."""
    with suppress(ReadError):
        rows = islice(book.rows(name), _ROWS_TRIED)
        kinds = [[kind(cell) for cell in row.cells[:MAX_COLUMNS]] for row in rows]
        if sum(row.count("number") > 1 for row in kinds) > 1:
            return 2
        if sum("number" in row and "date" in row for row in kinds) > 1:
            return 1
    return 0
