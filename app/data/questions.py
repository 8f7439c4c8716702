"""What a person can settle about a file, and how the reader asks them to."""

from dataclasses import dataclass, fields
from typing import NamedTuple

from app.errors import InputError, quoted

OPTIONS = {
    "separator": ("comma", "semicolon", "tab", "bar", "space"),
    "decimal": ("point", "comma"),
    "dates": ("dmy", "mdy", "ymd"),
    "totals": ("skip", "fit"),
}
NO_HEADER = "none"


@dataclass(frozen=True, kw_only=True)
class Choices:
    """Each is text, as a form or a command line gives it. An empty one is left to the reader."""

    sheet: str = ""
    """A name, or a number from 1."""
    header: str = ""
    """The number of the header's line, or "none"."""
    separator: str = ""
    decimal: str = ""
    dates: str = ""
    totals: str = ""

    def __post_init__(self) -> None:
        for name, options in OPTIONS.items():
            if (given := getattr(self, name)) not in ("", *options):
                raise InputError(f"{name} takes {either(name)}, not {quoted(given)}")
        is_line = self.header.isdecimal() and len(self.header) < 10
        if not is_line and self.header not in ("", NO_HEADER):
            raise InputError(f"header takes {either('header')}, not {quoted(self.header)}")

    @property
    def header_line(self) -> int | None:
        """0 if there is no header, and None if that is left to the reader."""
        if self.header == NO_HEADER:
            return 0
        return int(self.header) if self.header else None


NAMES = tuple(field.name for field in fields(Choices))


def either(choice: str) -> str:
    """What a choice takes, in words."""
    if choice == "sheet":
        return "a sheet’s name or number"
    *first, last = OPTIONS.get(choice, ("a line’s number", NO_HEADER))
    return f"{', '.join(first)} or {last}"


def hint(choice: str, prefix: str) -> str:
    """To follow a doubt or a refusal, where `prefix` makes an option or a key of the choice.

    >>> hint("decimal", "--")
    ' (--decimal takes point or comma)'
    """
    return f" ({prefix}{choice} takes {either(choice)})" if choice else ""


class Doubt(NamedTuple):
    """The likelier of two readings was taken, and the choice of this name can overrule it."""

    choice: str
    text: str


class ReadError(InputError):
    """Why a file cannot be fitted as it stands, with the choice that could mend that, if any."""

    def __init__(self, text: str, choice: str = "") -> None:
        super().__init__(text)
        self.choice = choice


class CellError(ReadError):
    """The end of a sentence about a cell, which its column completes with the line and name."""

    def __init__(self, cell: str, text: str, choice: str = "") -> None:
        super().__init__(text, choice)
        self.cell = cell
