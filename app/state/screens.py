"""What a state puts on the screen. Steps and classes build on this by subclassing `Screens`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from app.errors import InputError, quoted
from app.kit.scene.scene import Scene
from app.state import scenes
from app.state.page import PAGE
from app.state.scenes import Draw
from app.state.state import State


@dataclass(frozen=True, kw_only=True)
class Screen:
    """A scene, and how the page around it is set up."""

    state: State
    scene: Scene
    shows_numbers: bool
    hidden: frozenset[str] = frozenset()
    """The controls to leave out, and `text` or `play` for the preset's text or its Play button."""
    main_plot: str = ""
    """The plot that a phone turns to, if not the first."""
    modes: tuple[str, ...] = ()
    """Further CSS classes for the page's root."""
    parts: Mapping[str, str] = field(default_factory=dict)
    """Further pieces of the frame."""


@dataclass(frozen=True)
class Screens:
    """Turns states into screens, and carries out the commands of the page's buttons."""

    draw: Draw = scenes.draw

    def screen(self, state: State) -> Screen:
        scene = scenes.scene_of(state, draw=self.draw)
        return Screen(state=state, scene=scene, shows_numbers=state.values["readouts"])

    def dragged(self, state: State, plot: str) -> Screen:
        """The screen with no more in its scene than must keep up with a drag on `plot`."""
        if state.values["pin"]:
            return self.screen(state)
        scene = state.demo.view.scene(state.params, dragged=plot)
        return Screen(state=state, scene=scene, shows_numbers=state.values["readouts"])

    def command(self, name: str, state: State) -> State:
        """The state after the command `name`. Raises InputError if it is refused."""
        match name:
            case "reset":
                passing = [name for name, setting in PAGE.items() if not setting.about.carried]
                return state.restarted({name: state.demo.defaults[name] for name in passing})
            case "numbers":
                return state.updated({"readouts": not state.values["readouts"]})
            case "pin":
                return state.updated({"pin": state.picture.query})
            case "unpin":
                return state.updated({"pin": ""})
        raise InputError(f"there is no command {quoted(name)}")
