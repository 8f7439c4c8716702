"""A Try this step, and the way in which it takes an answer."""

from dataclasses import dataclass
from typing import Literal

from presets.toml_reader import TomlReader

type Kind = Literal["choice", "number", "sketch", "case"]
KEYS: dict[Kind, str] = {"choice": "choices", "number": "guess", "sketch": "sketch", "case": "pool"}
"""The key of a step that gives it each kind of answer."""
_MARKER = r"(.+\.[xy])?", "a plot’s name and one of its axes, such as errors.y"
_MOST_CHOICES = 8


@dataclass(frozen=True, kw_only=True)
class Asking:
    kind: Kind
    ask: str
    """The question as it is put when an answer is wanted, if that differs."""
    hide: list[str]
    """What else would give the answer away: plots, marks, readouts, buttons or controls."""
    target: str = ""
    """The readout to guess, or the curve to sketch or to pool."""
    choices: tuple[str, ...] = ()
    correct: int = 0
    marker: str = ""
    """The plot and the axis along which a guessed number can be dragged."""
    between: tuple[float, ...] = ()
    """The range of x to sketch, if not the whole curve's."""
    vary: tuple[str, ...] = ()
    """The parameters that make a student's case their own."""


@dataclass(frozen=True, kw_only=True)
class Step:
    """What to notice, a question, the values that "Show me" applies, and what they show."""

    notice: str
    question: str
    answer: str
    start: dict[str, str] | None
    """The values that the question is asked over, if not those of the step before."""
    values: dict[str, str]
    free: list[str]
    """Parameters that the answer holds for at any value."""
    plot: str
    """The plot that it is about, which a phone turns to."""
    asking: Asking | None


def read_step(table: TomlReader) -> Step:
    has_start = "start" in table.fields
    start = table.values("start")
    step = Step(
        notice=table.text("notice", ""),
        question=table.text("question"),
        answer=table.text("answer", ""),
        start=start if has_start else None,
        values=table.values(),
        free=table.names("free"),
        plot=table.text("plot", ""),
        asking=_asking(table),
    )
    table.finish()
    return step


def _asking(table: TomlReader) -> Asking | None:
    kinds = [kind for kind, key in KEYS.items() if key in table.fields]
    if not kinds:
        table.known += KEYS.values()
        return None
    kind, *others = kinds
    if others:
        raise table.error(KEYS[others[0]], f"the step already takes an answer by {KEYS[kind]}")
    ask, hide = table.text("ask", ""), table.names("hide")
    if kind == "choice":
        choices, correct = tuple(table.names("choices")), table.take("correct", int, None)
        if not 2 <= len(choices) <= _MOST_CHOICES:
            raise table.error("choices", f"expected 2 to {_MOST_CHOICES} of them")
        if not 1 <= correct <= len(choices):
            raise table.error("correct", f"expected a number from 1 to {len(choices)}")
        return Asking(kind=kind, ask=ask, hide=hide, choices=choices, correct=correct)
    target = table.text(KEYS[kind])
    if kind == "number":
        marker = table.text("marker", "", form=_MARKER)
        return Asking(kind=kind, ask=ask, hide=hide, target=target, marker=marker)
    if kind == "case":
        vary = tuple(table.names("vary")) or ("seed",)
        return Asking(kind=kind, ask=ask, hide=hide, target=target, vary=vary)
    ends = tuple(table.take("between", list, []))
    if ends and not (len(ends) == 2 and {*map(type, ends)} <= {int, float} and ends[0] < ends[1]):
        raise table.error("between", "expected two numbers, the smaller first")
    return Asking(kind=kind, ask=ask, hide=hide, target=target, between=ends)
