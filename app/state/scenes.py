"""From a state to its scene."""

from collections.abc import Callable

from app.scene.pin import with_pin
from app.scene.scene import Scene
from app.state.links import read_query
from app.state.state import State


def draw(state: State) -> Scene:
    """The view's own scene, which ignores the page's parameters."""
    return state.demo.view.scene(state.params)


def scene_of(state: State, draw: Callable[[State], Scene] = draw) -> Scene:
    """The scene with its pin. `draw` may be a cached stand-in for the function above."""
    scene = draw(state.picture)
    if pin := state.values["pin"]:
        pinned = read_query(state.demo.app, pin, state.uploads).state
        return with_pin(scene, draw(pinned), _differences(pinned, state.picture))
    return scene


def _differences(pinned: State, now: State) -> str:
    if pinned.demo is not now.demo:
        return pinned.demo.preset.title
    texts = {
        name: setting.write(pinned.values[name])
        for name, setting in now.demo.settings.items()
        if pinned.values[name] != now.values[name]
    }
    listed = (
        f"{name} = {text}" if len(text) < 16 else f"other {name}" for name, text in texts.items()
    )
    return ", ".join(listed) or "this picture; now change something"
