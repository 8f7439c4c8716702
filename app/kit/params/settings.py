"""Define `Settings`, the class in which a view declares its parameters."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import param

from app.kit.params.base import Setting

Values = Mapping[str, Any]
"""A mapping from the names of parameters, or of readouts, to their values."""


@dataclass(frozen=True, kw_only=True)
class Shown:
    """What a control shows when its own value or label would not describe the picture.

    For example, once points have been edited, the control for N shows how many there now are.
    """

    value: Any
    """The value that the control stands at."""
    text: str = ""
    """The text for its box or list, in place of the value."""
    label: str = ""
    """A label in place of the parameter's own."""


class Settings(param.Parameterized):
    """The base of a view's parameters, which a subclass declares as class attributes.

    An instance holds their checked values. A subclass may add properties for `measure` and `draw`
    to use.
    """

    def unused(self) -> frozenset[str]:
        """Override this to hide the controls that have no effect at the current values.

        Return the names of parameters, or `name.choice` for one choice of a `Subset`.
        """
        return frozenset()

    def shown(self) -> Mapping[str, Shown]:
        """Override this to return a `Shown` for each control that should not show its own value."""
        return {}

    def as_python(self, name: str) -> str:
        """Return the attribute `name` as Python source, for an exported script.

        Override this for a property that `measure` takes and whose `repr` is not valid source.
        """
        return repr(getattr(self, name))

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        # A new value of any parameter makes the cached properties stale.
        for stored in list(vars(self)):
            if isinstance(getattr(type(self), stored, None), cached_property):
                del vars(self)[stored]


def declared(group: type[Settings]) -> Mapping[str, Setting[Any]]:
    """Return the parameters of `group` that a link can set, by name."""
    found = group.param.objects(instance=False).items()
    return {name: setting for name, setting in found if isinstance(setting, Setting)}
