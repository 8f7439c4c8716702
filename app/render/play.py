"""The Play button, which runs one slider through its range."""

from functools import cache

from app.params.kinds import Scalar
from app.render.markup import macro
from app.state.entry import Entry
from app.views.view import Play


@cache
def play_button(entry: Entry) -> str:
    if entry.view.play:
        return macro("controls", "play")(entry.view.play)
    for name in entry.view.main:
        if isinstance(setting := entry.settings[name], Scalar) and setting.stops:
            return macro("controls", "play")(Play(name, label=f"Play {entry.called(name)}"))
    return ""
