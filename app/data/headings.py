"""Which row names the columns, and which name goes over which column."""

import re
from collections import Counter
from typing import NamedTuple

from app.data.cells import is_value, is_word, kind, shown
from app.data.questions import Doubt, ReadError
from app.data.rows import Row, spread
from app.data.text import COMMENT, SEPARATORS
from app.errors import quoted

_MAX_NAME = 200
_UNIT = re.compile(
    r"[(\[].*[)\]]|units?|[-:=]*|.*[/°%$€£].*|[kMGcmµμn]?(m|s|g|A|V|W|J|N|K|L|Pa|Hz|mol)[²³]?"
    r"|mph|ft|in|lbs?|pp[mb]|yr|years?|days?|h|min|sec|deg|rad"
    r"|.* per .*|feet|met(re|er)s|miles|seconds|minutes|hours|degrees|k?g(rams)?"
)
_YEAR = re.compile(r"(1[89]|2[01])\d\d")


class Headings(NamedTuple):
    names: list[str]
    """One for each column, and empty for a column that has none."""
    units: list[str]
    lines: list[int]
    """Of the header, and of any row of units."""
    doubts: list[Doubt]


def find(
    above: list[Row], comments: list[Row], body: list[Row], valued: list[int], separator: str
) -> Headings:
    """From the rows above the data, or else the last comment there, or else the first row."""
    first, width = body[0], _width(body)
    if len(body) > 2 and _names_in_numbers(body, valued):
        found = _headings([first], body[1:], separator)
        return found._replace(doubts=[_took(first, "the header")])

    def can_name(row: Row) -> bool:
        cells = _names(row, width, separator)
        exact = separator != "space" and not COMMENT.match(row.cells[0])
        fits = len(cells) > valued[1] if exact else width - 1 <= len(cells) <= width
        return fits and len(cells) > 1 and any(cells[1:]) and not any(cells[width + 20 :])

    rows = [row for row in above[-1:] if can_name(row) or _is_short(row, body)]
    rows = rows or [row for row in comments[-1:] if can_name(row)]
    if rows and len(above) > 1 and can_name(above[-2]) and _has_units(above[-2], rows[0], valued):
        rows = above[-2:]
    if above and separator == "comma":
        _check_commas(above[-1], body)
    found = _headings(rows, body, separator)
    if rows and any(is_value(found.names[i]) for i in valued if i < len(found.names)):
        found.doubts.append(_took(rows[0], "the header"))
    if not rows and _could_be_names(first):
        found.doubts.append(_took(first, "data, not for a header"))
    return found


def chosen(header: list[Row], below: list[Row], body: list[Row], separator: str) -> Headings:
    """With the header that the person chose, if any. `below` are the rows down to the data."""
    units = [row for row in below[:1] if header and len(row.cells) == len(header[0].cells)]
    return _headings(header + units, body, separator)


def _headings(rows: list[Row], body: list[Row], separator: str) -> Headings:
    width = _width(body)
    names, units = [*(_names(row, width, separator) for row in rows), [], []][:2]
    doubts = []
    if names and len(names) == width - 1:
        if _has_row_names(body) or (
            separator == "space" and not any(map(is_word, body[0].cells[1:2]))
        ):
            names, units = ["", *names], ["", *units]
        whose = "last" if len(names) < width else "first"
        text = f"The header has one name too few; left the {whose} column without one."
        doubts.append(Doubt("header", text))
    width = max(width, len(_trimmed(names)))
    names, units = ((cells + [""] * width)[:width] for cells in (names, units))
    return Headings(names, [u.strip("()[]-:=") for u in units], [row.line for row in rows], doubts)


def _width(body: list[Row]) -> int:
    """That of the usual row, without the columns at its end that are empty all the way down."""
    width = Counter(len(row.cells) for row in spread(body, 200)).most_common(1)[0][0]
    used = 2
    for row in body:
        if used < width and any(row.cells[used:width]):
            used = len(_trimmed(row.cells[:width]))
    return used


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((i + 1 for i, cell in enumerate(cells) if cell), default=0)]


def _names(row: Row, width: int, separator: str) -> list[str]:
    cells = [shown(cell) for cell in row.cells]
    if mark := COMMENT.match(cells[0] + SEPARATORS.get(separator, ",")):
        cells[0] = cells[0][mark.end() :]
    if separator == "space":
        cells = cells if cells[0] or row.quoted else cells[1:]
        if len(cells) > width:  # spaces cut "speed (mph)" in two
            cells = re.sub(r"\0(?=[(\[])", " ", "\0".join(cells)).split("\0")
        if len(cells) == width + 1 and cells[0].endswith(":"):
            cells = cells[1:]
    tidy = (" ".join(cell[: 2 * _MAX_NAME].split()) for cell in cells)
    return ["".join(filter(str.isprintable, cell))[:_MAX_NAME] for cell in tidy]


def _has_units(upper: Row, lower: Row, valued: list[int]) -> bool:
    named = all(i < len(upper.cells) and upper.cells[i] for i in valued[1:])
    return named and all(_UNIT.fullmatch(cell[:_MAX_NAME]) for cell in lower.cells)


def _is_short(row: Row, body: list[Row]) -> bool:
    return len(row.cells) == _width(body) - 1 > 1


def _has_row_names(body: list[Row]) -> bool:
    """R writes no name over its row names, which are distinct, and quoted unless told not to."""
    first = [row.cells[0] for row in body]
    if len(set(first)) < len(first):
        return False
    if not all(cell.isdecimal() or is_word(cell) for cell in spread(first, 200)):
        return False
    last = [kind(row.cells[-1]) for row in spread(body, 200)]
    return body[0].quoted or last.count("number") > last.count("word")


def _names_in_numbers(body: list[Row], valued: list[int]) -> bool:
    """Whether the first row is years over columns of something else, or pandas' 0, 1, 2, …."""
    first = [shown(cell) for cell in body[0].cells]
    if first[:3] == ["", "0", "1"]:
        return True
    names = {i: first[i] for i in valued if i < len(first) and first[i]}
    years = [int(name) for name in names.values() if _YEAR.fullmatch(name)]
    dates = [name for name in names.values() if kind(name) == "date"]
    below = [row.cells[i] for row in body[1:6] for i in names if i < len(row.cells)]
    if len(dates) == len(names) > 1:
        return not any(kind(cell) == "date" for cell in below)
    ordered = sorted(set(years)) in (years, years[::-1])
    alike = sum(bool(_YEAR.fullmatch(shown(cell))) for cell in below)
    return len(years) == len(names) > 1 and ordered and 3 * alike < len(below)


def _could_be_names(row: Row) -> bool:
    """Numbers after a label could be, and so could numbers that have no decimals."""
    return any(map(is_word, row.cells)) or not re.search(r"\d[.,]\d", " ".join(row.cells))


def _took(row: Row, taken_for: str) -> Doubt:
    cells = quoted(", ".join(map(shown, _trimmed(row.cells))))
    return Doubt("header", f"Took line {row.line}, {cells}, for {taken_for}.")


def _check_commas(heading: Row, body: list[Row]) -> None:
    """Decimal commas in a comma-separated file cut each number into two whole ones."""
    names, width = len(heading.cells), _width(body)
    if names >= width or " " in heading.cells[-1]:
        return
    if _is_short(heading, body) and _has_row_names(body):
        return
    if all(cell.lstrip("-").isdecimal() for row in spread(body, 200) for cell in row.cells):
        raise ReadError(
            f"line {body[0].line} has {width} cells under {names} name(s); if the commas are "
            "decimal commas, separate the columns with semicolons",
            "header",
        )
