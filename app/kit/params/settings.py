"""A group of parameters, such as all those of one view."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import param

from app.kit.params.base import Setting
from core.caching import cached_property

Values = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Shown:
    """What a control shows where its own value or label would not describe the picture."""

    value: Any
    text: str = ""
    """In its box or list, in place of the value."""
    label: str = ""


class Settings(param.Parameterized):
    """A group of declarations. An instance holds their checked values."""

    def unused(self) -> frozenset[str]:
        """Parameters, and choices written as `name.choice`, that do not act at these values."""
        return frozenset()

    def shown(self) -> Mapping[str, Shown]:
        """The controls that something else has taken over from, by name."""
        return {}

    def as_python(self, name: str) -> str:
        """The attribute `name` as source, for an exported script."""
        return repr(getattr(self, name))

    def __setattr__(self, name: str, value: Any) -> None:
        super().__setattr__(name, value)
        # A new value of any parameter makes the cached properties stale.
        for stored in list(vars(self)):
            if isinstance(getattr(type(self), stored, None), cached_property):
                del vars(self)[stored]


def declared(group: type[Settings]) -> Mapping[str, Setting[Any]]:
    """The link parameters of `group`, by name."""
    found = group.param.objects(instance=False).items()
    return {name: setting for name, setting in found if isinstance(setting, Setting)}
