"""Read a column of dates or times as numbers, by the one format that fits all of its cells."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from app.kit.scene.date_axis import EPOCH, SECONDS
from app.readers.choices import CellError, Choices
from app.readers.months import MONTHS

_LAST_SHORT_YEAR = 2049

_NAME = r"[^\W\d_]{3,12}+"
_PART = rf"(?:\d{{1,4}}(?:st|nd|rd|th|er|º)?|{_NAME})"
_DAY = (
    r"\d{1,4}(?P<mark>[-/]|\.\s?)\d\d?(?P=mark)\d{1,4}|\d{1,4}[-/–]\d{1,4}|\d\d?\.\d\d?\."
    r"|\d{4}年\d\d?月(?:\d\d?日)?"
    rf"|(?=.{{0,8}}{_NAME}){_PART}(?:(?:\.?\sde\s|[-/.,'\s]{{0,2}}){_PART}){{1,2}}?\.?"
)
_CLOCK = (
    r"(?P<hour>\d{1,4}):(?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?"
    r"(?P<fraction>(?(second)[.,]|\.)\d{1,9})?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)?\s?(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)?"
)
_MOMENT = re.compile(
    r"(?=.{0,20}\d)(?!.{60})(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},?\s)?"
    rf"(?:(?P<day>{_DAY})(?:$|[t_]|,?\s+))?(?:{_CLOCK})?",
    re.IGNORECASE,
)
_PIECE = re.compile(rf"(\d+)|({_NAME})")
_FIELDS = {"d": r"(?P<d>\d\d?)", "m": r"M?(?P<m>\d\d?)", "y": r"(?P<y>\d\d|\d{4})"}
# Each of these matches a day as `_spaced` writes it.
_ORDERS = {
    order: re.compile(" ".join(_FIELDS[letter] for letter in order))
    for order in ("dmy", "mdy", "ymd", "my", "ym", "dm", "md")
} | {"years": re.compile(r"(?P<y>\d{4}) (?P<next>\d\d|\d{4})")}
_YYYY, _MM, _DD = r"(?:1[89]|2[01])\d\d", "(0[1-9]|1[0-2])", r"(0[1-9]|[12]\d|3[01])"
_NUMBER_FORMS = {
    "dmy": re.compile(rf"{_DD}{_MM}({_YYYY})"),
    "mdy": re.compile(rf"{_MM}{_DD}({_YYYY})"),
    "ymd": re.compile(rf"({_YYYY}|\d\d(?=\d{{4}}$)){_MM}{_DD}([0-2]\d)?([0-5]\d)?([0-5]\d)?"),
    "ym": re.compile(rf"({_YYYY})\.?{_MM}"),
}
_SERIAL = re.compile(r"[1-6]\d{4}([.,]\d+)?")
_DATE_HEADING = re.compile(r"(\b|_)(date(time)?|datum|fecha)(\b|_)", re.IGNORECASE)


class Elapsed(NamedTuple):
    """A column of dates or times as numbers, in a unit such as "days since 2024-01-02"."""

    values: list[float]
    unit: str
    remark: str = ""


def looks_like_date(cell: str) -> bool:
    """Tell whether the cell has the form of a date or a time, even if there is no such day."""
    found = _MOMENT.fullmatch(cell)
    return bool(found and "M0" not in _spaced(found["day"] or ""))


def is_day_and_time(day: str, time: str) -> bool:
    """Tell whether two cells are the halves of one moment."""
    whole = _MOMENT.fullmatch(f"{day} {time}")
    return bool(whole and whole["day"] == day and whole["hour"] and looks_like_date(day))


def numbers_as_dates(numbers: Sequence[str], heading: str, choice: str) -> list[str]:
    """Write numbers as dates, or return nothing if they are plain numbers.

    If all of them could be dates, as 20240131 could, or a spreadsheet's serial 45322 under a
    heading such as Date, then only the person can say whether they are.
    """
    forms = _NUMBER_FORMS | ({"serial": _SERIAL} if _DATE_HEADING.search(heading) else {})
    fits = [order for order, form in forms.items() if all(map(form.fullmatch, numbers))]
    if not fits or choice == "none":
        return []
    if choice not in fits:
        raise CellError(0, "could be a date or a plain number", "dates", [*fits, "none"])
    if choice == "serial":
        seconds = (round(86400 * float(number.replace(",", "."))) for number in numbers)
        texts = (str(datetime(1899, 12, 30) + timedelta(seconds=n)) for n in seconds)
    else:
        parts = (found.groups("00") for found in map(forms[choice].fullmatch, numbers) if found)
        texts = (f"{'-'.join(part[:3])} {':'.join(part[3:])}" for part in parts)
    return [text.removesuffix("00:00:00").strip() for text in texts]


def read(cells: Sequence[str], choices: Choices) -> Elapsed:
    """Give the time since the earliest of the cells, or since zero if they are durations.

    >>> read(["30.01.2024", "02.02.2024 12:00"], Choices())
    Elapsed(values=[0.0, 3.5], unit='days since 2024-01-30', remark='')
    """
    moments = list(filter(None, takewhile(bool, map(_MOMENT.fullmatch, cells))))
    if len(moments) < len(cells):
        raise CellError(len(moments), "is not a date or a time")
    first = moments[0]
    for index, moment in enumerate(moments):
        if bool(moment["day"]) != bool(first["day"]) or bool(moment["zone"]) != bool(first["zone"]):
            raise CellError(index, "differs from the first in having a date or a time zone")
    zone = " UTC" if first["zone"] else ""
    if not first["day"]:
        return _read_times(moments, choices.times, zone)

    texts = list(map(cache(_spaced), (moment["day"] for moment in moments)))
    order, days = _choose_order(texts, choices.dates)
    if order == "years":
        return Elapsed([day.year for day in days], "first year")
    if "y" not in order and days != sorted(days):
        raise CellError(0, "is among dates that are out of order, and so need their years")
    starts = [86400 * (day.toordinal() - EPOCH.toordinal()) for day in days]
    times = [_seconds(index, moment) for index, moment in enumerate(moments)]
    origin = min(map(sum, zip(starts, times, strict=True))) // 1
    # The whole seconds cancel first, so that fractions of a second keep their digits.
    since = [start - origin + time for start, time in zip(starts, times, strict=True)]
    unit = _unit_for(max(since)) if any(moment["hour"] for moment in moments) else "days"
    try:
        start = EPOCH + timedelta(seconds=origin)
    except OverflowError:
        raise CellError(0, "is among dates outside the years 1 to 9999") from None
    named, remark = str(start), ""
    if "y" not in order:
        named = f"{start.day} {start:%b %H:%M:%S}"
    elif not re.search(r"\d{4}", texts[0]):
        span = " to ".join(map(str, sorted({min(days).year, max(days).year})))
        remark = f"Took the two-digit years for {span}."
    label = f"{unit} since {named.removesuffix(' 00:00:00')}{zone}"
    return Elapsed([seconds / SECONDS[unit] for seconds in since], label, remark)


def _read_times(moments: list[re.Match[str]], choice: str, zone: str) -> Elapsed:
    """Read times that have no date. One such as 3:45 needs a choice, unlike ISO's 03:45."""
    short = [i for i, m in enumerate(moments) if not (m["second"] or m["half"] or m["zone"])]
    is_lap = bool(short) and (choice == "ms" or any(moments[i]["fraction"] for i in short))
    for i in () if is_lap or choice else short:
        if len(short) < len(moments) or not re.fullmatch(r"[01]\d|2[0-4]", moments[i]["hour"]):
            raise CellError(i, "could be hours and minutes, or minutes and seconds", "times")
    times = [_seconds(index, moment) for index, moment in enumerate(moments)]
    for i in short if is_lap else ():
        times[i] = times[i] // 60 + times[i] % 60
    is_duration = is_lap or (max(times) >= 86400 and not zone)
    origin = 0 if is_duration else min(times) // 1
    unit = _unit_for(max(times) - origin).replace("days", "hours")
    since = "" if is_duration else f" since {EPOCH + timedelta(seconds=origin):%H:%M:%S}{zone}"
    return Elapsed([(time - origin) / SECONDS[unit] for time in times], unit + since)


def _unit_for(span: float) -> str:
    return next((unit for unit, size in SECONDS.items() if span >= 2 * size), "seconds")


def _seconds(index: int, moment: re.Match[str]) -> float:
    """Return the time of day in seconds, in UTC if it has a zone."""
    if not moment["hour"]:
        return 0
    hour, half = int(moment["hour"]), (moment["half"] or "").lower()
    if (half or moment["day"]) and hour > (12 if half else 24):
        raise CellError(index, "has no such hour")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    minutes = 60 * hour + int(moment["minute"])
    if (zone := (moment["zone"] or "z").replace(":", ""))[0] in "+-":
        minutes -= 60 * int(zone[:3]) + int(zone[0] + (zone[3:] or "0"))
    return 60 * minutes + float(f"{moment['second'] or 0}.{(moment['fraction'] or '.')[1:]}")


def _spaced(day: str) -> str:
    """Write the pieces of a day with spaces between, and M0 for a word that names no month.

    >>> _spaced("1er févr. 2024")
    '1 M2 2024'
    """
    pieces = _PIECE.findall(day.lower())
    return " ".join([digits or f"M{MONTHS.get(name, 0)}" for digits, name in pieces])


def _choose_order(texts: list[str], choice: str) -> tuple[str, list[date]]:
    """Return the chosen order, or else the only one that fits every day, and the days in it."""
    distinct = list(dict.fromkeys(texts))
    tried = {order: _days_that_fit(distinct, order) for order in _ORDERS}
    fits = {order: days for order, days in tried.items() if len(days) == len(distinct)}
    if not fits:
        misfit = distinct[max(map(len, tried.values()))]
        raise CellError(texts.index(misfit), "is not a date in one format with the rest")
    order = choice if choice in fits else next(iter(fits))
    is_short, is_named = not re.search(r"\d{4}", texts[0]), "M" in texts[0]
    # 1/16 may be a fraction and "Set 50" a label, but a run of months' names is neither.
    is_run = is_named and "y" in order and len({day.month for day in fits[order]}) > 1
    is_vague = is_short and len(order) == 2 and not is_run
    is_contrary = len(choice) == 3 and order in ("dmy", "mdy") and not is_named
    for i, days in enumerate(zip(*fits.values(), strict=True) if choice not in fits else ()):
        if is_vague or is_contrary or len(set(days)) > 1:
            ways = " or ".join(f"{_in_words(fits[o][i], o)} ({o})" for o in fits)
            ways += ", or no date at all" if len(fits) == 1 else ""
            raise CellError(texts.index(distinct[i]), f"could be {ways}", "dates", list(fits))
    found = list(map(dict(zip(distinct, fits[order], strict=True)).__getitem__, texts))
    is_long = max(found).year - min(found).year >= 50
    if is_short and is_long and found != sorted(found):
        raise CellError(0, "is among dates that need four digits for their years")
    return order, found


def _days_that_fit(texts: list[str], order: str) -> list[date]:
    """Read the days in this order, up to the first that does not fit it."""
    matches = filter(None, takewhile(bool, map(_ORDERS[order].fullmatch, texts)))
    fields: Iterable[dict[str, str]] = map(re.Match.groupdict, matches)
    years = {}
    if not re.search(r"\d{4}", texts[0]):
        fields = list(fields)
        years = _full_years({field["y"] for field in fields if len(field.get("y", "")) == 2})
        has_leap_day = any(f.get("d") == "29" and int(f["m"]) == 2 for f in fields)
        years[""] = 2000 if has_leap_day else 2001
    days = []
    with suppress(ValueError, KeyError):
        for field in fields:
            written = field.get("y", "")
            year = int(written) if len(written) == 4 else years[written]
            if order == "years" and not str(year + 1).endswith(field["next"]):
                break
            days.append(date(year, int(field.get("m", 1)), int(field.get("d", 1))))
    return days


def _full_years(short: set[str]) -> dict[str, int]:
    """Give two-digit years the centuries that bring them closest together, ending by 2049.

    >>> sorted(_full_years({"49", "60"}).values()), sorted(_full_years({"98", "03"}).values())
    ([1949, 1960], [1998, 2003])
    """
    years = sorted(map(int, short))
    gaps = pairwise([*years, *(year + 100 for year in years[:1])])
    last, _ = max(gaps, key=lambda gap: gap[1] - gap[0], default=(0, 0))
    latest = _LAST_SHORT_YEAR - (_LAST_SHORT_YEAR - last) % 100
    return {text: latest - (last - int(text)) % 100 for text in short}


def _in_words(day: date, order: str) -> str:
    if order == "years":
        return f"the years {day.year} to {day.year + 1}"
    parts = {"d": day.day, "m": f"{day:%B}", "y": day.year}
    return " ".join(str(part) for letter, part in parts.items() if letter in order)
