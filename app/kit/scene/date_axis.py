"""Turn the numbers that dates are fitted as back into dates, for axes and readouts.

A name such as "date (days since 2024-01-02)" says all that this takes. So links, preset files and
exports that carry the name carry the dates too.
"""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from app.kit.scene.axes import Axis
from app.kit.scene.formatting import plain

EPOCH = datetime(1970, 1, 1)
SECONDS = {"days": 86400, "hours": 3600, "seconds": 1}
_NAME = re.compile(
    rf"(?P<name>.*) \((?P<unit>(?P<size>{'|'.join(SECONDS)}) since "
    r"(?P<day>\d{4}-\d\d-\d\d)? ?(?P<time>\d{2,4}:\d\d:\d\d)?(?P<zone> UTC)?)\)",
    re.ASCII,
)
_MOST_STEPS = 4
_DAY, _MONTH = 86400, 2_629_800
_CLOCK_STEPS = [n * unit for unit in (1, 60) for n in (1, 2, 5, 10, 15, 30)]
_CLOCK_STEPS += [hours * 3600 for hours in (1, 2, 3, 6, 12)]
_CLOCK_STEPS += [days * _DAY for days in (1, 2, 3, 7, 14)]
_MONTH_STEPS = [1, 2, 3, 6, *(12 * n * 10**power for power in range(4) for n in (1, 2, 5))]


@dataclass(frozen=True, kw_only=True)
class TimeScale:
    """The origin and the unit of a column of dates or times."""

    name: str
    unit: str
    """The unit with its origin, such as "days since 2024-01-02"."""
    start: datetime
    seconds: int
    """The number of seconds in one unit."""
    dated: bool
    """Whether the values have a date, and are not only times of day."""
    zone: str

    @classmethod
    def named(cls, label: str) -> TimeScale | None:
        """Read the scale from a column's label, if that names one."""
        found = _NAME.fullmatch(label)
        if not found or not (found["day"] or found["time"]):
            return None
        hours, minutes, seconds = map(int, (found["time"] or "0:0:0").split(":"))
        try:
            start = datetime.fromisoformat(found["day"]) if found["day"] else EPOCH
            start += timedelta(hours=hours, minutes=minutes, seconds=seconds)
        except ValueError, OverflowError:
            return None
        return cls(
            name=found["name"],
            unit=found["unit"],
            start=start,
            seconds=SECONDS[found["size"]],
            dated=bool(found["day"]),
            zone=found["zone"] or "",
        )

    def text(self, value: float) -> str:
        """Write a value as its date and time, to the second."""
        try:
            moment = self.start + timedelta(seconds=round(value * self.seconds))
        except OverflowError:
            return f"{plain(value)} {self.unit}"
        time = self._time(moment).removesuffix(":00")
        return f"{_day(moment)} {time}".removesuffix(" 00:00") if self.dated else time

    def axis(self, low: float, high: float) -> Axis:
        """Return an axis with dates for ticks, unless its span is too short or long for them."""
        whole = f"{self.name} ({self.unit})"
        with suppress(ValueError, OverflowError, StopIteration):
            first, last = (self.start + timedelta(seconds=v * self.seconds) for v in (low, high))
            ticks = tuple(
                ((moment - self.start).total_seconds() / self.seconds, text)
                for moment, text in self._ticks(first, last)
                if first <= moment <= last and (self.dated or moment >= EPOCH)
            )
            if len(ticks) > 1:
                only_times = self.dated and ticks[0][1][2] == ":"
                aside = f"{_day(self.start) if only_times else ''}{self.zone}".strip()
                label = f"{self.name} ({aside})" if aside else self.name
                return Axis(label, low, high, marked=ticks, fitted_as=whole, as_date=self.text)
        return Axis(whole, low, high)

    def _ticks(self, first: datetime, last: datetime) -> list[tuple[datetime, str]]:
        least = (last - first).total_seconds() / _MOST_STEPS
        if self.dated and least > _CLOCK_STEPS[-1]:
            return list(_months(first, last, next(n for n in _MONTH_STEPS if n * _MONTH >= least)))
        step = next(n for n in _CLOCK_STEPS if n >= least)
        begin, end = ((moment - EPOCH).total_seconds() / step for moment in (first, last))
        counts = range(math.ceil(begin), math.floor(end) + 1)
        moments = [EPOCH + timedelta(seconds=count * step) for count in counts]
        if self.dated and step >= _DAY:
            return [(moment, _day(moment)) for moment in moments]
        times = [self._time(moment)[: -3 if step >= 60 else None] for moment in moments]
        if self.dated and any(moment.date() != self.start.date() for moment in moments):
            times = [f"{m.day} {m:%b} {time}" for m, time in zip(moments, times, strict=True)]
        return list(zip(moments, times, strict=True))

    def _time(self, moment: datetime) -> str:
        hours = moment.hour if self.dated else (moment - EPOCH) // timedelta(hours=1)
        return f"{hours:02}:{moment:%M:%S}"


def _day(moment: datetime) -> str:
    return f"{moment.day} {moment:%b} {moment.year}"


def _months(first: datetime, last: datetime, step: int) -> Iterator[tuple[datetime, str]]:
    begin, end = (12 * moment.year + moment.month - 1 for moment in (first, last))
    for count in range(math.ceil(begin / step) * step, end + 1, step):
        moment = datetime(count // 12, count % 12 + 1, 1)
        yield moment, f"{moment:%b} {moment.year}" if step < 12 else str(moment.year)


def axis_for(label: str, low: float, high: float) -> Axis:
    """Return the axis for the column with this label."""
    scale = TimeScale.named(label)
    return scale.axis(low, high) if scale else Axis(label, low, high)


def value_text(label: str, value: float) -> str:
    """Write a value of the column with this label as a date, a time or a number."""
    scale = TimeScale.named(label)
    return scale.text(value) if scale else f"{value:.12g}"
