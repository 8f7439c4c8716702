"""Define the numbered rows that every kind of file is turned into, and the limits on a file."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple

from app.errors import quoted
from app.readers.cells import shown
from app.readers.choices import ReadError

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 10 * 2**20, 100_000, 256
TOO_BIG = "the file is larger than the limit of 10 MB"
TOO_LONG = f"the file has more than the limit of {MAX_ROWS:,} rows"
TOO_WIDE = f"the file has more than the limit of {MAX_COLUMNS} columns"
_ROOM_FOR_NOTES = 10_000


class Row(NamedTuple):
    """A line of a file, or a row of a sheet, in which at least one cell is filled."""

    line: int
    cells: list[str]

    def __str__(self) -> str:
        """Cite the row in a message."""
        return f"line {self.line} ({quoted(', '.join(map(shown, filter(None, self.cells))))})"


def limited[T](rows: Iterable[T]) -> list[T]:
    """Collect the rows, but refuse the file as soon as they are clearly too many."""
    kept = list(islice(rows, MAX_ROWS + _ROOM_FOR_NOTES))
    if len(kept) == MAX_ROWS + _ROOM_FOR_NOTES:
        raise ReadError(TOO_LONG)
    return kept


def sample[T](items: Sequence[T], count: int) -> Sequence[T]:
    """Take about `count` items at most, at an odd step so as to meet both of alternating kinds."""
    return items[:: (len(items) // count) | 1]


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """Group consecutive numbers."""
    grouped = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in grouped]


def listed(lines: Sequence[int]) -> str:
    """Cite lines in a message.

    >>> listed([1, 2, 3, 7])
    'lines 1–3, 7'
    """
    found = runs(lines)
    spans = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in found[:6]]
    return f"{'lines' if lines[1:] else 'line'} {', '.join(spans)}{', …' if found[6:] else ''}"
