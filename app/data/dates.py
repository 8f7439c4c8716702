"""Dates and times: one format for a whole column, and the numbers that they are fitted as."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise
from typing import NamedTuple

from app.data.questions import CellError

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_PART = rf"(?:\d{{1,4}}(?:st|nd|rd|th)?|{_MONTH})"
_DAY = (
    r"\d{4}[-/]\d\d?|\d\d?[-/]\d{4}|\d{1,4}(?P<mark>[-/]|\.\s?)\d\d?(?P=mark)\d{1,4}"
    r"|\d{4}年\d\d?月(?:\d\d?日)?"
    rf"|(?=.{{0,8}}{_MONTH}){_PART}(?:[-/.,\s]{{0,2}}{_PART}){{1,2}}?"
)
_CLOCK = (
    r"(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d(?:[.,]\d{1,9})?))?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?\s?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)?"
)
_MOMENT = re.compile(
    r"(?=.{0,20}\d)(?!.{60})"
    rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},?\s)?"
    rf"(?:(?P<day>{_DAY})(?:$|[t_]|,?\s+))?(?:{_CLOCK})?",
    re.IGNORECASE,
)
_PIECE = re.compile(r"\d+|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")
# For strptime, each with the order that it stands for. Those with none leave no doubt.
_FORMATS = {
    **dict.fromkeys(("%Y %m %d", "%Y %b %d", "%d %b %Y", "%b %d %Y", "%b %d %y"), ""),
    **dict.fromkeys(("%Y %m", "%m %Y", "%Y %b", "%b %Y", "%b %y"), ""),
    **dict.fromkeys(("%d %m %Y", "%d %m %y", "%d %b %y"), "dmy"),
    **dict.fromkeys(("%m %d %Y", "%m %d %y"), "mdy"),
    "%y %m %d": "ymd",
}
EPOCH = datetime(1970, 1, 1)
SECONDS = {"days": 86400, "hours": 3600, "seconds": 1}


class Elapsed(NamedTuple):
    values: list[float]
    unit: str
    """Such as "days since 2024-01-02"."""
    remark: str


def looks_like_date(cell: str) -> bool:
    return bool(_MOMENT.fullmatch(cell))


def is_day_and_time(day: str, time: str) -> bool:
    """Whether two cells are the halves of one moment."""
    whole = _MOMENT.fullmatch(f"{day} {time}")
    return bool(whole and whole["day"] == day and whole["hour"])


def elapsed(cells: Sequence[str], order: str) -> Elapsed:
    """The time since the earliest of these cells.

    >>> elapsed(["30.01.2024", "02.02.2024 12:00"], order="")
    Elapsed(values=[0.0, 3.5], unit='days since 2024-01-30', remark='')
    """
    parts = [_parts(cell) for cell in cells]
    dated, zoned = bool(parts[0]["day"]), bool(parts[0]["zone"])
    for part in parts:
        if bool(part["day"]) != dated or bool(part["zone"]) != zoned:
            raise CellError(part.string, "differs from the first in having a date or a time zone")
    days, form = _days({p["day"]: p.string for p in parts}, order) if dated else ({}, "")
    seconds = [(days.get(part["day"], 0), _time_of_day(part)) for part in parts]
    first = min(day + time for day, time in seconds) // 1
    # The whole seconds cancel first, so that fractions of a second keep their digits.
    since = [day - first + time for day, time in seconds]
    unit = next((u for u, size in SECONDS.items() if max(since) >= 2 * size), "seconds")
    if not any(part["hour"] for part in parts):
        unit = "days"
    try:
        origin = (EPOCH + timedelta(seconds=first)).isoformat(" ")
    except OverflowError:
        raise CellError(cells[0], "is among dates outside the years 1 to 9999") from None
    if dated:
        origin = origin.removesuffix(" 00:00:00")
    else:
        origin = origin[11:] if first < 86400 else f"{first / 3600 // 1:.0f}{origin[13:]}"
    return Elapsed(
        [value / SECONDS[unit] for value in since],
        f"{unit} since {origin}{' UTC' if zoned else ''}",
        "Took two-digit years for 1969 to 2068." if "%y" in form else "",
    )


def _parts(cell: str) -> re.Match[str]:
    if not (found := _MOMENT.fullmatch(cell)):
        raise CellError(cell, "is not a date or a time")
    return found


def _days(cells: dict[str, str], order: str) -> tuple[dict[str, float], str]:
    """Each day's start in seconds, by the one format that fits them all.

    `cells` has a whole cell for each day's text, to quote.
    """
    readings: dict[str, list[float]] = {
        form: []
        for form, its_order in _FORMATS.items()
        if not order or its_order in ("", order) or "%b" in form
    }
    for day, cell in cells.items():
        pieces = " ".join(_PIECE.findall(day.lower()))
        for form, seconds in list(readings.items()):
            try:
                seconds.append((datetime.strptime(pieces, form) - EPOCH).total_seconds())
            except ValueError:
                del readings[form]
        if not readings:
            way = f"in the order {order}" if order else "in one format with the rest"
            raise CellError(cell, f"is not a date with a year, {way}", "dates" if order else "")
    (form, first), *others = readings.items()
    for _, other in others:
        for cell, one, another in zip(cells.values(), first, other, strict=True):
            if one != another:
                raise CellError(cell, f"could be {_spelt(one)} or {_spelt(another)}", "dates")
    if "%y" in form:
        _check_short_years(list(cells.values()), first, form)
    return dict(zip(cells, first, strict=True)), form


def _check_short_years(cells: list[str], seconds: list[float], form: str) -> None:
    if max(seconds) - min(seconds) > 80 * 365 * 86400:
        raise CellError(cells[0], "is among dates that need four digits for their years")
    changes = [one[:3] != other[:3] for one, other in pairwise(cells)]
    if form == "%b %y" and 2 * sum(changes) <= len(changes):  # Jan-24, Jan-25, … are days
        raise CellError(cells[0], "is a date with no year")


def _spelt(seconds: float) -> str:
    day = EPOCH + timedelta(seconds=seconds)
    return f"{day.day} {day:%B} {day.year}"


def _time_of_day(part: re.Match[str]) -> float:
    """In seconds, and in UTC if it has a zone."""
    if not part["hour"]:
        return 0
    hour = int(part["hour"])
    if hour > (12 if part["half"] else 24) and (part["half"] or part["day"]):
        raise CellError(part.string, "has no such hour")
    if part["half"]:
        hour = hour % 12 + (12 if part["half"] in "pP" else 0)
    minutes = 60 * hour + int(part["minute"])
    if (zone := (part["zone"] or "z").replace(":", ""))[0] in "+-":
        minutes -= 60 * int(zone[:3]) + int(zone[0] + (zone[3:] or "0"))
    return 60 * minutes + float((part["second"] or "0").replace(",", "."))
