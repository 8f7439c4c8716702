"""A class's answers, drawn together."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

import core
from app.kit.scene.axes import Axis
from app.kit.scene.marks import Boxes, Label, Line, Mark, Points, horizontal, vertical
from app.kit.scene.scene import Plot, Scene
from app.questions.guesses import adding, on_plot
from app.questions.question import Question

type Pool = tuple[tuple[str, ...], ...]
"""The answers of each round so far."""
PLOT = "answers"
_FEW = 20


def pooled(scene: Scene, question: Question, pool: Pool) -> Scene:
    """Nothing marks the right answer until it is revealed, as that would sway a second round."""
    rounds = [[text for text in answers if question.accepts(text)] for answers in pool]
    asking = question.asking
    if asking.kind == "choice":
        return _beside(scene, question, _bars(question, rounds))
    if asking.kind == "number" and not asking.marker:
        return _beside(scene, question, _number_line(question, rounds))
    if asking.kind == "number":
        return on_plot(scene, question.drawn_on, lambda p: adding(p, _strip(question, rounds, p)))
    for style, name, answers in _styled(rounds):
        if curves := [question.own_curve(text) for text in answers]:
            x, y = np.array([c.x for c in curves]), np.array([c.y for c in curves])
            lines = Line(x, y, style=style, name=name, in_frame=curves[0].mark.in_frame)
            scene = on_plot(scene, curves[0].plot.name, partial(adding, marks=[lines]))
    return scene


def alone(scene: Scene, name: str) -> Scene:
    """One plot, with the whole projector to itself."""
    (plot,) = (plot for plot in scene.large_plots if plot.name == name)
    return replace(scene, rows=[[plot]], thumbnails=())


def _styled(rounds: Sequence[Sequence[str]]) -> list[tuple[str, str, Sequence[str]]]:
    style = "pooled" if max(map(len, rounds)) > _FEW else "few"
    if len(rounds) == 1:
        return [(style, f"your answers ({len(rounds[0])})", rounds[0])]
    first, second = rounds
    return [
        (f"{style}_before", f"first round ({len(first)})", first),
        (style, f"second round ({len(second)})", second),
    ]


def _beside(scene: Scene, question: Question, answers: Plot) -> Scene:
    """The answers over the one plot that the step is about."""
    kept = question.plots_in(scene)[0]
    return replace(scene, rows=[[answers], [replace(kept, size=1)]], thumbnails=())


def _bars(question: Question, rounds: Sequence[Sequence[str]]) -> Plot:
    choices, revealed = question.asking.choices, question.state.values["answer"]
    rows, height = np.arange(len(choices)), 0.5 / len(rounds)
    marks: list[Mark] = []
    for i, (style, name, answers) in enumerate(_styled(rounds)):
        counts = np.bincount([question.choice(text) - 1 for text in answers], minlength=len(rows))
        shares, top = counts / max(len(answers), 1), rows - 0.08 + i * height
        bar = "bar_before" if style.endswith("_before") else "third_bar"
        marks.append(
            Boxes(left=0, right=shares, bottom=top + height, top=top, style=bar, name=name)
        )
        for share, y, count in zip(shares, top + height / 2, counts, strict=True):
            marks.append(Label(share, y, str(count), style="ink", side="right"))
    for row, choice in enumerate(choices):
        is_right = revealed and row + 1 == question.asking.correct
        text, style = (f"✓ {choice}", "fourth") if is_right else (choice, "ink")
        marks.append(Label(0, row - 0.28, text, style=style, side="right"))
    return Plot(
        PLOT,
        tab="Answers",
        x=Axis("share of the answers", 0, 1.12, marked=(0, 0.5, 1), percent=True),
        y=Axis("", len(choices) - 0.5, -0.55, marked=()),
        marks=marks,
        size=1.1,
    )


def _scatter(count: int, *, lane: int, lanes: int) -> core.Array:
    """Places from 0 to 1 across a strip, with a lane for each round."""
    return (lane + 0.1 + 0.8 * core.uniforms(count, seed=6)) / lanes


def _strip(question: Question, rounds: Sequence[Sequence[str]], plot: Plot) -> list[Mark]:
    """Along the marker's axis. A guess beyond the axis is drawn at its end."""
    across, marks = question.asking.marker.endswith("x"), list[Mark]()
    axis = plot.x if across else plot.y
    for lane, (style, name, answers) in enumerate(_styled(rounds)):
        values = np.clip([question.number(text) for text in answers], axis.low, axis.high)
        places = 0.55 + 0.3 * _scatter(len(values), lane=lane, lanes=len(rounds))
        if across:
            marks.append(Points(values, places, style=style, name=name, in_frame=True))
        else:
            marks.append(Points([*map(plot.x.value, places)], values, style=style, name=name))
    if question.state.values["answer"]:
        line = vertical if across else partial(horizontal, across=plot.x)
        marks.append(line(question.true_number, style="plain_result", name="the answer"))
    return marks


def _number_line(question: Question, rounds: Sequence[Sequence[str]]) -> Plot:
    """Fitted to the guesses, on a log scale if they are spread over powers of ten."""
    guesses = [np.array([question.number(text) for text in answers]) for answers in rounds]
    truth = [question.true_number] if question.state.values["answer"] else []
    everyone = np.concatenate([*guesses, [] if any(map(len, guesses)) else [0, 1]]).clip(
        -1e30, 1e30
    )
    # A few wild guesses must not squash the others.
    ends = [*np.quantile(everyone, 0.03, method="lower").flat, *truth]
    low, high = min(ends), max([*np.quantile(everyone, 0.97, method="higher").flat, *truth])
    label, margin = question.true_readout.display.label, 0.1 * (max(high - low, abs(high)) or 1)
    if low > 0 and high > 100 * low:
        axis = Axis(f"{label} (log axis)", low / 2, high * 2, log=True)
    else:
        axis = Axis(label, low - margin, high + margin, percent=question.is_percentage)
    marks: list[Mark] = [vertical(truth, style="plain_result", name="the answer")]
    for lane, ((style, name, _), values) in enumerate(zip(_styled(rounds), guesses, strict=True)):
        places = 1 - _scatter(len(values), lane=lane, lanes=len(rounds))
        marks.append(Points(values.clip(axis.low, axis.high), places, style=style, name=name))
    return Plot(PLOT, tab="Answers", x=axis, y=Axis("", 0, 1, marked=()), marks=marks, size=0.7)
