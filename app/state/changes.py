"""What each thing that a person can do on the page does to the state.

A change is a verb, its target, and up to two arguments, all as text.
"""

from collections.abc import Callable, Sequence
from typing import Any

from app.params.kinds import Values
from app.params.numerals import read_number
from app.scene.scene import Handle, Plot, Scene
from app.state import catalogue, steps
from app.state.state import State

_COMMANDS: dict[str, Callable[[State], State]] = {
    "forward": steps.forward,
    "back": steps.back,
    "reset": lambda state: state.restarted({"step": 1, "pin": ""}),
    "pin": lambda state: state.updated({"pin": "" if state.values["pin"] else state.picture.query}),
}


def apply(state: State, change: Sequence[str], draw: Callable[[State], Scene]) -> State:
    """Raises InputError for a refused value. A change whose target has gone does nothing."""
    verb, target, a, b = [*change, "", ""][:4]
    demo = state.demo
    if verb == "preset":
        chosen = catalogue.find(demo.app, target)
        return state.carried_to(chosen)
    if verb == "do" and target in _COMMANDS:
        return _COMMANDS[target](state)
    if verb == "set" and target in demo.settings:
        text = demo.settings[target].edit(state.values[target], a, b)
        return state.updated({target: demo.read(target, text)})
    scene = draw(state.picture)
    if verb == "press":
        return _checked(state, _pressed(scene, target))
    for plot in scene.plots:
        if plot.name == target.partition("/")[0]:
            values = _gesture(plot, verb, target.partition("/")[2], a, b)
            return _checked(state, {n: demo.settings[n].nearest(v) for n, v in values.items()})
    return state


def _pressed(scene: Scene, label: str) -> Values:
    for button in scene.buttons:
        if button.label == label:
            return button.press()
    return next((t.values for t in scene.thumbnails if t.plot.name == label), {})


def _gesture(plot: Plot, verb: str, label: str, a: str, b: str) -> Values:
    handle: Handle | None = next((h for h in plot.handles if h.label == label), None)
    if verb == "remove":
        return handle.remove() if handle and handle.remove else {}
    u, v = read_number(a), read_number(b)
    if verb == "nudge" and handle:
        return handle.move(handle.x + u * handle.step[0], handle.y + v * handle.step[1])
    move = handle.move if handle else None if label else plot.drag or plot.click
    u, v = (min(max(place, -2), 3) for place in (u, v))
    return move(plot.x.value(u), plot.y.value(v)) if move else {}


def _checked(state: State, values: Values) -> State:
    """Through link text and back, so that the picture is exactly what the address will give."""
    read: dict[str, Any] = {}
    for name, value in values.items():
        read[name] = state.demo.read(name, state.demo.settings[name].write(value))
    return state.updated(read)
