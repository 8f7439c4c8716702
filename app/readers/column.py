"""Read one column of a table as numbers, with one decimal mark, one unit or one date format."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.errors import quoted
from app.kit.own_data import LARGEST, MAX_NAME, SMALLEST
from app.readers import cells, dates
from app.readers.cells import UNSAVED, Kind
from app.readers.choices import CellError, Choices
from app.readers.rows import sample
from core import Array

_STARTS_AS_NUMBER = re.compile(r"[-+<>~≈≤≥ ]*\.?\d")


class Reading(NamedTuple):
    """The numbers of a column, with NaN where a cell is missing, and the name for their axis."""

    values: Array
    label: str
    remark: str = ""


class Context(NamedTuple):
    """What a column needs to know about the whole file, such as the line that each row is on."""

    lines: NDArray[np.intp]
    choices: Choices
    separator: str
    proven_mark: str
    """The decimal mark that the file's cells prove, if they agree on one."""


@dataclass(frozen=True, eq=False)
class Column:
    """One column of a table, with its heading and the text of its cells. `number` counts from 1."""

    number: int
    heading: str
    unit: str
    packed: str
    """The cells with NUL between them, since a string each would take ten times the memory."""
    context: Context

    @property
    def name(self) -> str:
        return self.heading or f"column {self.number}"

    @property
    def cells(self) -> list[str]:
        return self.packed.split("\0")

    def first(self, count: int) -> list[str]:
        return self.packed.split("\0", count)[:count]

    @cached_property
    def kind(self) -> Kind:
        """The kind of value that most of the column's distinct cells hold.

        A cell such as "3 kg" counts as a number, so that its column is refused, not passed over.
        """
        filled = [cell for cell in sample(self.cells, 100) if not cells.is_gap(cell)]
        if len(filled) < 20:
            filled = [cell for cell in dict.fromkeys(self.cells) if not cells.is_gap(cell)]
        kinds = Counter[Kind]()
        for cell in set(sample(filled, 100)):
            kind = cells.kind(cell)
            kinds["number" if kind == "word" and _STARTS_AS_NUMBER.match(cell) else kind] += 1
        order: tuple[Kind, ...] = ("gap", "number", "date", "word")
        return max(order, key=kinds.__getitem__)

    def label(self, unit: str = "") -> str:
        """Join its name and a unit, its own by default, short enough for an axis and a link."""
        unit = (unit or self.unit)[: MAX_NAME // 2 + 10]
        suffix = f" ({unit})" if unit and f"({unit})" not in self.name else ""
        room = MAX_NAME - len(suffix)
        return (self.name if len(self.name) <= room else f"{self.name[: room - 1]}…") + suffix

    def read(self) -> Reading:
        """Read every cell, or raise a ReadError that cites the first one in doubt."""
        every = self.cells
        rows = [i for i, c in enumerate(every) if "0" <= c[:1] <= "9" or not cells.is_gap(c)]
        values = np.full(len(every), np.nan)
        if not rows:
            return Reading(values, self.label())
        try:
            reading = self._read_filled([every[row] for row in rows])
        except CellError as error:
            line, cell = self.context.lines[rows[error.index]], every[rows[error.index]]
            place = f"line {line}: {quoted(cells.shown(cell))} in {quoted(self.name)} "
            raise error.prefixed(place) from None
        values[rows] = reading.values
        return reading._replace(values=values)

    def _read_filled(self, texts: list[str]) -> Reading:
        if UNSAVED in texts:
            mend = "open the workbook in a spreadsheet, recalculate it and save it again"
            raise CellError(texts.index(UNSAVED), f"was saved without its value; {mend}")
        choices = self.context.choices
        if self.kind != "date":
            bare = [text.lstrip(cells.EXACT) for text in texts]
            if not (expanded := dates.numbers_as_dates(bare, self.heading, choices.dates)):
                return self._read_numbers(texts)
            texts = expanded
        values, unit, remark = dates.read(texts, choices)
        return Reading(np.array(values), self.label(unit), remark)

    def _read_numbers(self, texts: list[str]) -> Reading:
        mark = self.context.choices.decimal or cells.proven_mark(texts) or self.context.proven_mark
        mark = mark or self._unproven_mark(texts)
        values, first_in_unit = cells.numbers(texts, mark)
        for row in np.flatnonzero(np.isnan(values))[:1].tolist():
            if cells.kind(texts[row]) == "number":
                raise CellError(row, f"has another decimal mark than a {mark}", "decimal")
            raise CellError(row, "is not a number")
        sizes = np.abs(values)
        for row in np.flatnonzero((sizes > LARGEST) | ((sizes > 0) & (sizes < SMALLEST)))[
            :1
        ].tolist():
            raise CellError(row, "is outside the sizes 1e-100 to 1e100")
        # Accounts give only the first amount its sign, but 0.1 among percentages may be 10%.
        units = [unit for unit in first_in_unit if unit or "%" in first_in_unit]
        if len(units) > 1:
            first, second = (first_in_unit[unit] for unit in units[:2])
            raise CellError(
                texts.index(second), f"has another unit than {quoted(cells.shown(first))}"
            )
        return Reading(values, self.label(self.unit or "".join(units)))

    def _unproven_mark(self, texts: list[str]) -> str:
        """Ask whether a number such as 1.234 is near one or near a thousand, if there is one.

        Commas between the cells settle it for a column in which every number has a point.
        """
        if self.context.separator != "comma" or not all("." in text for text in texts):
            for row, text in enumerate(texts):
                if cells.has_mark(text) and cells.kind(text) == "number":
                    doubt = "could hold a decimal mark or a thousands separator"
                    raise CellError(row, doubt, "decimal")
        return "point"
