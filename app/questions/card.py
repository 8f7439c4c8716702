"""What the Try this card says. A claim is shown only over its own case, with its numbers."""

import re
from dataclasses import dataclass
from typing import Any

from app.kit.params.base import Setting
from app.kit.params.kinds import Scalar
from app.questions import steps
from app.questions.question import Question
from app.state.demo import placeholders
from app.state.scenes import Draw
from app.state.state import State


@dataclass(frozen=True, kw_only=True)
class Form:
    """The part of the card that takes an answer, and then says how it compares."""

    id: str
    kind: str
    guess: str
    is_open: bool
    choices: tuple[str, ...]
    quantity: str
    """The label of a number to guess, with its unit."""
    start: tuple[str, str, str] | None
    """A parameter that must be set before a case is one's own, its label, and a first value."""
    verdict: str


@dataclass(frozen=True, kw_only=True)
class Card:
    number: int
    count: int
    question: str
    claim: str | None
    """The notice or, once `revealed`, the answer. None if the picture is of another case."""
    revealed: bool
    has_previous: bool
    onward: steps.Onward
    plot: str
    can_ask: bool
    in_class: bool
    ask: bool
    poll: str
    lead: bool
    form: Form | None


def card(state: State, *, draw: Draw) -> Card | None:
    if not (step := steps.current(state)):
        return None
    number, revealed, preset = state.values["step"], steps.is_revealed(state), state.demo.preset
    words, before, question = step.words, steps.asked(state, number), Question.of(state, draw)

    def filled(text: str, case: State) -> str:
        def value(match: re.Match[str]) -> str:
            if match["name"] is None:
                return match[0] if match.lastgroup == "tex" else match[0][0]
            source = before if match["before"] else case
            return _text_of(match["name"], source, draw=draw, shown=steps.shows_numbers(state))

        return placeholders(preset).sub(value, text) if preset.placeholders else text

    try:
        claim = filled(words.answer if revealed else words.notice, state)
    except LookupError:  # a change has taken one of its readouts away
        claim = None
    if not revealed and any(state.values[n] != before.values[n] for n in steps.invited(state)):
        claim = ""  # the notice is about the picture before the student made it their own
    return Card(
        number=number,
        count=len(state.demo.steps),
        question=filled((question and question.asking.ask) or words.question, before),
        claim=claim if steps.is_on_its_case(state) else None,
        revealed=revealed,
        has_previous=steps.has_previous(state),
        onward=steps.onward(state),
        plot=(question and question.drawn_on) or words.plot,
        can_ask=any(each.words.asking for each in state.demo.steps),
        in_class=bool(state.values["class"]) or steps.is_polling(state),
        ask=state.values["ask"],
        poll=state.values["poll"],
        lead=state.values["lead"],
        form=_form(question) if question else None,
    )


def _form(question: Question) -> Form:
    state, asking, quantity = question.state, question.asking, ""
    if asking.kind == "number":
        quantity = question.true_readout.display.label + (
            ", in %" if question.is_percentage else ""
        )
    unset = [name for name in asking.vary if name == "seed" or state.values[name] is None]
    return Form(
        id=question.id,
        kind=asking.kind,
        guess=state.values["guess"],
        is_open=steps.takes_answers(state),
        choices=asking.choices,
        quantity=quantity,
        start=_start(unset[0], state.demo.settings[unset[0]]) if unset else None,
        verdict=_verdict(question) if state.values["answer"] else "",
    )


def _start(name: str, setting: Setting[Any]) -> tuple[str, str, str]:
    """Off the middle of its range, where the answer often is."""
    low, high = setting.bounds if isinstance(setting, Scalar) else (0, 0)
    return name, setting.about.label, str(low + 0.4 * (high - low))


def _verdict(question: Question) -> str:
    guess, asking = question.state.values["guess"], question.asking
    if not question.accepts(guess):
        return ""
    if asking.kind == "choice":
        chosen, right = (asking.choices[n - 1] for n in (question.choice(guess), asking.correct))
        return (
            f"Right: “{right}”." if chosen == right else f"You chose “{chosen}”. It is “{right}”."
        )
    if asking.kind == "number":
        truth = question.true_readout
        return f"You guessed {truth.display.text(question.number(guess))}. It is {truth.text}."
    return "Yours is drawn in purple."


def _text_of(name: str, state: State, *, draw: Draw, shown: bool) -> str:
    """A readout or a parameter as the page writes it. Raises LookupError if there is none."""
    if name not in state.demo.view.displays:
        return state.demo.settings[name].spoken(state.values[name])
    text = {readout.name: readout.text for readout in draw(state.picture).readouts}[name]
    return text if shown else "?"
