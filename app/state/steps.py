"""The Try this steps, and the walk through the whole chapter.

A step is about two cases: the one that its question is asked over, and the one that Show me
opens. Its words are shown only over the case that they are about, with that scene's numbers.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from app.data.choice import OWN_DATA
from app.params.kinds import Subset
from app.state import catalogue
from app.state.entry import Entry, Step, placeholders
from app.state.page import PAGE
from app.state.scenes import Draw
from app.state.state import State


@dataclass(frozen=True, kw_only=True)
class Card:
    """What Try this shows."""

    number: int
    count: int
    question: str
    claim: str | None
    """The notice or, once `revealed`, the answer. None if the picture is of another case."""
    revealed: bool
    plot: str
    has_previous: bool
    onward: str
    """What `forward` does next: "answer", "question", "demo", or nothing."""


def visible(state: State) -> Sequence[Step]:
    """None over data that a person has brought, which the steps are not about."""
    return () if any(name in OWN_DATA for name in state.changed) else state.entry.steps


def asked(state: State, number: int) -> State:
    """The question of step `number`, over its case."""
    start = state.entry.steps[number - 1].start
    return state.restarted({**start, "step": number, "answer": False})


def answered(state: State, number: int) -> State:
    values = state.entry.steps[number - 1].values
    return state.restarted({**values, "step": number, "answer": True})


def is_revealed(state: State) -> bool:
    """Whether the answer was asked for, or the person has found its case by themselves."""
    if not visible(state):
        return False
    number, free = state.values["step"], state.entry.preset.free
    if state.values["answer"]:
        return True
    if not state.entry.steps[number - 1].values:
        return False
    case = answered(state, number)
    return _is_case(state, case, free=free) and not _is_case(asked(state, number), case, free=free)


def card(state: State, *, draw: Draw) -> Card | None:
    if not (steps := visible(state)):
        return None
    number, revealed, preset = state.values["step"], is_revealed(state), state.entry.preset
    words, before = steps[number - 1].words, asked(state, number)

    def filled(text: str, case: State) -> str:
        def value(match: re.Match[str]) -> str:
            if match["name"] is None:
                return match[0] if match.lastgroup == "tex" else match[0][0]
            source = before if match["before"] else case
            return _text_of(match["name"], source, draw=draw, shown=state.shows_numbers)

        return placeholders(preset).sub(value, text) if preset.placeholders else text

    if revealed:
        text, case, free = words.answer, answered(state, number), [*preset.free, *words.free]
    else:
        text, case, free = words.notice, before, preset.free
    try:
        claim = filled(text, state) if _is_case(state, case, free=free) else None
    except LookupError:  # a free parameter has taken its readout away
        claim = None
    return Card(
        number=number,
        count=len(steps),
        question=filled(words.question, before),
        claim=claim,
        revealed=revealed,
        plot=words.plot,
        has_previous=revealed or number > 1 or _neighbour(state.entry, -1) is not None,
        onward=_onward(state),
    )


def restore(state: State) -> State:
    """The case that the card is about."""
    if not visible(state):
        return state
    return (answered if is_revealed(state) else asked)(state, state.values["step"])


def forward(state: State) -> State:
    """Reveal this step, or else ask the next question, or else open the next preset."""
    onward, number = _onward(state), state.values["step"]
    if onward == "answer":
        return answered(state, number)
    if onward == "question":
        return asked(state, number + 1)
    opened = _leave(state, +1)
    return asked(opened, 1) if opened is not state and visible(opened) else opened


def back(state: State) -> State:
    """The inverse of `forward`."""
    number = state.values["step"]
    if is_revealed(state):
        return asked(state, number)
    if number > 1 and visible(state):
        return answered(state, number - 1)
    opened = _leave(state, -1)
    count = len(visible(opened))
    return answered(opened, count) if opened is not state and count else opened


def _onward(state: State) -> str:
    count = len(visible(state))
    if count and not (is_revealed(state) and state.shows_numbers):
        return "answer"
    if state.values["step"] < count:
        return "question"
    return "demo" if _neighbour(state.entry, +1) else ""


def _neighbour(entry: Entry, way: int) -> Entry | None:
    chapter = catalogue.chapter()
    place = chapter.index(entry) + way
    return chapter[place] if 0 <= place < len(chapter) else None


def _leave(state: State, way: int) -> State:
    """The next or previous preset. A person's own data go along; a step's values do not."""
    if not (entry := _neighbour(state.entry, way)):
        return state
    return (state.restarted({}) if visible(state) else state).carried_to(entry)


def _is_case(state: State, case: State, *, free: Collection[str]) -> bool:
    """Whether `state` shows `case`, perhaps with more layers, or with `free` parameters moved."""

    def agrees(name: str) -> bool:
        setting, value, wanted = state.entry.settings[name], state.values[name], case.values[name]
        if name in PAGE or name in free or not setting.about.in_address:
            return True
        return set(value) >= set(wanted) if isinstance(setting, Subset) else bool(value == wanted)

    return all(map(agrees, state.changed.keys() | case.changed.keys()))


def _text_of(name: str, state: State, *, draw: Draw, shown: bool) -> str:
    """A readout or a parameter as the page writes it. Raises LookupError if there is none."""
    if name not in state.entry.view.displays:
        return state.entry.settings[name].spoken(state.values[name])
    texts = {readout.name: readout.text for readout in draw(state.picture).readouts}
    text = texts[name]
    return text if shown else "?"
