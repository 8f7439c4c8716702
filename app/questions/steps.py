"""The Try this steps, and the walk through the whole chapter.

A step is about two cases: the one that its question is asked over, and the one that Show me
opens. In a class, the lecturer's walk goes through a poll between the two.
"""

from collections.abc import Collection
from typing import Literal
from weakref import WeakKeyDictionary

from app.kit.params.kinds import Subset
from app.state.demo import LoadedDemo, Step
from app.state.page import PAGE
from app.state.state import State
from presets import Asking

Onward = Literal["begin", "poll", "results", "answer", "question", "demo", ""]
PERSONAL = ("present", "embed", "guess", "lead", "class", "deleted")
ROUNDS = {"open": 1, "shown": 1, "again": 2, "both": 2}
_RESULTS = {"open": "shown", "again": "both"}
_BACK = {"open": "off", "shown": "again", "again": "open", "both": "again"}
"""Back from the first round's answers asks again, so that a clicker's two buttons do it all.
Once more reopens the first round."""
_REVEALED: WeakKeyDictionary[State, bool] = WeakKeyDictionary()
"""A frame asks five times. Weak, as a state may hold a visitor's data."""


def current(state: State) -> Step | None:
    return steps[state.values["step"] - 1] if (steps := state.steps) else None


def way_of_asking(state: State) -> Asking | None:
    """How the step takes an answer, if the page is set to take one."""
    wanted = (state.values["ask"] or is_polling(state)) and not is_opening(state)
    return step.words.asking if wanted and (step := current(state)) else None


def shows_numbers(state: State) -> bool:
    """Hidden numbers appear with each answer."""
    return bool(state.values["readouts"] or state.values["answer"])


def is_polling(state: State) -> bool:
    """Whether the step has been put to a class."""
    return bool(state.values["poll"] != "off")


def is_open(state: State) -> bool:
    """Whether a class's question can be answered."""
    return state.values["poll"] in _RESULTS and not state.values["answer"]


def shows_results(state: State) -> bool:
    """Whether a class's answers are on the lecturer's screen."""
    return state.values["poll"] in _RESULTS.values()


def is_lecturing(state: State) -> bool:
    """Whether the page is in a class that has not been asked the question."""
    return bool(state.values["class"]) and not is_polling(state)


def asked(state: State, number: int) -> State:
    """The question of step `number`, over its case."""
    return state.restarted({**state.demo.steps[number - 1].start, **_at(state, number)})


def answered(state: State, number: int) -> State:
    values = state.demo.steps[number - 1].values
    return state.restarted({**values, **_at(state, number), "answer": True})


def _at(state: State, number: int) -> dict[str, object]:
    """A guess and a poll belong to their step."""
    left = {} if number == state.values["step"] else {"guess": "", "poll": "off"}
    return {"step": number, "answer": False, **left}


def is_opening(state: State) -> bool:
    """Whether it shows the preset's own case, which the first question is not about."""
    is_first = bool(state.steps) and state.values["step"] == 1 and not state.values["answer"]
    return is_first and not state.picture.changed and bool(asked(state, 1).picture.changed)


def is_revealed(state: State) -> bool:
    """Whether the answer was asked for, or the person has found its case by themselves."""
    if not (step := current(state)) or is_opening(state):
        return False
    if state.values["answer"] or way_of_asking(state) or not step.values:
        return bool(state.values["answer"])
    if (revealed := _REVEALED.get(state)) is None:
        revealed = _REVEALED[state] = _has_found_the_answer(state)
    return revealed


def _has_found_the_answer(state: State) -> bool:
    number, free = state.values["step"], state.demo.preset.free
    case = answered(state, number)
    return is_case(state, case, free=free) and not is_case(asked(state, number), case, free=free)


def is_on_its_case(state: State) -> bool:
    """Whether the picture is the one that the step's notice, or else its answer, is about."""
    step, free = current(state), state.demo.preset.free
    if step and is_revealed(state):
        return is_case(state, restore(state), free=[*free, *step.words.free])
    return is_case(state, restore(state), free=[*free, *invited(state)])


def invited(state: State) -> list[str]:
    """What the step asks the person to move. A seed is asked for only along with an answer."""
    step = current(state)
    vary = step.words.asking.vary if step and step.words.asking else ()
    return [name for name in vary if name != "seed" or way_of_asking(state)]


def restore(state: State) -> State:
    """The case that the card is about."""
    if not state.steps:
        return state
    return (answered if is_revealed(state) else asked)(state, state.values["step"])


def onward(state: State) -> Onward:
    """What `forward` does next."""
    if is_opening(state):
        return "begin"
    step, revealed = current(state), is_revealed(state)
    if step and step.words.asking and state.values["lead"] and not revealed:
        if not is_polling(state):
            return "poll"
        if is_open(state):
            return "results"
    if step and not (revealed and shows_numbers(state)):
        return "answer"
    if state.values["step"] < len(state.steps):
        return "question"
    return "demo" if _neighbour(state, +1) else ""


def forward(state: State) -> State:
    """Reveal this step, or else ask the next question, or else open the next preset."""
    number = state.values["step"]
    match onward(state):
        case "begin":
            return asked(state, 1)
        case "poll":
            return asked(state, number).updated({"poll": "open"})
        case "results":
            return asked(state, number).updated({"poll": _RESULTS[state.values["poll"]]})
        case "answer":
            return answered(state, number)
        case "question":
            following = asked(state, number + 1)
            goes_on = is_polling(state) and onward(following) == "poll"
            return forward(following) if goes_on else following
    return _leave(state, +1)


def back(state: State) -> State:
    """The inverse of `forward`, but within a poll."""
    number = state.values["step"]
    if is_revealed(state):
        return asked(state, number)
    if is_polling(state):
        return restore(state).updated({"poll": _BACK[state.values["poll"]]})
    if number > 1 and state.steps:
        return answered(state, number - 1)
    if state.steps and not is_opening(state) and is_opening(opening := state.restarted({})):
        return opening
    opened = _leave(state, -1)
    count = len(opened.steps)
    return answered(opened, count) if opened is not state and count else opened


def has_previous(state: State) -> bool:
    started = is_revealed(state) or state.values["step"] > 1 or is_polling(state)
    started = started or (not is_opening(state) and is_opening(state.restarted({})))
    return started or _neighbour(state, -1) is not None


def is_case(state: State, case: State, *, free: Collection[str]) -> bool:
    """Whether `state` shows `case`, perhaps with more layers, or with `free` parameters moved."""

    def agrees(name: str) -> bool:
        setting, value, wanted = state.demo.settings[name], state.values[name], case.values[name]
        if name in PAGE or name in free or not setting.about.in_address:
            return True
        return set(value) >= set(wanted) if isinstance(setting, Subset) else bool(value == wanted)

    return all(map(agrees, state.changed.keys() | case.changed.keys()))


def _neighbour(state: State, way: int) -> LoadedDemo | None:
    """An embedded demo stays with the text around it."""
    chapter = state.demo.catalogue.in_order
    place = chapter.index(state.demo) + way
    return chapter[place] if 0 <= place < len(chapter) and not state.values["embed"] else None


def _leave(state: State, way: int) -> State:
    """The next or previous preset. A person's own data go along; a step's values do not."""
    if not (demo := _neighbour(state, way)):
        return state
    return (state.restarted({}) if state.steps else state).carried_to(demo)


def is_holding_back(state: State) -> bool:
    """A lecturer who moves away from the question before asking it has the whole picture."""
    is_exploring = is_lecturing(state) and not is_on_its_case(state)
    return bool(way_of_asking(state)) and not (state.values["answer"] or is_exploring)


def hidden_controls(state: State) -> frozenset[str]:
    """Those whose values would give the answer away."""
    asking = way_of_asking(state)
    return frozenset(asking.hide if asking and is_holding_back(state) else ())


def takes_answers(state: State) -> bool:
    """Whether this is a student's page, and its question has yet to close."""
    in_class = state.values["class"] or is_polling(state)
    is_closed = in_class and not is_open(state)
    return not (state.values["lead"] or state.values["answer"] or is_closed)


def signature(state: State) -> str:
    """The same for all who follow one screen, whatever their own answers."""
    asking = way_of_asking(state)
    own = [*PERSONAL, *(asking.vary if asking and is_open(state) else ())]
    pairs = (pair for pair in state.query.split("&") if pair.partition("=")[0] not in own)
    return f"{state.demo.app}?{'&'.join(pairs)}"
