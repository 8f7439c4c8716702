"""The kinds of parameter. One declaration gives a control, link syntax, checks and a docs row."""

import bisect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

import param

from app.params.numerals import as_typed, read_number, write_number

T = TypeVar("T")
Values = Mapping[str, Any]
OFF = "off"


@dataclass(frozen=True)
class About:
    """What a person is told about a parameter, and how it bears on the others."""

    meaning: str
    symbol: str = ""
    group: str = ""
    """The heading that its control sits under. Without one it has no control of its own."""
    carried: bool = False
    """Whether it is the person's data, which stay when they choose another preset."""
    clears: tuple[str, ...] = ()
    """Parameters that return to their defaults when a person sets this one."""


class Setting(param.Parameter[T], Generic[T]):
    """A parameter that can stand in a link."""

    __slots__ = ["about"]
    control: ClassVar[str]

    def __init__(self, default: T, about: About) -> None:
        self.about = about
        super().__init__(default=default, doc=about.meaning, constant=True)

    @property
    def accepts(self) -> str:
        raise NotImplementedError

    def read(self, text: str) -> T:
        """The value that `text` stands for. Raises ValueError if it is not an accepted one."""
        raise NotImplementedError

    def write(self, value: T) -> str:
        return str(value)

    def edit(self, value: T, part: str, text: str) -> str:
        """The link text after a person puts `text` in one `part` of the control."""
        return text

    def nearest(self, value: T) -> T:
        """The value that a drag towards `value` settles on."""
        return value


class Scalar(Setting[T]):
    """A number in a range, with a slider over `stops` (or every `step`) and a box to type in."""

    __slots__ = ["high", "low", "step", "stops"]
    control = "slider"
    whole: ClassVar[bool] = False
    optional: ClassVar[bool] = False

    def __init__(
        self,
        default: T,
        about: About,
        bounds: tuple[float, float],
        *,
        step: float = 0,
        stops: Sequence[float] = (),
    ) -> None:
        self.low, self.high = bounds
        self.step = step
        if step:
            count = round((self.high - self.low) / step)
            stops = [round(self.low + i * step, 10) for i in range(count + 1)]
        self.stops = tuple(stops)
        super().__init__(default, about)

    @property
    def accepts(self) -> str:
        span = f"from {write_number(self.low)} to {write_number(self.high)}"
        return f"a {'whole ' * self.whole}number {span}{', or off' * self.optional}"

    def read(self, text: str) -> Any:
        if self.optional and text.strip().lower() == OFF:
            return None
        value = read_number(text)
        if not self.low <= value <= self.high or (self.whole and not value.is_integer()):
            raise ValueError(text)
        return int(value) if self.whole else value

    def write(self, value: Any) -> str:
        return OFF if value is None else write_number(value)

    def edit(self, value: T, part: str, text: str) -> str:
        if part != "slider" or not self.stops:
            return as_typed(text)
        index = (read_number(text) - self.position(0)) / (self.step or 1)
        index = round(min(max(index, -self.optional), len(self.stops) - 1))
        return OFF if index < 0 else write_number(self.stops[index])

    def nearest(self, value: Any) -> Any:
        inside = min(max(value, self.low), self.high)
        if self.whole:
            return round(inside)
        return self.stops[self.index(inside)] if self.step >= 0.5 else round(inside, 2) + 0.0

    def position(self, index: int) -> float:
        """The slider's own value at a stop: the number itself if the stops are evenly spaced."""
        return round(self.low + index * self.step, 10) if self.step else index

    def index(self, value: float | None) -> int:
        """The stop nearest to `value`; `off` lies just before the first."""
        if value is None:
            return -1
        above = min(bisect.bisect(self.stops, value), len(self.stops) - 1)
        return min(max(above - 1, 0), above, key=lambda i: abs(self.stops[i] - value))


class Real(Scalar[float]):
    __slots__: list[str] = []


class Whole(Scalar[int]):
    __slots__: list[str] = []
    whole = True


class RealOrOff(Scalar[float | None]):
    __slots__: list[str] = []
    optional = True


class Switch(Setting[bool]):
    __slots__: list[str] = []
    control = "switch"
    accepts = "on or off"

    def read(self, text: str) -> bool:
        return bool(["off", "on"].index(text.strip().lower()))

    def write(self, value: bool) -> str:
        return "on" if value else OFF


class Listed(Setting[T]):
    """A parameter over named options, each with the words that its control shows."""

    __slots__ = ["options"]

    def __init__(self, default: T, about: About, options: Mapping[str, str]) -> None:
        self.options = options
        super().__init__(default, about)


class Choice(Listed[str]):
    __slots__: list[str] = []
    control = "choice"

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(self.options)

    def read(self, text: str) -> str:
        if (name := text.strip().lower()) not in self.options:
            raise ValueError(text)
        return name


class Subset(Listed[tuple[str, ...]]):
    __slots__: list[str] = []
    control = "subset"

    @property
    def accepts(self) -> str:
        return f"a list of {', '.join(self.options)}; or none"

    def read(self, text: str) -> tuple[str, ...]:
        names = {name.strip() for name in text.lower().split(",")} - {"", "none"}
        if not names <= self.options.keys():
            raise ValueError(text)
        return tuple(name for name in self.options if name in names)

    def write(self, value: tuple[str, ...]) -> str:
        return ",".join(value) or "none"

    def edit(self, value: tuple[str, ...], part: str, text: str) -> str:
        return ",".join({*value, part} if text == "on" else {*value} - {part})


@dataclass(frozen=True)
class Grid:
    """The headings of a list that is edited as a table, row by row."""

    down: str
    rows: Sequence[str]
    across: str
    columns: Sequence[str]


class Numbers(Setting[tuple[float, ...]]):
    """A comma-separated list that passes `valid`, as `accepts` says in words.

    One whose default is None can be `off`, so that a link can undo a preset that sets it.
    """

    __slots__ = ["accepts", "grid", "valid"]
    control = "numbers"
    accepts: str

    def __init__(
        self,
        default: Any,
        about: About,
        accepts: str,
        valid: Callable[[tuple[float, ...]], bool],
        grid: Callable[[int], Grid] | None = None,
    ) -> None:
        self.accepts, self.valid, self.grid = accepts, valid, grid
        super().__init__(default, about)

    def read(self, text: str) -> Any:
        if self.default is None and text.strip().lower() == OFF:
            return None
        items = [] if text.strip().lower() in ("", "none") else text.split(",")
        if not self.valid(values := tuple(map(read_number, items))):
            raise ValueError(text)
        return values

    def write(self, value: tuple[float, ...] | None) -> str:
        return OFF if value is None else ",".join(map(write_number, value)) or "none"

    def edit(self, value: tuple[float, ...], part: str, text: str) -> str:
        if not part:
            return text if "," in text else ",".join(text.split())
        cells = (as_typed(text) if str(i) == part else write_number(v) for i, v in enumerate(value))
        return ",".join(cells)


class Text(Setting[str]):
    __slots__ = ["longest"]

    def __init__(self, about: About, longest: int) -> None:
        self.longest = longest
        super().__init__("", about)

    @property
    def accepts(self) -> str:
        return f"text of up to {self.longest} characters"

    def read(self, text: str) -> str:
        if len(text) > self.longest or not text.isprintable():
            raise ValueError(text)
        return text


def log_stops(low: int, high: int, steps: Sequence[float] = (1, 2, 5)) -> list[float]:
    """Round numbers from 10^low to 10^high."""
    return [float(f"{s}e{e}") for e in range(low, high) for s in steps] + [float(f"1e{high}")]


class Settings(param.Parameterized):
    """A group of declarations; an instance holds their checked values."""

    def unused(self) -> frozenset[str]:
        """Parameters, and options written as `name.option`, that do not act at these values."""
        return frozenset()

    def source(self, name: str) -> str:
        """Python for the attribute `name`, for an exported script."""
        return repr(getattr(self, name))


def declared(group: type[Settings]) -> dict[str, Setting[Any]]:
    """The link parameters of `group`, by name."""
    found = group.param.objects(instance=False).items()
    return {name: setting for name, setting in found if isinstance(setting, Setting)}
