"""A scene without whatever would give away the answer to its question."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from app.errors import InputError
from app.kit.scene.marks import Area, Label, Line, Mark, Points
from app.kit.scene.scene import Plot, Readout, Scene
from app.questions import steps
from app.questions.question import Question


def held_back(scene: Scene, question: Question) -> Scene:
    """The small plots, the tables and the equations' numbers always go, as they show other cases.
    So does the very number or curve that is asked for, and whatever else the step lists.
    """
    asking, on_its_case = question.asking, steps.is_on_its_case(question.state)
    hidden = list(asking.hide)
    if asking.kind == "sketch" and (not on_its_case or _shows_the_truth(scene, question)):
        hidden.append(question.true_curve.mark.name)

    def is_shown(readout: Readout) -> bool:
        is_answer = asking.kind == "number" and readout == question.true_readout
        return on_its_case and not is_answer and readout.name not in hidden

    equations = [] if "equations" in hidden else scene.equations
    rows = [
        [_without(p, hidden, question) for p in row if p.name not in hidden] for row in scene.rows
    ]
    return Scene(
        rows=[row for row in rows if row],
        equations=[replace(equation, numbers="") for equation in equations],
        buttons=[button for button in scene.buttons if button.id not in hidden],
        readouts=list(filter(is_shown, scene.readouts)),
    )


def _shows_the_truth(scene: Scene, question: Question) -> bool:
    with suppress(InputError):
        return np.array_equal(question.curve_in(scene).y, question.true_curve.y, equal_nan=True)
    return False


def _without(plot: Plot, hidden: list[str], question: Question) -> Plot:
    def is_listed(mark: Mark) -> bool:
        words = mark.text if isinstance(mark, Label) else mark.name
        return mark.style in hidden or words.startswith(tuple(hidden))

    # The unnamed markers and labels on a hidden curve go with it.
    styles = {mark.style for mark in plot.marks if is_listed(mark)}
    marks = []
    for mark in plot.marks:
        if not is_listed(mark) and (mark.name or mark.style not in styles):
            marks.append(mark)
        elif question.asking.between and isinstance(mark, Line | Points | Area):
            marks += _up_to(mark, question.asking.between[0])
    return replace(plot, marks=marks)


def _up_to(mark: Line | Points | Area, x: float) -> list[Mark]:
    """The part of a hidden curve that leads up to where the sketch begins."""
    if isinstance(mark, Area) or np.ndim(mark.x) != 1:
        return []
    before = np.asarray(mark.x) <= x
    return [replace(mark, x=np.asarray(mark.x)[before], y=np.asarray(mark.y)[before])]
