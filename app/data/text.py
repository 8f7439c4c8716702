"""From the bytes of a text file to its rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from app.data.cells import is_value, kind
from app.data.questions import ReadError
from app.data.rows import MAX_COLUMNS, TOO_WIDE, Row, limited, spread

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}
COMMENT = re.compile(r'\s*"?(#+(?!N/A|DIV/0|VALUE|REF|NUM|NAME|NULL)|%+(?![,;\t|])|//)')
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_FILLED_LINE = re.compile(r"^[^\n\S]*+[,;|\t ]*+[^\n,;|\s].*", re.MULTILINE)
_REMARK = re.compile(r"(?<=\d)\s+# .*")
Line = tuple[int, str]


def is_comment(text: str) -> bool:
    """Whether it starts with a comment's mark that stands apart, unlike that of the label #3."""
    mark = COMMENT.match(text)
    return bool(mark and not text[mark.end() :][:1].strip())


def lines_of(content: bytes) -> list[Line]:
    """Each line that holds more than separators, with its number."""
    import chardet  # the readers load on first use

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    text = content.decode(found["encoding"] or "utf-8", errors="replace")
    if "\0" in text:
        raise ReadError("the file is neither text nor a workbook (.xlsx, .xls or .ods)")
    return limited(_numbered(text.replace("\r\n", "\n").replace("\r", "\n")))


def _numbered(text: str) -> Iterator[Line]:
    number, counted_to = 1, 0
    for line in _FILLED_LINE.finditer(text):
        number += text.count("\n", counted_to, line.start())
        counted_to = line.start()
        yield number, line[0]


def likeliest_separators(lines: Sequence[Line]) -> list[str]:
    """Of those that cut most lines into cells, the one that leaves only values; two for a tie.

    Failing that, a tab, semicolon or bar goes before a comma or space, which also occur within
    numbers, dates and names. Then rows of one length decide, and then the fewest words.
    """
    every = [text[:2000] for _, text in spread(lines, 100)]
    sample = [text for text in every if not is_comment(text)] or every
    rows = {name: [_cells(text, mark) for text in sample] for name, mark in SEPARATORS.items()}
    kinds = {
        name: [[kind(cell) for cell in row[:30] if cell] for row in rows[name]] for name in rows
    }
    valued = {
        name: [row for row in kinds[name] if len(row) > 1 and {"number", "date"} & set(row)]
        for name in rows
    }
    most = max(map(len, valued.values()))

    def merit(name: str) -> tuple[bool, bool, bool, int, int]:
        lengths = Counter(len(row) for row in rows[name] if len(row) > 1)
        return (
            2 * len(valued[name]) >= most,
            2 * sum("word" not in row for row in valued[name]) > most,
            2 * len(valued[name]) > most and name not in ("comma", "space"),
            max(lengths.values(), default=0),
            -sum(row.count("word") for row in kinds[name]),
        )

    best, second, *_ = sorted(SEPARATORS, key=merit, reverse=True)
    # Such as 1,5 200,5: two numbers with decimal commas, or three with a thousands space.
    tied = {best, second} == {"comma", "space"} and merit(best)[:4] == merit(second)[:4]
    if tied and merit(best)[1] and any(re.search(r"\d \d", text) for text in sample):
        return ["space", "comma"]
    return [best]


def rows_of(lines: list[Line], separator: str) -> Iterator[Row]:
    """Empties `lines` as it goes, so that a file is not held twice over."""
    lines.reverse()
    mark, remaining = SEPARATORS[separator], (lines.pop() for _ in range(len(lines)))
    for number, text in remaining:
        if text.count(mark) > 100 * MAX_COLUMNS:
            raise ReadError(TOO_WIDE, "separator")
        cells = _cells(text, mark)
        if cells and cells[-1].endswith("\n") and not is_comment(text):
            cells = [cell.strip() for cell in _continued(number, text, remaining, mark)]
        if any(cells):
            yield Row(number, cells, quoted=text.lstrip().startswith('"'))


def _cells(text: str, separator: str) -> list[str]:
    """The last one ends in a line break if its quote is still open."""
    if '"' not in text:
        text = _REMARK.sub("", text) if "# " in text and not is_comment(text) else text
        if separator == " ":
            return [cell for cell in text.replace("\t", " ").strip().split(" ") if cell]
        return list(map(str.strip, text.split(separator)))
    if separator == " ":
        text = text.replace("\t", " ").strip()
    try:
        cells = next(csv.reader([f"{text}\n"], delimiter=separator, skipinitialspace=True))
    except csv.Error:  # a cell past the module's size limit, which is no value in any case
        return [text]
    return [cell if cell.endswith("\n") else cell.strip() for cell in cells]


def _continued(number: int, text: str, remaining: Iterator[Line], separator: str) -> list[str]:
    """The row whose quoted cell goes on over the next lines, unless that swallows other rows."""
    unclosed = ReadError(f"line {number} has a quote that is never closed")
    width = len(_cells(text, separator))

    def following() -> Iterator[str]:
        for _, more in remaining:
            cells = more.split(separator, width + 30)
            if len(cells) >= width and sum(is_value(cell.strip()) for cell in cells[:width]) > 1:
                raise unclosed
            yield f"{more}\n"

    record = chain([f"{text}\n"], following())
    try:
        return next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        raise unclosed from None
