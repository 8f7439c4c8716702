"""Choose the columns for x and t that a person has not named."""

import re
from collections.abc import Sequence
from itertools import islice

from app.data.cells import shown
from app.data.column import Column
from app.data.questions import ReadError
from app.errors import quoted

_ROW_NUMBERS = re.compile(r"#|unnamed.*|row.?(names?|num\w*|no|id)?|index|idx|id|obs|n[or]\.?")
_WHOLE_NUMBERS = re.compile(r"(?:(?:=?[0-9]{1,18})?(?:\0|$))*+")


def offered(columns: Sequence[Column]) -> list[Column]:
    """Return the first few columns of numbers or dates, without those that number the rows."""
    found = list(islice((column for column in columns if column.kind in ("number", "date")), 6))
    has_header = any(column.heading for column in columns)
    while len(found) > 2 and has_header and _is_index(found[0]) and _counts_rows(found[0]):
        del found[0]
    return found


def choose(columns: Sequence[Column], x: Column | None, t: Column | None) -> tuple[Column, Column]:
    """Fill in whichever of `x` and `t` is missing, from the `offered` columns.

    x is the first column, and t the next one of numbers. A date is x even after the only column
    of numbers. If the one that was named is the other's default, the two swap.
    """
    if len(columns) < 2:
        raise ReadError("it needs two visible columns of numbers or dates", "t" if x else "x")
    if len(columns) > 2 and columns[1].heading and _is_index(first := columns[0]):
        if not x:
            raise ReadError(f"{quoted(first.name)} could be x, or could only number the rows", "x")
        columns = columns if x is first else columns[1:]
    numeric = [column for column in columns if column.kind == "number"]
    usual_x = columns[1] if numeric == columns[:1] else columns[0]
    usual_t = next(column for column in (*numeric, *columns) if column is not usual_x)
    if x is usual_t or t is usual_x:
        usual_x, usual_t = usual_t, usual_x
    return x or usual_x, t or usual_t


def _is_index(column: Column) -> bool:
    """Tell whether the column has only whole numbers, under no name or one such as `id`."""
    is_named = _ROW_NUMBERS.fullmatch(column.heading.lower() or "#")
    return bool(is_named and _WHOLE_NUMBERS.fullmatch(column.packed))


def _counts_rows(column: Column) -> bool:
    """Tell whether the column counts by ones, in any order, and from 0 or 1 if it has no name."""
    counts = sorted(int(shown(cell)) for cell in column.cells if cell)
    by_ones = counts == list(range(counts[0], counts[0] + len(counts)))
    return by_ones and (bool(column.heading) or counts[0] < 2)
