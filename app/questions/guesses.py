"""A person's own answer, laid over a scene: to make on the plot, and then beside the truth."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from app.kit.params.numerals import write_number
from app.kit.params.settings import Values
from app.kit.scene.marks import Label, Line, Mark, horizontal, strip, vertical
from app.kit.scene.scene import Handle, Plot, Scene
from app.questions.question import Question
from core import Array


def taking(scene: Scene, question: Question) -> Scene:
    """With the plot's own gestures replaced by those that make the answer."""
    if question.state.values["class"] and question.asking.kind != "case":
        # A stray tap would change the picture, and so take the student out of the class.
        scene = scene.with_plots(lambda p: replace(p, handles=(), drag=None, click=None, hint=""))
    gestures = _sketching if question.asking.kind == "sketch" else _marking
    return on_plot(scene, question.drawn_on, partial(gestures, question))


def showing(scene: Scene, question: Question) -> Scene:
    """With the answer that the link holds, if it is one that can be drawn."""
    guess, asking = question.state.values["guess"], question.asking
    if asking.kind == "choice" or not question.accepts(guess):
        return scene
    if asking.kind == "number":
        return on_plot(scene, question.drawn_on, lambda p: adding(p, [_marker(question, p)]))
    curve = question.own_curve(guess)
    own = Line(curve.x, curve.y, style="guess", name="yours", in_frame=curve.mark.in_frame)
    return on_plot(scene, curve.plot.name, lambda plot: adding(plot, [own]))


def on_plot(scene: Scene, name: str, change: Callable[[Plot], Plot]) -> Scene:
    return scene.with_plots(lambda plot: change(plot) if plot.name == name else plot)


def adding(plot: Plot, marks: Sequence[Mark]) -> Plot:
    return replace(plot, marks=[*plot.marks, *marks])


def _rounded(value: float) -> str:
    return write_number(float(f"{value:.3g}"))


def _marker(question: Question, plot: Plot) -> Line:
    guess = question.number(question.state.values["guess"])
    if question.asking.marker.endswith("x"):
        return vertical(guess, style="guess", name="your guess")
    return horizontal(guess, across=plot.x, style="guess", name="your guess")


def _marking(question: Question, plot: Plot) -> Plot:
    across, text = question.asking.marker.endswith("x"), question.state.values["guess"]
    axis, is_given = plot.x if across else plot.y, question.accepts(text)
    at = question.number(text) if is_given else axis.value(0.5)
    step = (axis.high - axis.low) / 50

    def move(x: float, y: float) -> Values:
        value = min(max(x if across else y, axis.low), axis.high)
        return {"guess": _rounded(100 * value if question.is_percentage else value)}

    x, y = (at, plot.y.value(0.6)) if across else (plot.x.value(0.7), at)
    knob = Handle(
        id="guess",
        label="Your guess",
        x=x,
        y=y,
        move=move,
        step=(step, 0) if across else (0, step),
        style="guess",
    )
    prompt = Label(x, y, "drag your guess", style="guess", side="above")
    marks = [*plot.marks, _marker(question, plot) if is_given else prompt]
    return replace(
        plot, marks=marks, handles=[knob], drag=move, click=None, hint="Drag your guess."
    )


def _sketching(question: Question, plot: Plot) -> Plot:
    knots, text, axis = question.knots, question.state.values["guess"], plot.y
    is_drawn = question.accepts(text)
    heights = question.heights(text) if is_drawn else np.full(len(knots), axis.value(0.5))

    def as_values(new: Array) -> Values:
        return {"guess": ",".join(map(_rounded, new.clip(axis.low, axis.high)))}

    def stroke(x: Array, y: Array) -> Values:
        """A first stroke sets every knot, and a later one those that it passes."""
        order = np.argsort(x, kind="stable")
        places, reach = plot.x.place(knots), plot.x.place(x)
        slack = (places[1] - places[0]) / 2
        passed = (places >= reach.min() - slack) & (places <= reach.max() + slack)
        return as_values(
            np.where(passed | (not is_drawn), np.interp(knots, x[order], y[order]), heights)
        )

    def knot(i: int) -> Handle:
        return Handle(
            id=f"knot-{i}",
            label=f"Your curve, point {i + 1} of {len(knots)}",
            x=knots[i],
            y=heights[i],
            move=lambda _, y: as_values(np.where(np.arange(len(knots)) == i, y, heights)),
            step=(0, (axis.high - axis.low) / 40),
            look="point",
            style="guess",
        )

    marks: list[Mark] = [strip(knots[0], knots[-1], style="draw_here"), *plot.marks]
    if is_drawn:
        marks.append(Line(knots, heights, style="guess", name="yours"))
    else:
        middle = float(knots[len(knots) // 2])
        marks.append(Label(middle, 0.9, "draw here", style="guess", in_frame=True))
    return replace(
        plot,
        marks=marks,
        handles=[knot(i) for i in range(len(knots))],
        drag=None,
        click=None,
        sketch=stroke,
        hint="Draw on the plot.",
    )
