"""One column of a table, read as numbers with one decimal mark, one unit or one date format."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.data import cells, dates
from app.data.cells import LARGEST, SMALLEST, Kind
from app.data.own import MAX_NAME
from app.data.questions import CellError, Choices, Doubt, ReadError
from app.data.rows import spread
from app.data.signs import Sign
from app.errors import quoted
from core import Array
from core.caching import cached_property

_INDEX_NAME = re.compile(r"|#|unnamed.*|row.?(names?|num\w*|no|id)?|index|idx|id|obs|no\.?|nr\.?")
_VARIABLE_NAME = re.compile(r"(x|t|time|day|week|month|year|hour|age|dose|step|epoch)s?\b.*")


class Reading(NamedTuple):
    values: Array
    """NaN where a cell is missing."""
    unit: str
    remark: str = ""
    doubt: Doubt | None = None


class Context(NamedTuple):
    """What the rest of the file says about a column."""

    lines: NDArray[np.intp]
    choices: Choices
    separator: str
    proven_mark: str
    """The decimal mark that other cells leave no doubt of, if they agree."""
    has_header: bool
    signs: dict[tuple[int, int], Sign]


@dataclass(frozen=True, eq=False)
class Column:
    number: int
    heading: str
    unit: str
    packed: str
    """The cells, with NUL between them: a string each would take ten times the memory."""
    context: Context
    joined: bool = False
    """Whether it is made of two of the file's own columns."""

    @property
    def name(self) -> str:
        return self.heading or f"column {self.number}"

    @property
    def cells(self) -> list[str]:
        return self.packed.split("\0")

    def first(self, count: int) -> list[str]:
        return self.packed.split("\0", count)[:count]

    def with_signs(self, texts: list[str]) -> list[str]:
        """Its first cells, or all, with the signs that a workbook's formats give its numbers.

        A number with no format is in the column's usual unit, and is scaled only as that is.
        """
        signs, usual = self.context.signs, self._usual_sign
        if not signs:
            return texts
        own = (signs.get((line, self.number), usual) for line in self.context.lines.tolist())
        return [
            cells.in_unit(cell, *sign) if sign and (usual or sign.factor == 1) else cell
            for cell, sign in zip(texts, own, strict=False)
        ]

    @cached_property
    def kind(self) -> Kind:
        """What most of its filled cells hold."""
        filled = [cell for cell in spread(self.cells, 100) if not cells.is_gap(cell)]
        if len(filled) < 20:
            filled = [cell for cell in dict.fromkeys(self.cells) if not cells.is_gap(cell)]
        kinds = Counter(map(cells.kind, spread(filled, 100)))
        order: tuple[Kind, ...] = ("gap", "word", "number", "date")
        return max(order, key=kinds.__getitem__)

    @cached_property
    def is_stray(self) -> bool:
        """Whether it has a single filled cell, as a note beside the table does."""
        return sum(map(bool, self.cells)) < 2

    def label(self, unit: str = "") -> str:
        """Its name and unit, short enough for an axis and a link."""
        unit = (unit if self.kind == "date" else self.unit or unit)[: MAX_NAME // 2 + 10]
        suffix = f" ({unit})" if unit and f"({unit})" not in self.name else ""
        room = MAX_NAME - len(suffix)
        return (self.name if len(self.name) <= room else f"{self.name[: room - 1]}…") + suffix

    def read(self) -> Reading:
        texts = self.with_signs(self.cells)
        filled = ["0" <= cell[:1] <= "9" or not cells.is_gap(cell) for cell in texts]
        given = list(compress(texts, filled))
        try:
            reading = self._dates(given) if self.kind == "date" else self._numbers(given)
        except CellError as error:
            line, cell = self.context.lines[texts.index(error.cell)], cells.shown(error.cell)
            place = f"line {line}: {quoted(cell)} in {quoted(self.name)}"
            raise ReadError(f"{place} {error}", error.choice) from None
        values = np.full(len(texts), np.nan)
        values[filled] = reading.values
        return reading._replace(values=values)

    def roughly(self) -> Array:
        """Its numbers, with NaN for anything else and no questions asked."""
        texts = self.cells
        return _values(texts, self._known_mark(spread(texts, 200)) or "point")

    @cached_property
    def numbers_rows(self) -> bool:
        """Whether it counts 0, 1, 2, … or 1, 2, 3, …, or is whole under a name such as `id`."""
        if _VARIABLE_NAME.fullmatch(self.name.lower()):
            return False
        first = self.first(1000)
        counts = _values(first, self._known_mark(first) or "point")
        counts = counts[~np.isnan(counts)]
        if not len(counts) or (counts % 1).any():
            return False
        return self.has_index_name or bool(counts[0] in (0, 1) and (np.diff(counts) == 1).all())

    @property
    def has_index_name(self) -> bool:
        return self.context.has_header and bool(_INDEX_NAME.fullmatch(self.heading.lower()))

    def _dates(self, texts: list[str]) -> Reading:
        values, unit, remark = dates.elapsed(texts, self.context.choices.dates)
        return Reading(np.array(values), unit, remark)

    def _numbers(self, texts: list[str]) -> Reading:
        mark, doubt = self._known_mark(texts), None
        if not mark:
            mark, doubt = "point", self._doubt_the_point(texts)
        values, first_with_unit = cells.numbers(texts, mark)
        for row in np.flatnonzero(np.isnan(values))[:1]:
            if cells.kind(texts[row]) == "number":
                raise CellError(texts[row], f"has another decimal mark than a {mark}", "decimal")
            raise CellError(texts[row], "is not a number")
        sizes = np.abs(values)
        for row in np.flatnonzero((sizes > LARGEST) | ((sizes > 0) & (sizes < SMALLEST)))[:1]:
            raise CellError(texts[row], "is outside the sizes 1e-100 to 1e100")
        # Accounts give only the first amount its sign, but 0.1 among percentages may be 10%.
        units = [unit for unit in first_with_unit if unit or "%" in first_with_unit]
        if len(units) > 1:
            first = quoted(cells.shown(first_with_unit[units[0]]))
            raise CellError(first_with_unit[units[1]], f"has another unit than {first}")
        unit = "".join(units)
        remark = f"Read {quoted(self.name)} in {unit}, as the sheet shows it."
        return Reading(values, unit, remark if unit and self._usual_sign else "", doubt)

    @cached_property
    def _usual_sign(self) -> Sign | None:
        """The one that a workbook shows on most of this column's first numbers."""
        top = zip(self.context.lines[:100].tolist(), self.first(100), strict=True)
        lines = [line for line, cell in top if cell.startswith(cells.EXACT)]
        worn = Counter(self.context.signs.get((line, self.number)) for line in lines)
        return max(worn, key=worn.__getitem__, default=None)

    def _known_mark(self, texts: Sequence[str]) -> str:
        return self.context.choices.decimal or cells.proven_mark(texts) or self.context.proven_mark

    def _doubt_the_point(self, texts: list[str]) -> Doubt | None:
        """Nothing shows whether 1.234 or 1,234 is near one or near a thousand.

        A point is taken for a decimal one, unless the file has semicolons, or the other reading
        would bring the column's values closer together, as for 990 and 1.050.
        """
        marked = [cell for cell in texts if cells.has_mark(cell)]
        if not (cell := next((cell for cell in marked if cells.kind(cell) == "number"), "")):
            return None
        point, comma = (np.abs(_values(texts, mark)) for mark in ("point", "comma"))
        both = (point > 0) & (comma > 0)
        closer = both.any() and np.ptp(np.log(comma[both])) < np.ptp(np.log(point[both])) - 1e-6
        if closer or "," in cell or self.context.separator == "semicolon":
            raise CellError(cell, "could hold a decimal mark or a thousands separator", "decimal")
        where = f"{quoted(cell)} in {quoted(self.name)}"
        return Doubt("decimal", f"Took the point of {where} for a decimal one, not for thousands.")


def _values(texts: Sequence[str], mark: str) -> Array:
    values, _ = cells.numbers(texts, mark)
    return np.where(np.abs(values) <= LARGEST, values, np.nan)
