"""Compute the scene of a state, with any pinned comparison drawn into it."""

from collections.abc import Callable

from app.kit.params.kinds import Scalar, Subset
from app.kit.scene.pin import with_pin
from app.kit.scene.scene import Scene
from app.state import links
from app.state.state import State

Draw = Callable[[State], Scene]
"""The type of the function `draw`, and of cached versions of it."""


def draw(state: State) -> Scene:
    """The view's own scene, which ignores the page's parameters."""
    return state.demo.view.scene(state.params)


def scene_of(state: State, *, draw: Draw = draw) -> Scene:
    """Return the scene of `state`, with its pinned comparison added if it has one."""
    scene = draw(state.picture)
    if pinned := links.pinned(state):
        return with_pin(scene, draw(pinned), caption=_differences(pinned, state))
    return scene


def _differences(pinned: State, now: State) -> str:
    if pinned.demo is not now.demo:
        return pinned.demo.preset.title
    differences = [
        _in_words(pinned, name)
        for name, setting in pinned.demo.settings.items()
        if name in pinned.changed.keys() | now.picture.changed.keys()
        and pinned.values[name] != now.values[name]
        and setting.about.in_address
        and not isinstance(setting, Subset)
    ]
    return "; ".join(dict.fromkeys(differences)) or "this picture; now change something"


def _in_words(state: State, name: str) -> str:
    setting, value = state.demo.settings[name], state.values[name]
    if text := setting.spoken(value):
        return f"{state.demo.called(name)}{' =' if isinstance(setting, Scalar) else ':'} {text}"
    return f"{'no' if value in (None, '') else 'earlier'} {setting.about.label}"
