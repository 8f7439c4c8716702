"""Find what a question is about in a picture: one number of a readout, or a curve."""

import math
from dataclasses import dataclass

import numpy as np

from app.errors import InputError, quoted
from app.kit.scene.marks import Area, Boxes, Line, Shape
from app.kit.scene.scene import Display, Plot, Scene
from app.state.demo import LoadedDemo
from app.state.state import State
from core import Array
from presets import TomlReader


class ReadoutTarget:
    """The readout that a step's `key` names, or the `element` of it if it is a list."""

    def __init__(self, demo: LoadedDemo, keys: TomlReader, key: str) -> None:
        self.name, self._element = keys.text(key), keys.take("element", int, 0)
        if self.name not in demo.view.displays:
            raise keys.error(key, f"expected one of the readouts {', '.join(demo.view.displays)}")
        if self._element < 0:
            raise keys.error("element", "expected a place in the list, from 1")
        table = demo.view.displays[self.name].table
        self.key = f"table:{table}" if table else f"readout:{self.name}"
        """The key of the part that shows it."""

    def display(self, state: State) -> Display:
        """How it is labelled and written at `state`."""
        view = state.demo.view
        return view.relabel(state.params).get(self.name, view.displays[self.name])

    def value(self, state: State) -> float:
        """Its value at `state`, or NaN. Raises InputError if it is a list with no `element`."""
        values = np.ravel(state.demo.view.measured(state.params).get(self.name, math.nan))
        if len(values) > 1 and not self._element:
            raise InputError(f"{self.name} is a list of {len(values)}; say which with element = 1")
        index = max(self._element - 1, 0)
        return float(values[index]) if index < len(values) else math.nan


@dataclass(frozen=True)
class Curve:
    """A mark reduced to a single line. An area gives its upper edge, and bars their tops."""

    plot: Plot
    mark: Shape
    x: Array
    y: Array


def curve_in(scene: Scene, name: str, *, plot: str) -> Curve:
    """The mark with this `name`, or else the first that begins so. `plot` is searched first."""
    plots = sorted(scene.large_plots, key=lambda each: each.name != plot)
    marks = [(p, m) for p in plots for m in p.marks if isinstance(m, Line | Area | Boxes)]
    if not (found := [(p, mark) for p, mark in marks if mark.name.startswith(name)]):
        names = "; ".join(dict.fromkeys(mark.name for _, mark in marks if mark.name))
        raise InputError(f"no curve is named {quoted(name)}; its curves are: {names}")
    holder, mark = min(found, key=lambda each: each[1].name != name)
    x, y = mark.vertices()
    if isinstance(mark, Area):
        return Curve(holder, mark, mark.x, y[0, len(mark.x) :][::-1])
    if isinstance(mark, Boxes):
        return Curve(holder, mark, x.mean(axis=1), y[:, 2])
    return Curve(holder, mark, x[0], y[0])
