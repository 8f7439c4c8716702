"""What every kind of parameter adds to param's own: its link text, and what a person is told."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Required, TypedDict, TypeVar

import param

T = TypeVar("T")
OFF = "off"


@dataclass(frozen=True, kw_only=True)
class About:
    """What a person is told about a parameter, and how it bears on the others."""

    label: str
    """The few words that name it on the page."""
    doc: str = ""
    """One plain sentence that explains it."""
    symbol: str = ""
    group: str = ""
    """The heading that its control sits under. Without one it has no control of its own."""
    carried: bool = False
    """Whether it stays when the person chooses another preset."""
    clears: tuple[str, ...] = ()
    """Parameters that return to their defaults when a person sets this one."""
    is_work: bool = False
    """Whether it holds a person's work, so that discarding it is announced and can be undone."""
    in_address: bool = True
    """False for bookkeeping that matters only while the page stays open."""


class Options(TypedDict, total=False):
    """The keyword arguments of every kind: the fields of `About`."""

    label: Required[str]
    doc: str
    symbol: str
    group: str
    carried: bool
    clears: tuple[str, ...]
    is_work: bool
    in_address: bool


def for_param(options: Options) -> dict[str, Any]:
    """The options as arguments of `param.Parameter`, so that `pn.Param` shows the same words."""
    about = About(**options)
    return {
        "label": f"{about.symbol} {about.label}".strip(),
        "doc": about.doc,
        "precedence": None if about.group else -1,
        "metadata": {"about": about},
        "allow_refs": False,  # or param would look through every value for one
    }


class Setting(param.Parameter[T], Generic[T]):
    """A parameter that can stand in a link. Each kind mixes this into one of param's."""

    control: ClassVar[str]
    """The macro in `controls.html` that shows it."""

    @property
    def about(self) -> About:
        about: About = (self.metadata or {})["about"]
        return about

    @property
    def accepts(self) -> str:
        """The values that it takes, in words."""
        raise NotImplementedError

    @property
    def accepts_in_python(self) -> str:
        return self.accepts

    def read(self, text: str) -> T:
        """The value that link text stands for. Raises ValueError if it is not an accepted one."""
        value = self._parse(text)
        self._validate(value)
        return value

    def write(self, value: T) -> str:
        """The inverse of `read`."""
        return str(value)

    def spoken(self, value: T) -> str:
        """The value as its control shows it, or nothing if that would be too long for a caption."""
        return self.write(value)

    def edit(self, value: T, part: str, text: str) -> str:
        """The link text after a person puts `text` in one `part` of the control."""
        return text

    def nearest(self, value: T) -> T:
        """The value that a drag towards `value` settles on."""
        return value

    def _parse(self, text: str) -> T:
        raise NotImplementedError

    def _check(self, value: Any) -> None:
        super()._validate(value)  # type: ignore[no-untyped-call]

    def _validate(self, val: Any) -> None:
        try:
            self._check(val)
        except ValueError:
            raise ValueError(f"{self.name} takes {self.accepts_in_python}, not {val!r}") from None
