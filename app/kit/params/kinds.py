"""Define the kinds of parameter: numbers, switches, choices, lists and text.

One declaration gives a parameter its control, its link text, its checks and its row in the docs.
"""

import bisect
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real as RealNumber
from typing import Any, ClassVar, Unpack

import param

from app.kit.params.base import OFF, Options, Setting, for_param
from app.kit.params.numerals import read_number, read_typed, write_number

_MOST_WHOLE_STOPS = 1000


class Scalar[T](Setting[T], param.Number[T]):
    """The base of the parameters that hold one number, with a box to type in and a slider."""

    __slots__ = ["stops"]
    control = "slider"
    optional: ClassVar[bool] = False
    noun: ClassVar[str] = "a number"
    bounds: tuple[float, float]
    softbounds: tuple[float, float] | None

    def __init__(
        self,
        default: T,
        *,
        bounds: tuple[float, float],
        softbounds: tuple[float, float] | None = None,
        step: float | None = None,
        stops: Sequence[float] = (),
        **options: Unpack[Options],
    ) -> None:
        low, high = softbounds or bounds
        if not stops:
            step = step or self.usual_step(high - low)
        if step:
            stops = [round(low + i * step, 10) for i in range(round((high - low) / step) + 1)]
        self.stops = tuple(stops)
        limits = {"bounds": bounds, "softbounds": softbounds, "step": step}
        arguments: dict[str, Any] = {"default": default, "allow_None": self.optional, **limits}
        super().__init__(**for_param(options) | arguments)  # type: ignore[misc]

    @staticmethod
    def usual_step(span: float) -> float | None:
        """Return the slider's default step, a power of ten that gives it 20 to 200 stops."""
        return 10.0 ** math.floor(math.log10(span / 20)) if 0 < span < math.inf else None

    @property
    def accepts(self) -> str:
        span = "from {} to {}".format(*map(write_number, self.bounds))
        return f"{self.noun} {span}, or off" if self.optional else f"{self.noun} {span}"

    @property
    def accepts_in_python(self) -> str:
        return self.accepts.replace(OFF, "None")

    def write(self, value: Any) -> str:
        return OFF if value is None else write_number(value)

    def spoken(self, value: T) -> str:
        return self.write(value).replace("-", "−")

    def edit(self, value: T, part: str, text: str) -> str:
        if part != "slider" or not self.stops:
            return OFF if text.strip().lower() == OFF else write_number(read_typed(text))
        index = round((read_number(text) - self.position(0)) / (self.step or 1))
        if index < 0 and self.optional:
            return OFF
        return write_number(self.stops[min(max(index, 0), len(self.stops) - 1)])

    def nearest(self, value: Any) -> Any:
        low, high = self.softbounds or self.bounds
        inside = min(max(value, low), high)
        if self.step and self.step >= 0.5:
            return self.stops[self.index(inside)]
        return round(inside, 2) + 0.0

    def position(self, index: int) -> float:
        """Return the value of the HTML slider at a stop.

        That is the number itself if the stops are evenly spaced, and otherwise the stop's index.
        """
        return round(self.stops[0] + index * self.step, 10) if self.step else index

    def index(self, value: float | None) -> int:
        """Return the index of the stop nearest to `value`, or -1 if the value is off."""
        if value is None:
            return -1
        above = min(bisect.bisect(self.stops, value), len(self.stops) - 1)
        return min(max(above - 1, 0), above, key=lambda i: abs(self.stops[i] - value))

    def _parse(self, text: str) -> Any:
        return None if text.strip().lower() == OFF else read_number(text)

    def _check(self, value: Any) -> None:
        if isinstance(value, bool):  # False would pass for 0, where it is meant as off
            raise ValueError(value)
        super()._check(value)


class Real(Scalar[float]):
    """A real number within `bounds`, which has a box to type in and a slider.

    The slider moves by `step`, or else through the list of `stops`. With neither, its step is a
    power of ten that gives it 20 to 200 stops. If `softbounds` are given, the slider and drags keep
    within those, and only a typed value can go beyond.
    """


class RealOrOff(Scalar[float | None]):
    """A number like `Real` that can also be switched off, which makes its value None."""

    optional = True


class Whole(Scalar[int], param.Integer[int]):
    """A whole number within `bounds`, which takes the same arguments as `Real`.

    Its slider moves by 1 unless `step` or `stops` says otherwise. If the bounds are 1,000 or more
    apart, it needs one of those to have a slider at all.
    """

    noun = "a whole number"

    @staticmethod
    def usual_step(span: float) -> int | None:
        """Return 1, or None for a range as wide as a seed's, which gets a box but no slider."""
        return 1 if span < _MOST_WHOLE_STOPS else None

    def nearest(self, value: float) -> int:
        return round(super().nearest(value))  # type: ignore[no-any-return]

    def _parse(self, text: str) -> Any:
        value = read_number(text)
        return int(value) if value.is_integer() else value


class Switch(Setting[bool], param.Boolean[bool]):
    """A parameter that is True or False, which a link writes as "on" or "off"."""

    control = "switch"
    accepts = "on or off"
    accepts_in_python = "True or False"

    def __init__(self, default: bool, **options: Unpack[Options]) -> None:
        super().__init__(default, **for_param(options))

    def write(self, value: bool) -> str:
        return "on" if value else OFF

    def _parse(self, text: str) -> bool:
        return bool([OFF, "on"].index(text.strip().lower()))


class Listed[T](Setting[T], param.Selector[T]):
    """The base of the parameters whose values come from a fixed set of `choices`."""

    def __init__(
        self, default: T, *, choices: Mapping[str, str], **options: Unpack[Options]
    ) -> None:
        objects = {words: name for name, words in choices.items()}
        super().__init__(default=default, objects=objects, **for_param(options))

    @property
    def choices(self) -> dict[str, str]:
        return {name: words for words, name in self.objects.items()}


class Choice(Listed[str]):
    """A choice of one value. `choices` maps each value, in lower case, to its words on the page."""

    control = "choice"

    @property
    def accepts(self) -> str:
        return "one of " + ", ".join(self.choices)

    def spoken(self, value: str) -> str:
        return self.choices[value]

    def _parse(self, text: str) -> str:
        return text.strip().lower()


class Subset(Listed[list[str]], param.ListSelector):
    """A list of any of the `choices`, such as the layers of a picture. Each has a checkbox."""

    control = "subset"

    @property
    def accepts(self) -> str:
        return f"a list of {', '.join(self.choices)}; or none"

    def write(self, value: list[str]) -> str:
        return ",".join(value) or "none"

    def spoken(self, value: list[str]) -> str:
        return ""

    def edit(self, value: list[str], part: str, text: str) -> str:
        return ",".join({*value, part} if text == "on" else {*value} - {part})

    def _parse(self, text: str) -> list[str]:
        names = {name.strip() for name in text.lower().split(",")} - {"", "none"}
        return sorted(names, key=list(self.choices).index)


@dataclass(frozen=True, kw_only=True)
class Grid:
    """The headings of the table in which a `Numbers` parameter is edited, row after row."""

    down: str
    """What the rows stand for."""
    rows: Sequence[str]
    across: str = ""
    """What the columns stand for."""
    columns: Sequence[str]


class Numbers(Setting[tuple[float, ...]], param.Tuple[tuple[float, ...]]):
    """A tuple of numbers, such as a list of weights or the cells of a table.

    `valid` is a function that tells whether a tuple is allowed, and `accepts` says the same in
    words. `grid` is a function from the tuple's length to a `Grid`, for editing it as a table. If
    the default is None, a link can also set it to "off", to undo a preset that sets it.
    """

    __slots__ = ["accepts", "grid", "valid"]
    control = "numbers"
    accepts: str

    def __init__(
        self,
        default: Any,
        *,
        accepts: str,
        valid: Callable[[tuple[float, ...]], bool],
        grid: Callable[[int], Grid] | None = None,
        **options: Unpack[Options],
    ) -> None:
        self.accepts, self.valid, self.grid = accepts, valid, grid
        super().__init__(default, length=len(default or ()), **for_param(options))

    def write(self, value: tuple[float, ...] | None) -> str:
        return OFF if value is None else ",".join(map(write_number, value)) or "none"

    def spoken(self, value: tuple[float, ...] | None) -> str:
        is_short_table = value and self.grid and len(value) <= 4
        return ", ".join(map(write_number, value or ())) if is_short_table else ""

    def edit(self, value: tuple[float, ...], part: str, text: str) -> str:
        if not part:
            items = text.split(";" if ";" in text else "," if "," in text else None)
            is_word = text.strip().lower() in ("", "none", OFF)
            return text if is_word else ",".join(write_number(read_typed(item)) for item in items)
        cell = write_number(read_typed(text))
        return ",".join(cell if str(i) == part else write_number(v) for i, v in enumerate(value))

    def _parse(self, text: str) -> Any:
        word = text.strip().lower()
        if word == OFF:
            return None
        return () if word in ("", "none") else tuple(map(read_number, text.split(",")))

    def _check(self, value: Any) -> None:
        """Let `valid` decide the length, which `param.Tuple` would hold fixed."""
        if value is None and self.allow_None:
            return
        if not isinstance(value, tuple):
            raise ValueError(value)
        kinds = set(map(type, value)) - {float, int}
        if not all(issubclass(kind, RealNumber) for kind in kinds) or not self.valid(value):
            raise ValueError(value)


class Text(Setting[str], param.String[str]):
    """One line of printable text, of at most `longest` characters."""

    __slots__ = ["longest"]

    def __init__(self, *, longest: int, **options: Unpack[Options]) -> None:
        self.longest = longest
        super().__init__("", **for_param(options))

    @property
    def accepts(self) -> str:
        return f"text of up to {self.longest} characters"

    def spoken(self, value: str) -> str:
        return ""

    def _parse(self, text: str) -> str:
        return text

    def _check(self, value: Any) -> None:
        super()._check(value)
        if len(value) > self.longest or not value.isprintable():
            raise ValueError(value)


def log_stops(low: int, high: int, *, steps: Sequence[float] = (1, 2, 5)) -> list[float]:
    """Return round numbers from 10^low to 10^high, as the `stops` of a logarithmic slider."""
    return [float(f"{s}e{e}") for e in range(low, high) for s in steps] + [float(f"1e{high}")]
