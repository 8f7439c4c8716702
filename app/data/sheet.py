"""A file's columns, and the choice of two of them to fit."""

from dataclasses import dataclass, field, replace
from itertools import compress, islice, pairwise
from pathlib import Path

import numpy as np

import core
from app.data import totals
from app.data.cells import is_gap, proven_mark
from app.data.column import Column, Context
from app.data.dates import is_day_and_time
from app.data.layout import Table, find_table
from app.data.own import OwnData
from app.data.questions import Choices, Doubt, ReadError
from app.data.rows import MAX_BYTES, runs, spread
from app.data.source import Source
from app.errors import InputError, quoted

_NO_CHOICES = Choices()
_PAIRS_KEPT = 6  # visitors who sent the same file share its sheet, and may choose differently
_SUMMARY = "a summary of other rows"


@dataclass(frozen=True, eq=False)
class Sheet:
    origin: str
    choices: Choices
    source: Source
    columns: list[Column] = field(default_factory=list)
    header: int = 0
    """The header's line, if there is one."""
    left_out: dict[str, list[int]] = field(default_factory=dict)
    """Every line that is neither blank, nor a heading, nor in the columns, by reason."""
    doubts: tuple[Doubt, ...] = ()
    fault: tuple[str, str] | None = None
    """Why there are no columns, and the choice that could mend that."""
    start: tuple[int, int] | None = None
    """The columns that a person chose, which then stand in for the default ones."""
    _chosen: dict[tuple[int, int], OwnData] = field(default_factory=dict)

    @classmethod
    def open(cls, path: Path, *, choices: Choices = _NO_CHOICES) -> "Sheet":
        try:
            with path.open("rb") as file:
                return cls.read(file.read(MAX_BYTES + 1), path.name, choices=choices)
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None

    @classmethod
    def read(cls, content: bytes, origin: str, *, choices: Choices = _NO_CHOICES) -> "Sheet":
        """Any bytes give a sheet, so that a person can see it. It is `choose` that refuses."""
        source = Source()
        try:
            rows = source.load(content, choices)
            table = find_table(rows, header=choices.header_line, separator=source.separator)
        except ReadError as error:
            return cls(origin, choices, source, fault=(str(error), source.offered(error.choice)))
        columns = _columns(table, choices, source)
        del rows[:], table.body[:]  # the columns hold the same in a tenth of the memory
        summaries, doubts = _summaries(columns, choices.totals)
        left_out = dict(table.left_out)
        if summaries:
            left_out[_SUMMARY] = columns[0].context.lines[summaries].tolist()
            columns = _without(summaries, columns)
        header = min(table.headings.lines, default=0)
        doubts = [*source.doubts, *table.doubts, *doubts]
        return cls(origin, choices, source, columns, header, left_out, tuple(doubts))

    def bare(self) -> "Sheet":
        """Without what has been computed from it, to hand to another process."""
        return replace(self, _chosen={})

    def starting_at(self, x: str, t: str) -> "Sheet":
        return replace(self, start=self.pick(x, t))

    @property
    def has_totals(self) -> bool:
        return _SUMMARY in self.left_out

    def choose(self, x: str = "", t: str = "") -> OwnData:
        """Two columns, each by name or by number from 1, or else its default."""
        try:
            pair = self.pick(x, t)
            if not (own := self._chosen.get(pair)):
                own = self._pair(*(self.columns[number - 1] for number in pair))
                if len(self._chosen) >= _PAIRS_KEPT:
                    self._chosen.clear()
                self._chosen[pair] = own
        except ReadError as error:
            raise ReadError(f"{self.origin}: {error}", error.choice) from None
        return own

    def pick(self, x: str = "", t: str = "") -> tuple[int, int]:
        """The numbers of the columns that `choose` would read."""
        if self.fault:
            raise ReadError(*self.fault)
        if x and t:
            return self._find(x), self._find(t)
        usual_x, usual_t = self.start or self._defaults()
        first, second = self._find(x) if x else usual_x, self._find(t) if t else usual_t
        if first == second and not self.start:  # the one that was named took the other's place
            return usual_t, usual_x
        return first, second

    def _find(self, text: str) -> int:
        wanted = text.strip()
        if wanted.isdecimal() and len(wanted) < 4 and 1 <= int(wanted) <= len(self.columns):
            return int(wanted)
        for fold in (str, str.casefold):
            hits = [c for c in self.columns if fold(wanted) in map(fold, (c.name, c.label()))]
            if len(hits) > 1:
                raise ReadError(f"several columns are named {quoted(text)}; use a number")
            if hits:
                return hits[0].number
        listed = ", ".join(f"{column.number} {column.name}" for column in self.columns[:12])
        raise ReadError(f"there is no column {quoted(text)}; it has {listed}")

    def _defaults(self) -> tuple[int, int]:
        """The first two columns of numbers after any row numbers, or a date and the only one."""

        def first_few(kind: str) -> list[Column]:
            return list(islice((c for c in self.columns if c.kind == kind and not c.is_stray), 8))

        numeric, dated = first_few("number"), first_few("date")
        dated.sort(key=lambda column: not column.joined)
        while len(numeric) > (1 if dated else 2) and numeric[0].numbers_rows:
            del numeric[0]
        usable = numeric if len(numeric) > 1 else [*dated[: 2 - len(numeric)], *numeric]
        if len(usable) < 2 and len(self.columns[0].context.lines) < 2:
            raise ReadError("it has fewer than two rows of data", "header")
        if len(usable) < 2:
            faults = [fault for column in self.columns[:12] if (fault := _fault(column))]
            raise ReadError("; ".join(["it needs two columns of numbers or dates", *faults[:1]]))
        return usable[0].number, usable[1].number

    def _pair(self, x: Column, t: Column) -> OwnData:
        first, second = x.read(), t.read()
        gaps = np.isnan(first.values) | np.isnan(second.values)
        if (~gaps).sum() < 2:
            raise ReadError(f"fewer than two rows have both {x.name} and {t.name}")
        left_out = self.left_out | {"a missing cell": x.context.lines[gaps].tolist()}
        report = [self.source.remark]
        report += [_left_out(lines, why) for why, lines in left_out.items() if lines]
        report += [first.remark, second.remark]
        if x.has_index_name and x.kind == "number" and x.numbers_rows:
            report.append(f"{quoted(x.name)} looks like row numbers.")
        report += [
            f"Passed over a column: {_fault(column)}."
            for column in self.columns[: max(x.number, t.number)][:4]
            if column.kind == "word" and column.first(1)[0].lstrip("<>-")[:1].isdigit()
        ]
        doubts = tuple(filter(None, (*self.doubts, first.doubt, second.doubt)))
        report += [doubt.text for doubt in doubts]
        return OwnData(
            core.Dataset(first.values[~gaps], second.values[~gaps]).standardised(),
            x.label(first.unit),
            t.label(second.unit),
            self.origin,
            (x.number, t.number),
            tuple(dict.fromkeys(filter(None, report))),
            doubts,
        )


def _columns(table: Table, choices: Choices, source: Source) -> list[Column]:
    sample = zip(*(row.cells for row in spread(table.body, 200)), strict=True)
    marks = set(map(proven_mark, sample)) - {""}
    context = Context(
        lines=np.array([row.line for row in table.body]),
        choices=choices,
        separator=source.separator,
        proven_mark=marks.pop() if len(marks) == 1 else "",
        has_header=bool(table.headings.lines),
        signs=source.signs,
    )
    texts = ([row.cells[i] for row in table.body] for i in range(len(table.headings.names)))
    each = zip(table.headings.names, table.headings.units, map("\0".join, texts), strict=True)
    columns = [Column(number, *parts, context) for number, parts in enumerate(each, 1)]
    return columns + _moments(columns)[:1]


def _moments(columns: list[Column]) -> list[Column]:
    """A logger's column of dates and its column of times, as one more column."""
    return [
        Column(
            len(columns) + 1,
            f"{days.name} and {times.name}",
            "",
            "\0".join(
                "" if is_gap(day) or is_gap(time) else f"{day} {time}"
                for day, time in zip(days.cells, times.cells, strict=True)
            ),
            days.context,
            joined=True,
        )
        for days, times in pairwise(columns[:6])
        if is_day_and_time(days.cells[0], times.cells[0])
    ]


def _summaries(columns: list[Column], choice: str) -> tuple[list[int], list[Doubt]]:
    """The rows to leave out as summaries, and the doubts about that."""
    if choice == "fit":
        return [], []
    found, lines = totals.find(columns), columns[0].context.lines
    if choice == "skip":
        return sorted(found.sure + found.likely + found.only_labelled), []
    cases = {
        "Took {} for a summary, not for data.": found.likely,
        "Fitted {}: the label is a summary’s, but the numbers are not.": found.only_labelled,
    }
    doubts = [
        Doubt("totals", text.format(_listed(lines[rows].tolist())))
        for text, rows in cases.items()
        if rows
    ]
    return sorted(found.sure + found.likely), doubts


def _without(rows: list[int], columns: list[Column]) -> list[Column]:
    context = columns[0].context
    kept = ~np.isin(np.arange(len(context.lines)), rows)
    context, flags = context._replace(lines=context.lines[kept]), kept.tolist()
    if not kept.any():
        return columns
    return [
        replace(column, packed="\0".join(compress(column.cells, flags)), context=context)
        for column in columns
    ]


def _fault(column: Column) -> str:
    try:
        column.read()
    except ReadError as error:
        return str(error)
    return ""


def _left_out(lines: list[int], why: str) -> str:
    rows = "1 row" if len(lines) == 1 else f"{len(lines):,} rows"
    return f"Left out {rows} ({why}): {_listed(lines)}."


def _listed(lines: list[int]) -> str:
    """
    >>> _listed([1, 2, 3, 7])
    'lines 1–3, 7'
    """
    found = runs(lines)
    spans = [f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in found[:6]]
    return f"{'lines' if lines[1:] else 'line'} {', '.join(spans)}{', …' if found[6:] else ''}"
