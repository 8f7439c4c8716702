"""The controls, made from the parameters' declarations."""

from functools import lru_cache
from typing import Any

from app.params.kinds import Setting
from app.render.markup import macro
from app.scene.scene import Scene
from app.state.catalogue import Demo
from app.state.state import State


def parts(state: State, scene: Scene) -> dict[str, str]:
    """The column's layout, and each control as a part of its own."""
    demo, unused = state.demo, state.params.unused()
    buttons = tuple((button.group, button.label) for button in scene.buttons)
    found = {"controls": _layout(demo, unused, bool(state.own), buttons)}
    for name in _shown(demo, unused):
        found[f"control:{name}"] = _control(demo.settings[name], name, state.values[name], unused)
    if "upload" in demo.settings:
        sheet = state.uploads.get(state.values["upload"])
        found["own"] = str(macro("controls", "own")(state.own, sheet, state.own is demo.own))
    return found


@lru_cache(maxsize=128)
def _shown(demo: Demo, unused: frozenset[str]) -> list[str]:
    names = dict.fromkeys([*demo.view.main, *demo.settings])
    return [name for name in names if demo.settings[name].about.group and name not in unused]


@lru_cache(maxsize=128)
def _layout(
    demo: Demo, unused: frozenset[str], own: bool, buttons: tuple[tuple[str, str], ...]
) -> str:
    main: dict[str, list[str]] = {}
    more: dict[str, list[str]] = {}
    for name in _shown(demo, unused):
        group = demo.settings[name].about.group
        # The preview of a person's own data takes the room that Show had.
        first_screen = name in demo.view.main and not (own and group == "Show")
        (main if first_screen else more).setdefault(group, []).append(name)
    if own:
        first, *rest = main.items()
        main = dict([first, ("Data", []), *rest])
    return str(macro("controls", "layout")(main, more, buttons, "upload" in demo.settings))


@lru_cache(maxsize=2048)
def _control(setting: Setting[Any], name: str, value: Any, unused: frozenset[str]) -> str:
    return str(macro("controls", setting.control)(setting, name, value, unused))
