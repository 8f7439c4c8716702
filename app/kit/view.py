"""What a view file provides."""

import inspect
import math
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Generic, TypeVar

import numpy as np

from app.kit.params.settings import Settings, Values, declared
from app.kit.scene.scene import Display, Plot, Readout, Scene
from core.caching import cached_property

APPS = {"curve_fitting": "Curve fitting", "decision_theory": "Decision theory"}
P = TypeVar("P", bound=Settings)


@dataclass(frozen=True)
class Play:
    """The slider that Play runs through its range."""

    name: str
    _: KW_ONLY
    label: str
    plot: str = ""
    """The one that it moves, for a phone to turn to."""


@dataclass(frozen=True, eq=False, kw_only=True)
class View(Generic[P]):
    """A pure function from parameters to a scene, in two steps."""

    app: str
    """The app whose links open it: a key of `APPS`."""
    params: type[P]
    measure: Callable[..., dict[str, Any]]
    """The readouts, from the attributes of `params` that its arguments name. Its source goes into
    exported scripts, with the constants and functions of its own that it uses."""
    displays: Mapping[str, Display]
    draw: Callable[[P, Values], Scene]
    """The picture, from the parameters and the readouts."""
    main: tuple[str, ...]
    """The controls on the first screen, in order. The others go under More."""
    relabel: Callable[[P], Mapping[str, Display]] = lambda _: {}
    """In place of `displays`, for readouts that these parameters would make misleading."""
    play: Play | None = None
    """By default, Play runs the first slider of `main`."""
    in_a_drag: Mapping[str, Callable[[P, Values], list[Plot]]] = field(default_factory=dict)
    """For a plot by name, those that keep up while it is dragged, if `draw` is much slower."""

    def __post_init__(self) -> None:
        if self.app not in APPS:
            raise ValueError(f"app takes {' or '.join(APPS)}, not {self.app!r}")
        for name in self.main:
            if name not in declared(self.params):
                raise ValueError(f"main names {name!r}, which params does not declare")

    @cached_property
    def inputs(self) -> list[str]:
        return list(inspect.signature(self.measure).parameters)

    def measured(self, p: P) -> dict[str, Any]:
        return self.measure(*(getattr(p, name) for name in self.inputs))

    def readouts(self, p: P) -> dict[str, Any]:
        return {name: as_json(value) for name, value in self.measured(p).items()}

    def scene(self, p: P, *, dragged: str = "") -> Scene:
        """The whole scene or, while a plot is `dragged`, as little as must keep up with that."""
        measured = self.measured(p)
        quickly = self.in_a_drag.get(dragged)
        scene = Scene(rows=[quickly(p, measured)]) if quickly else self.draw(p, measured)
        displays = {**self.displays, **self.relabel(p)}
        readouts = [Readout(name, displays[name], as_json(v)) for name, v in measured.items()]
        return replace(scene, readouts=readouts)


def as_json(value: Any) -> Any:
    """Plain numbers and lists, with None for anything that is not finite throughout."""
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    array = np.asarray(value)
    return array.tolist() if np.isfinite(array).all() else None
