"""Find the row that names the columns, and put each name over its column."""

import re
from collections import Counter
from typing import NamedTuple

from app.readers.cells import has_value, is_value, is_word, kind, shown
from app.readers.choices import ReadError
from app.readers.rows import Row, sample
from app.readers.text import COMMENT, SEPARATORS

_MAX_NAME = 200
_UNIT = re.compile(
    r"[(\[].*[)\]]|units?|[-:=]*|.*[/°%$€£].*|[kMGcmµμn]?(m|s|g|A|V|W|J|N|K|L|Pa|Hz|mol)[²³]?"
    r"|mph|ft|in|lbs?|pp[mb]|yr|years?|days?|h|min|sec|deg|rad"
    r"|.* per .*|feet|met(re|er)s|miles|seconds|minutes|hours|degrees|k?g(rams)?"
)
_YEAR = re.compile(r"(1[89]|2[01])\d\d")


class Header(NamedTuple):
    """The name and the unit of each column, which may be empty, and the lines that give them."""

    names: list[str]
    units: list[str]
    lines: list[int]
    has_row_names: bool


def find_rows(above: list[Row], comments: list[Row], body: list[Row], separator: str) -> list[Row]:
    """Return the rows of names and of units, from the last rows or comment above the data."""
    width = _width(body)
    first = next((i for i, cell in enumerate(body[0].cells) if i and is_value(cell)), 1)

    def can_name(row: Row) -> bool:
        names = _names(row, width, separator)
        if row in comments:
            return len(names) == width and not has_value(names)
        if len(names) == 1:
            return " " not in names[0] and _may_have_decimal_commas(body, separator)
        fits = width - 1 <= len(names) <= width if separator == "space" else any(names[1:])
        return fits and not any(names[width + 20 :])

    # A row such as "Group A" may stand between the header and the first values.
    rows = [row for row in above if any(row.cells[first:])][-2:] or above[-1:]
    has_units = rows[1:] and all(_UNIT.fullmatch(cell[:_MAX_NAME]) for cell in rows[1].cells)
    if has_units and all(map(can_name, rows)):
        return rows
    return list(filter(can_name, rows[-1:])) or list(filter(can_name, comments[-1:]))


def could_be_names(body: list[Row], *, has_header: bool) -> bool:
    """Tell whether the first row is unlike the rest in the way that a row of names would be.

    Years or dates over other values always are. With no header above, so is a word that does not
    recur in its column, and so are distinct whole numbers over fractions.
    """
    rest = [row.cells for row in sample(body[1:], 200)]
    values, has_name = [], False
    for i, cell in enumerate(body[0].cells[:20]):
        alike = [_form(cells[i]) for cells in rest if i < len(cells)].count(_form(cell))
        is_unique = not alike or (_form(cell) == "year" and 2 * alike <= len(rest))
        if is_value(cell):
            values.append(cell if is_unique else "")
        has_name |= is_unique and (is_word(cell) or not (i or cell))
    forms = {"year", "date"} if has_header else {"year", "date", "whole"}
    are_names = len(set(values)) == len(values) > 1 and forms.issuperset(map(_form, values))
    return bool(rest) and (are_names or (has_name and not has_header))


def _form(cell: str) -> str:
    if shown(cell).isdecimal():
        return "year" if _YEAR.fullmatch(shown(cell)) else "whole"
    return kind(cell) if is_value(cell) else f"text {cell}"


def align(rows: list[Row], body: list[Row], separator: str, unnamed: str) -> Header:
    """Put the names over the columns. `unnamed` says which end of a short header has none."""
    width = _width(body)
    names, units = [*(_names(row, width, separator) for row in rows), [], []][:2]
    if is_short := 0 < len(names) < width:
        may_be_cut = _may_have_decimal_commas(body, separator)
        if not unnamed and (may_be_cut or len(names) < width - 1 or not _has_row_names(body)):
            raise ReadError(
                f"{rows[0]} names only {len(names)} of {width} columns, so either the first or "
                f"the last ones have no name{', or the commas are decimal commas' * may_be_cut}",
                "unnamed",
            )
        if unnamed != "last":
            names, units = ([""] * (width - len(names)) + cells for cells in (names, units))
    width = max(width, _filled_length(names))
    names, units = ((cells + [""] * width)[:width] for cells in (names, units))
    units = [unit.strip("()[]-:=") for unit in units]
    return Header(names, units, [row.line for row in rows], is_short and not unnamed)


def _width(body: list[Row]) -> int:
    """Count the cells of the usual row, but not the columns at its end that are wholly empty."""
    width = Counter(len(row.cells) for row in sample(body, 200)).most_common(1)[0][0]
    used = 2
    for row in body:
        if used < width and any(row.cells[used:width]):
            used = _filled_length(row.cells[:width])
    return used


def _filled_length(cells: list[str]) -> int:
    return max((i + 1 for i, cell in enumerate(cells) if cell), default=0)


def _names(row: Row, width: int, separator: str) -> list[str]:
    """Return the row's cells as printable names, without any comment mark."""
    cells = [shown(cell) for cell in row.cells]
    if mark := COMMENT.match(cells[0] + SEPARATORS.get(separator, ",")):
        cells[0] = cells[0][mark.end() :]
    if separator == "space":
        cells = cells[1:] if mark and not cells[0] else cells
        if len(cells) > width:  # spaces cut "speed (mph)" in two
            cells = re.sub(r"\0(?=[(\[])", " ", "\0".join(cells)).split("\0")
        if len(cells) == width + 1 and cells[0].endswith(":"):
            cells = cells[1:]
    tidy = (" ".join(cell[: 2 * _MAX_NAME].split()) for cell in cells)
    return ["".join(filter(str.isprintable, cell))[:_MAX_NAME] for cell in tidy]


def _may_have_decimal_commas(body: list[Row], separator: str) -> bool:
    """Tell whether every cell is a whole number, as the halves of 1,5 are when cut at commas."""
    cells = (cell for row in sample(body, 200) for cell in row.cells)
    return separator == "comma" and all(cell.lstrip("-").isdecimal() for cell in cells)


def _has_row_names(body: list[Row]) -> bool:
    """Tell whether the first column counts the rows, as R and pandas do, or is distinct words."""
    first = [row.cells[0] for row in body]
    if all(map(is_word, sample(first, 200))):
        return len(set(first)) == len(first) and not is_word(body[0].cells[-1])
    counts = any(first == [str(n + i) for i in range(len(first))] for n in (0, 1))
    return counts and sum(map(is_value, body[0].cells[1:])) > 1
