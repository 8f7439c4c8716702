"""Find in a workbook's own markup what calamine leaves out, and apply it to a sheet's grid.

That is number formats, hidden rows and columns, merged cells, and formulas with no stored value.
"""

import html
import io
import re
import struct
import zipfile
from collections.abc import Iterator
from functools import cache
from itertools import islice, product

from app.readers.rows import MAX_COLUMNS
from app.readers.workbook_grid import Grid, meaning
from app.readers.workbook_limits import (
    COMPOUND,
    XLS_CELLS,
    column_number,
    xls_records,
    xls_stream,
    xls_width,
)

_MOST_STYLE_BYTES = 2**23
_BUILT_IN_FORMATS = {9: "0%", 10: "0%"} | dict.fromkeys((18, 19, 20, 21, 45, 47), "h:mm")


def apply(content: bytes, index: int, grid: Grid) -> None:
    """Correct the grid of the sheet at `index` among all sheets, hidden or not."""
    if content.startswith(COMPOUND):
        _apply_xls(xls_stream(content), index, grid)
    else:
        archive = zipfile.ZipFile(io.BytesIO(content))
        (_apply_ods if "content.xml" in archive.namelist() else _apply_xlsx)(archive, index, grid)


def _tags(name: str, xml: bytes) -> Iterator[bytes]:
    """Yield the attributes of each element of that name, as they are written."""
    return (tag[1] for tag in re.finditer(rf"<(?:\w++:)?{name}(?=[\s/>])([^<>]*+)".encode(), xml))


@cache
def _attribute_pattern(name: str) -> re.Pattern[bytes]:
    return re.compile(rf"""{name}(?<=[\s:]{name})\s*+=\s*+("[^"]*+"|'[^']*+')""".encode())


def _attribute(name: str, tag: bytes, default: str = "") -> str:
    found = _attribute_pattern(name).search(tag)
    return html.unescape(found[1][1:-1].decode(errors="replace")) if found else default


_TRUE = rb"""\s*+=\s*+["'](?:1|true)"""
_HIDDEN = re.compile(b"hidden" + _TRUE)
_ADDRESS = rb"""(?=[^<>]*?\br=["']([A-Z]{1,3})(\d++))"""
_STYLED = re.compile(rb"<(?:\w++:)?c\b" + _ADDRESS + rb"""[^<>]*?\bs=["'](\d++)[^<>]*+(?<!/)>""")
_MERGED = re.compile(rb"""mergeCell\s++ref=["']([A-Z]{1,3})(\d++):[A-Z]++(\d++)""")
# This matches a formula, not one that gives text, with no value or with the value 0.
_UNSAVED = re.compile(
    rb"""<(?:\w++:)?c\b(?![^<>]*?\bt=["']str)"""
    + _ADDRESS
    + rb"[^<>]*+>\s*+<(?:\w++:)?f\b[^<>]*+(?:(?<=/)>|>[^<]*+</[\w:]++>)\s*+"
    rb"(?:<(?:\w++:)?v\s*+(?:/>|>(0?)</[\w:]++>)\s*+)?</"
)


def _apply_xlsx(archive: zipfile.ZipFile, index: int, grid: Grid) -> None:
    def part(end: str) -> bytes:
        names = [name for name in archive.namelist() if name.lower().endswith(end.lower())]
        return archive.read(names[0]) if names else b""

    book, styles = part("/workbook.xml"), part("/styles.xml")[:_MOST_STYLE_BYTES]
    links = _tags("Relationship", part("book.xml.rels"))
    paths = {_attribute("Id", link): _attribute("Target", link) for link in links}
    sheet = next(islice(_tags("sheet", book), index, None))
    xml = part("/" + paths[_attribute("id", sheet)].removeprefix("/xl/"))

    codes = {str(number): code for number, code in _BUILT_IN_FORMATS.items()}
    for tag in _tags("numFmt", styles):
        codes[_attribute("numFmtId", tag)] = _attribute("formatCode", tag)
    used = (_attribute("numFmtId", tag) for tag in _tags("xf", styles.partition(b"cellXfs")[2]))
    meanings = {b"%d" % style: meaning(codes.get(number, "")) for style, number in enumerate(used)}
    for cell in _STYLED.finditer(xml) if any(meanings.values()) else ():
        if added := meanings.get(cell[3]):
            grid.format(int(cell[2]), column_number(cell[1]), added)
    # XlsxWriter stores 0 for every formula, and asks the spreadsheet to calculate them all.
    is_stale = re.search(b"fullCalcOnLoad" + _TRUE, book)
    for cell in _UNSAVED.finditer(xml) if re.search(rb"f[\s/>](?<=[<:]f.)", xml) else ():
        if is_stale or not cell[3]:
            grid.mark_unsaved(int(cell[2]), column_number(cell[1]))
    for letters, top, bottom in _MERGED.findall(xml):
        grid.merge_down(int(top), column_number(letters), int(bottom) - int(top) + 1)
    if _HIDDEN.search(xml):
        for tag in islice(filter(_HIDDEN.search, _tags("col", xml)), 2**14):
            grid.hide_columns(int(_attribute("min", tag)), int(_attribute("max", tag)))
        hidden = filter(_HIDDEN.search, _tags("row", xml))
        grid.hidden_lines.update(int(_attribute("r", tag, "0")) for tag in hidden)


_ODS_MARKED = re.compile(rb"percentage|currency|rows-spanned|formula")


def _apply_ods(archive: zipfile.ZipFile, index: int, grid: Grid) -> None:
    table = re.split(rb"<table:table[\s>]", archive.read("content.xml"), maxsplit=index + 2)
    columns, *rows = re.split(rb"<table:table-row(?=[\s/>])", table[index + 1])
    del table
    column = line = 1
    for tag in _tags("table-column", columns):
        count = int(_attribute("number-columns-repeated", tag, "1"))
        if _attribute("visibility", tag, "visible") != "visible":
            grid.hide_columns(column, column + count - 1)
        column += count
    for row in rows:
        tag = row.partition(b">")[0]
        height = int(_attribute("number-rows-repeated", tag, "1"))
        if _attribute("visibility", tag, "visible") != "visible":
            grid.hidden_lines.update(grid.lines(line, height))
        if _ODS_MARKED.search(row):
            _apply_ods_row(row, list(grid.lines(line, height)) or [line], grid)
        line += height


def _apply_ods_row(row: bytes, lines: list[int], grid: Grid) -> None:
    last = 0
    for cell in re.split(rb"<table:(?:covered-)?table-cell(?=[\s/>])", row)[1 : MAX_COLUMNS + 1]:
        tag = cell.partition(b">")[0]
        first, last = last + 1, last + int(_attribute("number-columns-repeated", tag, "1"))
        if not (_ODS_MARKED.search(tag) and (b"value" in tag or b"formula" in tag)):
            continue
        added = meaning("0%" if b"percentage" in tag else _attribute("currency", tag))
        height = int(_attribute("number-rows-spanned", tag, "1"))
        for line, column in product(lines, range(first, min(last, MAX_COLUMNS) + 1)):
            if b"value-type" not in tag and b"<text:p" not in cell:
                grid.mark_unsaved(line, column)
            elif added:
                grid.format(line, column, added)
            if height > 1:
                grid.merge_down(line, column, height)


# The kinds of record, from Microsoft's specification [MS-XLS].
_SHEET, _FORMAT, _STYLE, _END = 0x85, 0x41E, 0xE0, 0x0A
_FORMULA, _ROW, _COLUMNS, _MERGED_CELLS = 0x06, 0x208, 0x7D, 0xE5


def _apply_xls(stream: bytes, index: int, grid: Grid) -> None:
    codes, styles, starts = dict(_BUILT_IN_FORMATS), [], []
    for record, body in xls_records(stream):
        if record == _FORMAT:
            text = body[5:].decode("utf-16-le" if body[4:5] == b"\1" else "latin-1", "replace")
            codes[int.from_bytes(body[:2], "little")] = text
        elif record == _STYLE:
            styles.append(int.from_bytes(body[2:4], "little"))
        elif record == _SHEET:
            starts.append(int.from_bytes(body[:4], "little"))
        elif record == _END:
            break
    meanings = {i: added for i, n in enumerate(styles) if (added := meaning(codes.get(n, "")))}
    formulas = []
    for record, body in xls_records(stream, at=starts[index]):
        if record in XLS_CELLS and meanings:
            row, column = struct.unpack_from("<HH", body)
            for at in range(xls_width(record, body)):
                if added := meanings.get(struct.unpack_from("<H", body, 4 + 6 * at)[0], ""):
                    grid.format(row + 1, column + at + 1, added)
        if record == _FORMULA:
            formulas.append(body)
        elif record == _ROW and body[12] & 0x20:
            grid.hidden_lines.add(int.from_bytes(body[:2], "little") + 1)
        elif record == _COLUMNS and body[8] & 1:
            grid.hide_columns(*(column + 1 for column in struct.unpack_from("<HH", body)))
        elif record == _MERGED_CELLS:
            for top, bottom, left, _ in struct.iter_unpack("<4H", body[2:]):
                grid.merge_down(top + 1, left + 1, bottom - top + 1)
        elif record == _END:
            break
    # A formula that was never calculated is stored as one that gives empty text.
    if all(body[6] == 3 and body[12:14] == b"\xff\xff" for body in formulas):
        for row, column in (struct.unpack_from("<HH", body) for body in formulas):
            grid.mark_unsaved(row + 1, column + 1)
