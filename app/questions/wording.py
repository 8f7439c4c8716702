"""Fill a step's placeholders, such as `{test_rms}`, with the numbers of a picture."""

import re

from app.state.demo import placeholders
from app.state.scenes import Draw
from app.state.state import State


def filled(text: str, *, now: State, before: State, draw: Draw, shows_numbers: bool = True) -> str:
    """`text` with the numbers of `now`, and with those of `before` for `{before.NAME}`.

    Raises LookupError if it names a readout that the picture does not have.
    """
    preset = now.demo.preset

    def value(match: re.Match[str]) -> str:
        if (name := match["name"]) is None:
            return match[0] if match.lastgroup == "tex" else match[0][0]
        state = before if match["before"] else now
        if name not in state.demo.view.displays:
            return state.demo.settings[name].spoken(state.values[name])
        number = {readout.name: readout.text for readout in draw(state.picture).readouts}[name]
        return number if shows_numbers else "?"

    return placeholders(preset).sub(value, text) if preset.placeholders else text
