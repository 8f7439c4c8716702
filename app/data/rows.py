"""A file as numbered rows of cells, and the limits on its size."""

from collections.abc import Iterable, Sequence
from itertools import groupby, islice
from typing import NamedTuple, TypeVar

from app.data.questions import ReadError

MAX_BYTES, MAX_ROWS, MAX_COLUMNS = 10 * 2**20, 100_000, 256
TOO_BIG = "the file is larger than the limit of 10 MB"
TOO_LONG = f"the file has more than the limit of {MAX_ROWS:,} rows"
TOO_WIDE = f"the file has more than the limit of {MAX_COLUMNS} columns"
_ROOM_FOR_NOTES = 10_000
T = TypeVar("T")


class Row(NamedTuple):
    line: int
    cells: list[str]
    """At least one is not empty."""
    quoted: bool = False
    """Whether the first cell was in quotes."""


def limited(rows: Iterable[T]) -> list[T]:
    kept = list(islice(rows, MAX_ROWS + _ROOM_FOR_NOTES))
    if len(kept) == MAX_ROWS + _ROOM_FOR_NOTES:
        raise ReadError(TOO_LONG)
    return kept


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """About `count` items at most, from all over. An odd step meets both of alternating kinds."""
    return items[:: (len(items) // count) | 1]


def runs(numbers: Iterable[int]) -> list[list[int]]:
    """
    >>> runs([1, 2, 3, 7])
    [[1, 2, 3], [7]]
    """
    grouped = groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])
    return [[number for _, number in run] for _, run in grouped]
