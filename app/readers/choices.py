"""Define the choices that a person can make about a file, and the error that asks for one."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from app.errors import InputError, quoted

OPTIONS = {
    "separator": ("comma", "semicolon", "tab", "bar", "space"),
    "unnamed": ("first", "last"),
    "decimal": ("point", "comma"),
    "dates": ("dmy", "mdy", "ymd", "my", "ym", "dm", "md", "years", "serial", "none"),
    "times": ("hm", "ms"),
    "totals": ("skip", "fit"),
    "hidden": ("skip", "fit"),
}
NO_HEADER = "none"
_COLUMN = ("a column’s name", "number")
_OPEN_ENDED = {
    "sheet": ("a sheet’s name", "number"),
    "header": ("a line’s number", NO_HEADER),
    "x": _COLUMN,
    "t": _COLUMN,
}


@dataclass(frozen=True, kw_only=True)
class Choices:
    """How to read a file. Each choice is text, as a form gives it, and is empty until it is made.

    docs/data.md says what each one means.
    """

    sheet: str = ""
    header: str = ""
    separator: str = ""
    unnamed: str = ""
    decimal: str = ""
    dates: str = ""
    times: str = ""
    totals: str = ""
    hidden: str = ""

    def __post_init__(self) -> None:
        for name, options in OPTIONS.items():
            if (given := getattr(self, name)) not in ("", *options):
                raise InputError(f"{name} takes {either(name)}, not {quoted(given)}")
        is_line = self.header.isdecimal() and len(self.header) < 10
        if not is_line and self.header not in ("", NO_HEADER):
            raise InputError(f"header takes {either('header')}, not {quoted(self.header)}")


NAMES = tuple(field.name for field in fields(Choices))


def either(choice: str, answers: Sequence[str] = ()) -> str:
    """List in words the `answers`, or else all that the choice takes."""
    *first, last = answers or (OPTIONS | _OPEN_ENDED)[choice]
    return f"{', '.join(first)} or {last}" if first else last


class ReadError(InputError):
    """The error for a file that cannot be fitted as it stands.

    `choice` names the choice that could settle that, if there is one. `answers` are the values of
    it that fit this file, where the reader knows them.
    """

    def __init__(self, text: str, choice: str = "", answers: Sequence[str] = ()) -> None:
        super().__init__(text)
        self.choice, self.answers = choice, tuple(answers)

    def prefixed(self, start: str) -> ReadError:
        """Return a copy, with no traceback, whose message begins with `start`."""
        return ReadError(f"{start}{self}", self.choice, self.answers)

    def with_hint(self, prefix: str) -> str:
        """Return the message, and how to answer it with an option (--) or a key (data.).

        >>> ReadError("1,234 is in doubt", "decimal").with_hint("--")
        '1,234 is in doubt (--decimal takes point or comma)'
        """
        if not self.choice:
            return str(self)
        return f"{self} ({prefix}{self.choice} takes {either(self.choice, self.answers)})"


class CellError(ReadError):
    """The error for the cell at `index` of a column.

    `Column.read` starts its message with the cell's line, content and column.
    """

    def __init__(self, index: int, text: str, choice: str = "", answers: Sequence[str] = ()):
        super().__init__(text, choice, answers)
        self.index = index
