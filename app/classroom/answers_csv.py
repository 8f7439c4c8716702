"""A class's answers as CSV. Nothing says who gave which, or that two came from one person."""

from collections.abc import Iterable, Sequence

import numpy as np

from app.export.spreadsheet import as_csv, as_text
from app.questions.question import Question
from app.state import links, scenes

_HEADINGS = ("app", "preset", "step", "question", "kind", "round", "answer", "truth", "at_x")


def write(rounds: Iterable[tuple[str, str, Sequence[str]]]) -> bytes:
    """From each round's question id, its number and its answers."""
    rows: list[Sequence[object]] = [_HEADINGS]
    for name, number, answers in rounds:
        app, preset, step = name.split("/")
        state = links.read_query(app, f"preset={preset}&step={step}&ask=on", {}).state
        if not (question := Question.of(state, scenes.draw)) or question.id != name:
            continue  # the server has since been started with other presets
        words = question.asking.ask or question.step.question
        asked = app, preset, step, as_text(words), question.asking.kind, number
        rows += [(*asked, *_cells(question, text)) for text in answers if question.accepts(text)]
    return as_csv(rows)


def _cells(question: Question, text: str) -> tuple[object, object, str]:
    asking = question.asking
    if asking.kind == "choice":
        chosen, right = (asking.choices[n - 1] for n in (question.choice(text), asking.correct))
        return as_text(chosen), as_text(right), ""
    if asking.kind == "number":
        return question.number(text), question.true_number, ""
    if asking.kind == "case":
        return as_text(text), "", ""
    curve = question.true_curve
    lists = question.heights(text), np.interp(question.knots, curve.x, curve.y), question.knots
    heights, truth, knots = (f"[{' '.join(f'{v:.6g}' for v in values)}]" for values in lists)
    return heights, truth, knots
