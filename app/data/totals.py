"""Find the rows that sum up others. What a row holds decides; its label says what to try."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from app.data.cells import is_word
from app.data.column import Column
from app.data.rows import runs
from core import Array

Statistic = Callable[[Array], Any]
_SPREADS: list[Statistic] = [np.std, partial(np.std, ddof=1)]
_SUMS = (
    r"(sub|grand)? ?tota(l[se]?|al)|(zwischen|gesamt)?summ?[aes]?|somme|(ins)?gesamt|Σ|合計|итого"
)
_LABELS: dict[str, list[Statistic]] = {
    _SUMS: [np.sum],
    r"mean|average|avg|mittel(wert)?|durchschnitt|moyenne|m[eé]dia|promedio|平均": [np.mean],
    r"s\.?d|st(d|dev|ddev)?\.? ?(dev\w*)?(?<!st)|standard dev\w*|standardabweichung": _SPREADS,
    r"var(iance)?": [np.var, partial(np.var, ddof=1)],
    r"sem?|st(andar)?d\.? ?err(or)?": [lambda v: np.std(v, ddof=1) / np.sqrt(len(v))],
    r"median": [np.median],
    r"min(imum)?": [np.min],
    r"max(imum)?": [np.max],
    r"count|n": [len],
}
_ANY_LABEL = re.compile(rf"\b({'|'.join(_LABELS)})\b", re.IGNORECASE)
# The others name a state, a person or a unit so often that they count only beside one of these,
# or at the table's end.
_TELLING_LABEL = re.compile(rf"\b({'|'.join(list(_LABELS)[:2])}|median|std)\b", re.IGNORECASE)
_LETTER = re.compile(r"[^\W\d]")
_UNNAMED: list[Statistic] = [np.sum, np.mean, *_SPREADS]
_SLACK = 0.015
"""The rows may be rounded, and their summary be of the numbers before that."""
_MOST_LABELLED, _COLUMNS_TRIED, _FEWEST_SUMMED, _LAST_ROWS = 2000, 3, 4, 4


class Totals(NamedTuple):
    """Rows, counted from 0."""

    sure: list[int]
    """They hold what their label says, or have such a label where a number belongs."""
    likely: list[int]
    """They hold a statistic with no clear label, or are labelled and follow a sure one."""
    only_labelled: list[int]


def find(columns: Sequence[Column]) -> Totals:
    numeric = [column for column in columns if column.kind == "number"][:_COLUMNS_TRIED]
    if not numeric:
        return Totals([], [], [])
    values = np.column_stack([column.roughly() for column in numeric])
    labels, misplaced = _labels(columns)
    telling = {row for row, label in labels.items() if _TELLING_LABEL.search(label)}
    for run in runs(sorted(labels)):
        if run[-1] < len(values) - 1 and telling.isdisjoint(run) and misplaced.isdisjoint(run):
            for row in run:
                del labels[row]
    held = _held(values, labels) | dict.fromkeys(misplaced, 1.0)
    sure = {row for row, share in held.items() if share == 1}
    if not sure & (telling | misplaced):
        sure = set()
    likely = {row for row, share in held.items() if share} - sure
    for row in sorted(telling - sure):
        if row - 1 in sure or row - 1 in likely:
            likely.add(row)
    rest = np.delete(np.arange(len(values)), [*sure, *likely])
    if len(numeric) > 1:
        likely.update(rest[[*_sums(values[rest]), *_last_statistics(values[rest])]].tolist())
    return Totals(sorted(sure), sorted(likely), sorted(telling - sure - likely))


def _held(values: Array, labels: dict[int, str]) -> dict[int, float]:
    """For each labelled row, the share of its values that are what the label says.

    They may be so of the rows just above it, of those just below, or of all.
    """
    edges = [-1, *sorted(labels), len(values)]
    blocks = {a + 1: _Statistics(values[a + 1 : b]) for a, b in pairwise(edges) if b > a + 1}
    above = whole = _Statistics(np.delete(values, list(labels), axis=0))
    held = {}
    for before, row in pairwise(edges[:-1]):
        above = blocks.get(before + 1, above)
        scopes = (above, blocks.get(row + 1, whole), whole)
        held[row] = max(scope.share(values[row], labels[row]) for scope in scopes)
    return held


def _labels(columns: Sequence[Column]) -> tuple[dict[int, str], set[int]]:
    """The rows with a summary's label, and those of them that have it in a column of values."""
    labels: dict[int, str] = {}
    misplaced: set[int] = set()
    for column in [column for column in columns if column.kind != "gap"][:3]:
        if not _LETTER.search(column.packed):
            continue
        texts = column.cells
        words = (text for text in set(texts) if text[:1].isalpha() or column.kind == "word")
        known = {text for text in words if _ANY_LABEL.search(text[:40]) and is_word(text)}
        rows = {row: text for row, text in enumerate(texts) if text in known}
        if len(rows) <= _MOST_LABELLED:  # or else it is a category
            labels |= rows
            misplaced |= set(rows) if column.kind != "word" else set()
    return labels, misplaced


class _Statistics:
    """Those of some rows, each computed once."""

    def __init__(self, rows: Array) -> None:
        self._columns = [column[~np.isnan(column)] for column in rows.T]
        self._known: dict[Statistic, list[float]] = {}

    def match(self, row: Array, statistic: Statistic, slack: float) -> list[bool]:
        """For each of the row's values, whether it is this statistic, rounded as it is."""
        if statistic not in self._known:
            self._known[statistic] = [statistic(c) if len(c) > 1 else np.nan for c in self._columns]
        return [
            abs(value - exact) <= max(_last_place(value) / 2, slack * abs(exact)) * 1.001
            for value, exact in zip(row.tolist(), self._known[statistic], strict=True)
            if not np.isnan(value)
        ]

    def share(self, row: Array, label: str) -> float:
        """A row of totals often holds a rate too, so only sums may match in part."""
        shares = [0.0]
        for pattern, statistics in _LABELS.items():
            if re.search(rf"\b({pattern})\b", label[:40], re.IGNORECASE):
                matches = (self.match(row, statistic, _SLACK) for statistic in statistics)
                shares += [sum(m) / len(m) for m in matches if m and (all(m) or pattern == _SUMS)]
        return max(shares)


def _last_place(value: float) -> float:
    return 10.0 ** -len(np.format_float_positional(value).partition(".")[2])


def _sums(values: Array) -> Iterator[int]:
    """The rows that equal, in every column, the sum of the rows since the last such, or of all."""
    if len(values) <= _FEWEST_SUMMED:
        return
    values = np.nan_to_num(values)
    above = np.cumsum(values, axis=0) - values
    # A sum stands out from the rows just above it, which spares nearly every row the real test.
    recent = sliding_window_view(np.abs(values[:-1, 0]), _FEWEST_SUMMED).max(axis=1)
    outstanding = np.flatnonzero(np.abs(values[_FEWEST_SUMMED:, 0]) > 1.2 * recent)
    start, until_start, summed = 0, np.zeros(values.shape[1]), np.zeros(values.shape[1])
    for index in (outstanding + _FEWEST_SUMMED).tolist():
        row = values[index]
        sums = [above[index] - summed]
        if index - start >= _FEWEST_SUMMED:
            sums.append(above[index] - until_start)
        if (np.abs(row - sums) < 1e-9 * np.abs(row)).all(axis=1).any():
            yield index
            start, until_start, summed = index + 1, above[index] + row, summed + row


def _last_statistics(values: Array) -> Iterator[int]:
    """The last rows, if each holds one statistic of those above, and the first to many digits."""
    for start in range(max(len(values) - _LAST_ROWS, _FEWEST_SUMMED), len(values)):
        above, last = _Statistics(values[:start]), values[start:]
        novel = [value for value in last[0].tolist() if value not in values[:start]]
        if not any(value % 1 and abs(value) > 100 * _last_place(value) for value in novel):
            continue
        slacks = [1e-9] + [_SLACK] * len(last)
        if all(
            any(sum(above.match(row, statistic, slack)) == len(row) for statistic in _UNNAMED)
            for row, slack in zip(last, slacks, strict=False)
        ):
            yield from range(start, len(values))
            return
