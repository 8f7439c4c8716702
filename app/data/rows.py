"""From the bytes of a text file or a workbook to numbered rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from app.data.cells import is_number, is_word
from app.errors import InputError, quoted

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 10 * 2**20, 100_000, 256
TOO_BIG = "the file is larger than the limit of 10 MB"
TOO_LONG = f"the file has more than the limit of {MAX_ROWS:,} rows"
SPACES = " "
_ROOM_FOR_HEADINGS = 1000
_COMMENT = re.compile(r'\s*"?(#(?!N/A|DIV/0|VALUE|REF|NUM|NAME)|%(?![,;\t])|//)')


class Row(NamedTuple):
    line: int
    cells: list[str]


class Rows(NamedTuple):
    rows: list[Row]
    """Every row that is neither blank nor a comment."""
    delimiter: str = ""
    commented: Row | None = None
    """The last comment before the first row, which may be the header."""
    remark: str = ""


def read_rows(content: bytes) -> Rows:
    if len(content) > MAX_BYTES:
        raise InputError(TOO_BIG)
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(content)
    import charset_normalizer  # the readers load on first use

    decoded = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10
    ).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise InputError("the file is neither text nor an .xlsx workbook")
    return _delimited(io.StringIO(text, newline=None).read().split("\n"))


def _delimited(lines: list[str]) -> Rows:
    if len(lines) > 10 * MAX_ROWS:
        raise InputError(TOO_LONG)
    kept = [_uncommented(line) for line in lines]
    filled = [line for line in kept if line.strip()]
    delimiter = _delimiter(filled[:: 1 + len(filled) // 200])
    rows = _limited(_split(kept, delimiter))
    above = [line for line in lines[: rows[0].line - 1] if line.strip()] if rows else []
    header = [_COMMENT.sub("", line, count=1).strip() for line in above[-1:]]
    return Rows(rows, delimiter, next(_split(header, delimiter), None))


def _uncommented(line: str) -> str:
    before, _, _ = line.partition(" # ")
    after_number = before.rstrip()[-1:].isdigit()
    return "" if _COMMENT.match(line) else before if after_number else line


def _delimiter(sample: list[str]) -> str:
    """The one that gives the most rows with two numbers. Only a comma or a space can be part of a
    number, so the others win whenever they come close.
    """
    scores = {}
    for delimiter in ("\t", ";", "|", ",", SPACES):
        rows = [row.cells for line in sample for row in _split([line[:5000]], delimiter)]
        full = sum(sum(map(is_number, cells)) >= 2 for cells in rows)
        words = sum(is_word(cell) for cells in rows for cell in cells)
        scores[delimiter] = full * (1 if delimiter in ", " else 2), -words
    if not any(full for full, _ in scores.values()):
        return next((d for d in scores if sample and d in sample[-1]), ",")
    return max(scores, key=scores.__getitem__)


def _split(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    if delimiter == SPACES:
        lines = (line.replace("\t", " ").strip() for line in lines)
    reader = csv.reader((f"{text}\n" for text in lines), delimiter=delimiter, skipinitialspace=True)
    swallowed = re.compile(rf"\n.*\d *[{delimiter}] *-?\d")
    line = 1
    try:
        for cells in reader:
            # A quoted cell may span lines, but one that holds a row of numbers has swallowed it.
            if reader.line_num > line and any(swallowed.search(cell) for cell in cells):
                raise csv.Error
            yield Row(line, [cell.strip() for cell in cells])
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(f"line {line} has a quote that is never closed, or a huge cell") from None


def _limited(rows: Iterable[Row]) -> list[Row]:
    kept = list(islice((row for row in rows if any(row.cells)), MAX_ROWS + _ROOM_FOR_HEADINGS))
    if len(kept) == MAX_ROWS + _ROOM_FOR_HEADINGS:
        raise InputError(TOO_LONG)
    return kept


def _workbook(content: bytes) -> Rows:
    """The first sheet that has a row with two numbers."""
    import python_calamine

    try:
        _check_unpacked_size(content)
        book = python_calamine.load_workbook(io.BytesIO(content))
        rows: list[Row] = []
        for name in book.sheet_names:
            values = book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            every = (Row(n, [_as_text(v) for v in row]) for n, row in enumerate(values, 1))
            rows = _limited(row for row in every if row.cells and not _COMMENT.match(row.cells[0]))
            if any(sum(map(is_number, row.cells)) >= 2 for row in rows):
                return Rows(
                    rows, remark=f"Read the sheet {quoted(name)}." * (len(book.sheet_names) > 1)
                )
    except (python_calamine.CalamineError, zipfile.BadZipFile):
        raise InputError("the file is not a workbook that can be read; save it as .xlsx") from None
    return Rows(rows)


def _check_unpacked_size(content: bytes) -> None:
    """A small workbook can unpack to a vast sheet, which the reader would hold whole."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > 20 * MAX_BYTES:
            raise InputError("the workbook unpacks to more than the limit of 200 MB")
        for name in archive.namelist():
            with archive.open(name) as part:
                corner = re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', part.read(2000))
            if corner and 26 ** (len(corner[1]) - 1) * int(corner[2]) > 26 * 2 * MAX_ROWS:
                raise InputError(
                    f"a sheet reaches cell {(corner[1] + corner[2]).decode()}, past the limit of "
                    f"{MAX_ROWS:,} rows and {MAX_COLUMNS} columns"
                )


def _as_text(value: object) -> str:
    if not isinstance(value, float):
        return str(value).strip()
    # A fourth decimal keeps a true number from looking like 1.234 with a thousands point.
    return re.sub(r"(\.\d{3})$", r"\g<1>0", repr(value).removesuffix(".0"))
