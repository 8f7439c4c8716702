"""Open a text file or a workbook, and turn it into rows."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

from app.errors import quoted
from app.readers import text
from app.readers.cells import shown
from app.readers.choices import Choices, ReadError
from app.readers.rows import MAX_BYTES, TOO_BIG, Row, limited
from app.readers.workbook import Workbook, is_workbook

_ROWS_KEPT = 100


@dataclass
class Source:
    """What is known of a file before its table is found, such as its separator or its sheets.

    `load` fills it in step by step, so that a preview can show it even if the file is refused.
    """

    sheets: list[str] = field(default_factory=list)
    sheet: str = ""
    separator: str = ""
    """The name of what separates the cells of a text file. It is empty for a workbook."""
    top: list[Row] = field(default_factory=list)
    """The first cells of the first rows, for the preview."""
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    remark: str = ""

    def load(self, content: bytes, choices: Choices) -> list[Row]:
        """Return the rows of the file, or of its chosen sheet."""
        if len(content) > MAX_BYTES:
            raise ReadError(TOO_BIG)
        read = self._workbook_rows if is_workbook(content) else self._text_rows
        rows = read(content, choices)
        first = list(islice(rows, _ROWS_KEPT))
        self.top = [Row(row.line, [shown(cell)[:60] for cell in row.cells[:12]]) for row in first]
        return limited(chain(first, rows))

    def _text_rows(self, content: bytes, choices: Choices) -> Iterator[Row]:
        lines = text.lines_of(content)
        self.separator = choices.separator or text.find_separator(lines)
        return text.rows_of(lines, self.separator)

    def _workbook_rows(self, content: bytes, choices: Choices) -> Iterator[Row]:
        book = Workbook(content)
        self.sheets = book.sheets
        self.sheet = book.find_sheet(choices.sheet)
        if book.has_hidden_sheets or self.sheets[1:]:
            aside = ", and no hidden one" if book.has_hidden_sheets else ""
            self.remark = f"Read the sheet {quoted(self.sheet)}{aside}."
        grid = book.grid(self.sheet)
        self.hidden_lines, self.hidden_columns = grid.hidden_lines, grid.hidden_columns
        return grid.rows()
