"""Choose the columns for x and t that a person has not named."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np

from app.errors import quoted
from app.readers.cells import numbers, proven_mark, shown
from app.readers.choices import ReadError
from app.readers.column import Column

_ROW_NUMBERS = re.compile(r"#|unnamed.*|row.?(names?|num\w*|no|id)?|index|idx|id|obs|n[or]\.?")


def offered(columns: Sequence[Column]) -> list[Column]:
    """Return the first few columns of numbers or dates, without those that number the rows."""
    found = list(islice((column for column in columns if column.kind in ("number", "date")), 6))
    has_header = any(column.heading for column in columns)
    while len(found) > 2 and has_header and _counts_rows(found[0]):
        del found[0]
    return found


def choose(columns: Sequence[Column], x: Column | None, t: Column | None) -> tuple[Column, Column]:
    """Fill in whichever of `x` and `t` is missing, from the `offered` columns.

    x is the first column, and t the next one of numbers. A date is x even after the only column
    of numbers. If the one that was named is the other's default, the two swap.
    """
    if len(columns) < 2:
        raise ReadError("it needs two visible columns of numbers or dates", "t" if x else "x")
    if len(columns) > 2 and columns[1].heading and _index_values(first := columns[0]):
        if not x:
            start = quoted(", ".join(map(shown, first.first(3))) + ", …")
            doubt = f"the numbers {start} in {quoted(first.name)} could be x, or only row numbers"
            raise ReadError(doubt, "x")
        columns = columns if x is first else columns[1:]
    numeric = [column for column in columns if column.kind == "number"]
    usual_x = columns[1] if numeric == columns[:1] else columns[0]
    usual_t = next(column for column in (*numeric, *columns) if column is not usual_x)
    if x is usual_t or t is usual_x:
        usual_x, usual_t = usual_t, usual_x
    return x or usual_x, t or usual_t


def _index_values(column: Column) -> list[float]:
    """Return the sorted numbers, if they are whole and under no name or one such as `id`."""
    if column.kind != "number" or not _ROW_NUMBERS.fullmatch(column.heading.lower() or "#"):
        return []
    values, _ = numbers(column.cells, proven_mark(column.first(200)) or "point")
    values = np.sort(values[np.isfinite(values)])
    return [] if (values % 1).any() else list(values)


def _counts_rows(column: Column) -> bool:
    """Tell whether the column counts by ones, in any order, and from 0 or 1 if it has no name."""
    counts = _index_values(column)
    return bool(counts and (np.diff(counts) == 1).all() and (column.heading or counts[0] in (0, 1)))
