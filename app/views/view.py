"""What a view file provides, and how the files are found."""

import importlib
import inspect
import math
import pkgutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Generic, TypeVar

import numpy as np

from app.params.kinds import Settings, Values
from app.scene.scene import Meter, Readout, Scene
from core.caching import cached_property

APPS = {"curve_fitting": "Curve fitting", "decision_theory": "Decision theory"}
_SECTIONS = dict.fromkeys(["fitting", "probability", "dimensions"], "curve_fitting")
_SECTIONS |= dict.fromkeys(["decisions", "information"], "decision_theory")
P = TypeVar("P", bound=Settings)


@dataclass(frozen=True, eq=False)
class View(Generic[P]):
    """A pure function from parameters to a scene, in two steps."""

    params: type[P]
    measure: Callable[..., dict[str, Any]]
    """The readouts, from the attributes of `params` that its arguments name. Its source goes into
    exported scripts, so it may use only `core`, `math`, `np` and functions that do the same."""
    meters: Mapping[str, Meter]
    draw: Callable[[P, Values], Scene]
    """The picture, from the parameters and the readouts."""
    main: tuple[str, ...]
    """The controls on the first screen, in order. The others go under More."""

    @cached_property
    def inputs(self) -> list[str]:
        return list(inspect.signature(self.measure).parameters)

    def measured(self, p: P) -> dict[str, Any]:
        return self.measure(*(getattr(p, name) for name in self.inputs))

    def scene(self, p: P) -> Scene:
        measured = self.measured(p)
        readouts = [Readout(name, self.meters[name], as_json(v)) for name, v in measured.items()]
        return replace(self.draw(p, measured), readouts=readouts)


def as_json(value: Any) -> Any:
    """Plain numbers and lists, with None for anything that is not finite throughout."""
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    array = np.asarray(value)
    return array.tolist() if np.isfinite(array).all() else None


@cache
def views() -> dict[str, tuple[str, View[Any]]]:
    """Each view and its app, by name: `app/views/APP/rms_vs_order.py` is `rms-vs-order`."""
    found = {}
    for section, app in _SECTIONS.items():
        package = importlib.import_module(f"app.views.{section}")
        for module in (m for m in pkgutil.iter_modules(package.__path__) if not m.ispkg):
            view = importlib.import_module(f"{package.__name__}.{module.name}").VIEW
            found[module.name.replace("_", "-")] = app, view
    return found
