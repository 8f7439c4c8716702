"""The percent and currency signs that a workbook's formats show, which calamine leaves out.

They are looked for near the top of a sheet only, as a column's usual sign holds for the rest.
"""

import html
import io
import re
import struct
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from app.data import weight
from app.data.cells import UNIT
from app.data.rows import MAX_COLUMNS

_LINES, _BYTES, _LONGEST_FORMAT = 1000, 2**21, 255
_BUILT_IN = {9: "0%", 10: "0.00%"}
_UNSEEN = re.compile(r"\[(?!\$[^-])[^\]]*\]|[_*].")
_LITERAL = re.compile(r'"[^"]*"|\\.')
_Cells = Iterator[tuple[int, int, str]]
"""The line, the column from 1, and the format of each cell."""


class Sign(NamedTuple):
    unit: str
    factor: int
    """From the number that is stored to the one that is shown."""


def of_sheet(content: bytes, index: int) -> dict[tuple[int, int], Sign]:
    """By line and column, for the sheet at `index` among all, hidden or not."""
    if content.startswith(weight.COMPOUND):
        cells = _xls(weight.xls_stream(content), index)
    else:
        archive = zipfile.ZipFile(io.BytesIO(content))
        cells = (_ods if "content.xml" in archive.namelist() else _xlsx)(archive, index)
    return {(line, column): sign for line, column, code in cells if (sign := _sign(code))}


@lru_cache(maxsize=256)
def _sign(code: str) -> Sign | None:
    """
    >>> _sign("0.0%"), _sign('0.0"%"'), _sign("#,##0 [$€-407]"), _sign("[$-409]0_€")
    (Sign(unit='%', factor=100), Sign(unit='%', factor=1), Sign(unit='€', factor=1), None)
    """
    seen = _UNSEEN.sub("", code[:_LONGEST_FORMAT]).replace("[$", "")
    if "%" in _LITERAL.sub("", seen):
        return Sign("%", 100)
    return Sign(found[0], 1) if (found := re.search(UNIT, seen)) else None


def _tags(name: str, xml: str) -> Iterator[dict[str, str]]:
    """The attributes of each element of that name, without their prefixes."""
    for tag in re.finditer(rf"<(?:\w++:)?(?:{name})(?=[\s/>])([^<>]{{0,2000}})", xml):
        pairs = re.findall(r"""[\s:]([\w-]++)\s*+=\s*+(["'])(.*?)\2""", tag[1])
        yield {key: html.unescape(value) for key, _, value in pairs}


def _xlsx(archive: zipfile.ZipFile, index: int) -> _Cells:
    def part(end: str) -> str:
        names = [name for name in archive.namelist() if name.lower().endswith(end.lower())]
        return archive.open(names[0]).read(_BYTES).decode(errors="replace") if names else ""

    styles = part("/styles.xml")
    own = {tag.get("numFmtId", ""): tag.get("formatCode", "") for tag in _tags("numFmt", styles)}
    codes = {str(number): code for number, code in _BUILT_IN.items()} | own
    worn = enumerate(_tags("xf", styles.partition("cellXfs")[2]))
    formats = {str(style): codes.get(tag.get("numFmtId", ""), "") for style, tag in worn}
    if not any(map(_sign, formats.values())):
        return
    paths = {t.get("Id"): t.get("Target", "") for t in _tags("Relationship", part("book.xml.rels"))}
    for sheet in islice(_tags("sheet", part("/workbook.xml")), index, index + 1):
        for cell in _tags("c", part("/" + paths[sheet["id"]].removeprefix("/xl/"))):
            if place := re.fullmatch(r"([A-Za-z]+)(\d+)", cell.get("r", "")):
                if (line := int(place[2])) > _LINES:
                    return
                yield (
                    line,
                    weight.column_number(place[1].encode()),
                    formats.get(cell.get("s", ""), ""),
                )


def _ods(archive: zipfile.ZipFile, index: int) -> _Cells:
    table = re.split(rb"<table:table[\s>]", archive.read("content.xml"), maxsplit=index + 2)
    top, line = table[index + 1][:_BYTES].decode(errors="replace"), 1
    for row in re.split(r"(?=<table:table-row[\s/>])", top)[1:]:
        own, column = next(_tags("table-row", row)), 1
        for xml in re.split(r"(?=<table:(?:covered-)?table-cell[\s/>])", row)[1:]:
            cell = next(_tags("table-cell|covered-table-cell", xml))
            code = _ods_format(cell, xml)
            following = min(column + int(cell.get("number-columns-repeated", 1)), MAX_COLUMNS + 1)
            if code:
                yield from ((line, at, code) for at in range(column, following))
            column = following
        if (line := line + int(own.get("number-rows-repeated", 1))) > _LINES:
            return


def _ods_format(cell: dict[str, str], xml: str) -> str:
    """A cell holds the text that it shows, after that of any comment."""
    if cell.get("value-type") not in ("float", "currency"):
        return "0%" if cell.get("value-type") == "percentage" else ""
    _, has_text, text = xml.rpartition("<text:p>")
    return f'"{text.partition("</text:p>")[0][:40]}"' if has_text else cell.get("currency", "")


_SHEET, _FORMAT, _STYLE, _END = 0x85, 0x41E, 0xE0, 0x0A


def _xls(stream: bytes, index: int) -> _Cells:
    codes, styles, starts = dict(_BUILT_IN), [], []
    for record, body in weight.xls_records(stream):
        if record == _FORMAT:
            encoding = "utf-16-le" if body[4:5] == b"\1" else "latin-1"
            text = body[5:].decode(encoding, errors="replace")
            codes[int.from_bytes(body[:2], "little")] = text
        elif record == _STYLE:
            styles.append(int.from_bytes(body[2:4], "little"))
        elif record == _SHEET:
            starts.append(int.from_bytes(body[:4], "little"))
        elif record == _END:
            break
    formats = {style: codes.get(number, "") for style, number in enumerate(styles)}
    for record, body in weight.xls_records(stream, at=starts[index]):
        if record in weight.XLS_CELLS:
            row, column = struct.unpack_from("<HH", body)
            if row >= _LINES:
                return
            for at in range(weight.xls_width(record, body)):
                (style,) = struct.unpack_from("<H", body, 4 + 6 * at)
                yield row + 1, column + at + 1, formats.get(style, "")
        elif record == _END:
            return
