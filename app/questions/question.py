"""A step that takes an answer: its truth, and what the text of an answer means.

An answer is text, so that it can stand in a link: a choice's number, a number, a sketch's heights
at its knots, or the query of the parameters that make a case a student's own.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import parse_qsl, quote, urlencode

import numpy as np

from app.errors import InputError, quoted
from app.kit.params.numerals import as_typed, read_number
from app.kit.scene.formatting import percent
from app.kit.scene.marks import Area, Boxes, Line, Shape
from app.kit.scene.scene import Plot, Readout, Scene
from app.questions import steps
from app.state.scenes import Draw
from app.state.state import State
from core import Array
from presets import Asking, Step

_KNOTS, _MOST_KNOTS = 13, 16
_POOLED_POINTS = 65
_WANTED = {
    "choice": "choose an answer first",
    "number": "give your number first",
    "sketch": "draw your curve first",
    "case": "make the picture your own first",
}


@dataclass(frozen=True)
class Curve:
    """A mark as one line: an area by its upper edge, and bars by their tops."""

    plot: Plot
    mark: Shape
    x: Array
    y: Array


@dataclass(frozen=True, eq=False)
class Question:
    state: State
    asking: Asking
    draw: Draw

    @classmethod
    def of(cls, state: State, draw: Draw) -> Question | None:
        asking = steps.way_of_asking(state)
        return cls(state, asking, draw) if asking else None

    @property
    def id(self) -> str:
        return f"{self.state.demo.app}/{self.state.demo.key}/{self.state.values['step']}"

    @property
    def step(self) -> Step:
        return self.state.demo.steps[int(self.state.values["step"]) - 1].words

    @cached_property
    def start(self) -> State:
        return steps.asked(self.state, self.state.values["step"]).picture

    @cached_property
    def _answered(self) -> Scene:
        return self.draw(steps.answered(self.state, self.state.values["step"]).picture)

    @cached_property
    def true_readout(self) -> Readout:
        readouts = {readout.name: readout for readout in self._answered.readouts}
        if self.asking.target not in readouts:
            raise InputError(f"at its values the readouts are {', '.join(readouts)}")
        return readouts[self.asking.target]

    @property
    def true_number(self) -> float:
        return float(np.ravel(np.array(self.true_readout.value, float))[0])

    @property
    def is_percentage(self) -> bool:
        return self.true_readout.display.text is percent

    @cached_property
    def true_curve(self) -> Curve:
        return self.curve_in(self._answered)

    @cached_property
    def knots(self) -> Array:
        """Where a sketch has its heights: at the curve's own points, if those are few."""
        x = self.true_curve.x
        low, high = self.asking.between or (x.min(), x.max())
        inside, axis = x[(x >= low) & (x <= high)], self.true_curve.plot.x
        if 2 < len(inside) <= _MOST_KNOTS:
            return inside
        places = np.linspace(axis.place(low), axis.place(high), _KNOTS)
        return np.array([axis.value(place) for place in places])

    @property
    def round(self) -> str:
        """Its name in a class that has been asked it."""
        return f"{self.id}:{steps.ROUNDS[self.state.values['poll']]}"

    @property
    def drawn_on(self) -> str:
        """The plot that a sketch or a marker is made on."""
        return (
            self.true_curve.plot.name if self.asking.kind == "sketch" else self.asking.marker[:-2]
        )

    def plots_in(self, scene: Scene) -> list[Plot]:
        """The large ones, with the one that the step is about first."""
        return sorted(scene.large_plots, key=lambda plot: plot.name != self.step.plot)

    def curve_in(self, scene: Scene) -> Curve:
        """The mark with the step's name, or else the first whose name begins with it."""
        plots, target = self.plots_in(scene), self.asking.target
        found = [(p, m) for p in plots for m in p.marks if isinstance(m, Line | Area | Boxes)]
        names = "; ".join(dict.fromkeys(mark.name for _, mark in found if mark.name))
        found = [(plot, mark) for plot, mark in found if mark.name.startswith(target)]
        if not found:
            raise InputError(f"no curve is named {quoted(target)}; its curves are: {names}")
        plot, mark = min(found, key=lambda each: each[1].name != target)
        x, y = mark.vertices()
        if isinstance(mark, Area):
            return Curve(plot, mark, mark.x, y[0, len(mark.x) :][::-1])
        if isinstance(mark, Boxes):
            return Curve(plot, mark, x.mean(axis=1), y[:, 2])
        return Curve(plot, mark, x[0], y[0])

    def check_target(self) -> None:
        """Raises InputError unless the step's scenes have what it asks for."""
        kind, plot = self.asking.kind, self.asking.marker[:-2]
        plots = [each.name for each in self.draw(self.start).large_plots]
        if plot and plot not in plots:
            raise InputError(f"its marker needs one of the plots {', '.join(plots)}")
        if kind == "number" and not np.isfinite(self.true_number):
            raise InputError(f"at its values {self.asking.target} is not a number")
        if kind == "sketch":
            self.curve_in(self._answered)
        if kind == "case" and all(self.start.values[name] is not None for name in self.asking.vary):
            self.curve_in(self.draw(self.start))

    def choice(self, text: str) -> int:
        return [str(n) for n in range(1, len(self.asking.choices) + 1)].index(text) + 1

    def number(self, text: str) -> float:
        """As it was typed: 1,233,063 with its commas, and a percentage as a percentage."""
        bare = text.strip().removesuffix("%").replace(" ", "")
        in_thousands = bare.count(",") > 1 or re.search(r"\d,\d", self.true_readout.text)
        value = read_number(bare.replace(",", "") if in_thousands else as_typed(bare))
        return value / 100 if self.is_percentage or "%" in text else value

    def heights(self, text: str) -> Array:
        heights = np.array([read_number(item) for item in text.split(",")]).clip(-1e100, 1e100)
        if len(heights) != len(self.knots):
            raise ValueError("a sketch has a height for each knot")
        return np.asarray(heights)

    def case(self, text: str) -> State:
        texts = dict(parse_qsl(text))
        if not texts or not texts.keys() <= {*self.asking.vary}:
            raise ValueError("a case sets the parameters that may vary")
        return self.start.updated({n: self.state.demo.read(n, v) for n, v in texts.items()})

    def own_curve(self, text: str) -> Curve:
        """A sketch, or the pooled curve of a student's case, on so many points as any other's."""
        if self.asking.kind == "sketch":
            return Curve(self.true_curve.plot, self.true_curve.mark, self.knots, self.heights(text))
        curve = self.curve_in(self.draw(self.case(text)))
        at, known = np.linspace(0, len(curve.x) - 1, _POOLED_POINTS), np.arange(len(curve.x))
        return Curve(curve.plot, curve.mark, *(np.interp(at, known, v) for v in (curve.x, curve.y)))

    def check(self, text: str) -> None:
        """Raises InputError, with what to do, unless `text` is an answer to this question."""
        kind = self.asking.kind
        readers = {"choice": self.choice, "number": self.number}
        try:
            readers.get(kind, self.own_curve)(text)
        except ValueError as error:
            says_why = kind == "number" and text.strip()
            raise InputError(str(error) if says_why else _WANTED[kind]) from None

    def accepts(self, text: str) -> bool:
        with suppress(InputError):
            self.check(text)
            return True
        return False

    @property
    def draft(self) -> str:
        """The answer that the page would send as it stands."""
        if self.asking.kind != "case":
            return str(self.state.values["guess"])
        values, settings = self.state.values, self.state.demo.settings
        moved = [name for name in self.asking.vary if values[name] != self.start.values[name]]
        texts = {name: settings[name].write(values[name]) for name in moved}
        return urlencode(texts, safe=",", quote_via=quote)

    @property
    def draft_query(self) -> str:
        """What to add to the question's link, to have the draft back."""
        return self.draft if self.asking.kind == "case" else urlencode({"guess": self.draft})


def send(state: State, draw: Draw) -> State:
    """Reveal the answer, with the person's own beside it."""
    if not (question := Question.of(state, draw)):
        return state
    question.check(question.draft)
    return steps.answered(state.updated({"guess": question.draft}), state.values["step"])
