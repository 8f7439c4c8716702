"""The Play button, which runs one slider through its range."""

from functools import cache

from app.kit.params.kinds import Scalar
from app.kit.view import Play
from app.render.markup import macro
from app.state.demo import LoadedDemo


@cache
def play_button(demo: LoadedDemo) -> str:
    if demo.view.play:
        return macro("controls", "play")(demo.view.play)
    for name in demo.view.main:
        if isinstance(setting := demo.settings[name], Scalar) and setting.stops:
            return macro("controls", "play")(Play(name, label=f"Play {demo.called(name)}"))
    return ""
