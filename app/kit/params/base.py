"""Define the base class of all our parameters, which adds link text and labels to param's.

This is the only module that uses a private name of param, `Parameter._validate`. There is no public
way to add a check to a parameter, or to check a value without setting it.
"""

from dataclasses import dataclass
from typing import Any, ClassVar, Required, TypedDict

import param

OFF = "off"


@dataclass(frozen=True, kw_only=True)
class About:
    """What the page says about a parameter, and how the parameter bears on the others."""

    label: str
    """The few words that name the parameter on the page. This is the only required option."""
    doc: str = ""
    """One plain sentence that explains the parameter."""
    symbol: str = ""
    """Its symbol in the mathematics, such as "α", which is shown beside the label."""
    group: str = ""
    """The heading that its control sits under. A parameter that has no group, and is not in the
    view's `main`, has no control.
    """
    carried: bool = False
    """Whether it keeps its value when the person chooses another preset."""
    clears: tuple[str, ...] = ()
    """The names of the parameters that return to their defaults when a person sets this one."""
    is_work: bool = False
    """Whether it holds a person's work, so that discarding it is announced and can be undone."""
    in_address: bool = True
    """Whether it appears in the page's address. Bookkeeping that matters only while the page stays
    open does not.
    """


class Options(TypedDict, total=False):
    """The types of the keyword arguments that every kind of parameter passes on to `About`."""

    label: Required[str]
    doc: str
    symbol: str
    group: str
    carried: bool
    clears: tuple[str, ...]
    is_work: bool
    in_address: bool


def for_param(options: Options) -> dict[str, Any]:
    """Convert the options to arguments of `param.Parameter`, so `pn.Param` shows the same words."""
    about = About(**options)
    return {
        "label": f"{about.symbol} {about.label}".strip(),
        "doc": about.doc,
        "precedence": None if about.group else -1,
        "metadata": {"about": about},
        "allow_refs": False,  # or param would look through every value for one
    }


class Setting[T](param.Parameter[T]):
    """A parameter that a link can hold as text. Each kind combines this with a class of param's."""

    control: ClassVar[str]
    """The name of the macro in `controls.html` that renders the control."""

    @property
    def about(self) -> About:
        about: About = (self.metadata or {})["about"]
        return about

    @property
    def accepts(self) -> str:
        """A phrase for the values that a link may give, such as "a number from 0 to 1"."""
        raise NotImplementedError

    @property
    def accepts_in_python(self) -> str:
        """The same phrase for an error in Python, where "off" is written as None or False."""
        return self.accepts

    def read(self, text: str) -> T:
        """Parse link text into a value, or raise ValueError if the value is not accepted."""
        value = self._parse(text)
        self._validate(value)
        return value

    def write(self, value: T) -> str:
        """Write a value as link text, which `read` turns back into that value."""
        return str(value)

    def spoken(self, value: T) -> str:
        """Write the value as its control shows it, or return "" if it is too long for a caption."""
        return self.write(value)

    def edit(self, value: T, part: str, text: str) -> str:
        """Return the new link text after a person enters `text` in one `part` of the control."""
        return text

    def nearest(self, value: T) -> T:
        """Return the value that a drag towards `value` settles on."""
        return value

    def _parse(self, text: str) -> T:
        raise NotImplementedError

    def _check(self, value: Any) -> None:
        """Raise ValueError if the value is not accepted. A kind may add checks of its own."""
        super()._validate(value)  # type: ignore[no-untyped-call]

    def _validate(self, val: Any) -> None:
        try:
            self._check(val)
        except ValueError:
            raise ValueError(f"{self.name} takes {self.accepts_in_python}, not {val!r}") from None
