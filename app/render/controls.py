"""The controls, made from the parameters' declarations."""

from functools import lru_cache
from typing import Any

from app.kit.params.base import Setting
from app.kit.params.settings import Shown
from app.kit.scene.scene import Scene
from app.render.markup import macro
from app.state.demo import LoadedDemo
from app.state.state import State


def parts(state: State, scene: Scene, *, hidden: frozenset[str]) -> dict[str, str]:
    """The column's layout, and each control as a part of its own."""
    demo, unused, shown = state.demo, state.params.unused() | hidden, state.params.shown()
    buttons = tuple(
        (button.group, button.id, button.label, button.repeats) for button in scene.buttons
    )
    found = {"controls": _layout(demo, unused, buttons, own=bool(state.own))}
    for name in _in_use(demo, unused):
        value = state.values[name]
        face = shown.get(name) or Shown(value=tuple(value) if isinstance(value, list) else value)
        found[f"control:{name}"] = _control(demo.settings[name], name, face, unused)
    if "upload" in demo.settings:
        sheet = state.uploads.get(tag := state.values["upload"])
        found["own"] = str(macro("data", "own")(state.own, sheet, tag, state.own is demo.own))
    return found


@lru_cache(maxsize=128)
def _in_use(demo: LoadedDemo, unused: frozenset[str]) -> list[str]:
    names = dict.fromkeys([*demo.view.main, *demo.settings])
    return [
        name
        for name in names
        if (name in demo.view.main or demo.settings[name].about.group) and name not in unused
    ]


@lru_cache(maxsize=128)
def _layout(
    demo: LoadedDemo,
    unused: frozenset[str],
    buttons: tuple[tuple[str, str, str, bool], ...],
    *,
    own: bool,
) -> str:
    main: dict[str, list[str]] = {}
    more: dict[str, list[str]] = {}
    for name in _in_use(demo, unused):
        group = demo.settings[name].about.group or "Controls"
        # The preview of a person's own data takes the room that Show had.
        first_screen = name in demo.view.main and not (own and group == "Show")
        (main if first_screen else more).setdefault(group, []).append(name)
    takes_data = "upload" in demo.settings
    if takes_data and "Data" not in main:
        groups = list(main.items())
        main = dict([*groups[:1], ("Data", []), *groups[1:]])
    for group, *_ in buttons:
        if group != "More":
            main.setdefault(group, [])
    return str(macro("controls", "layout")(main, more, buttons, takes_data))


@lru_cache(maxsize=2048)
def _control(setting: Setting[Any], name: str, shown: Shown, unused: frozenset[str]) -> str:
    return str(macro("controls", setting.control)(setting, name, shown, unused))
