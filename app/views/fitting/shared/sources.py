"""Provide the training points, from a seed, the book, a person's edits, or their own file.

Whatever differs between these sources is here, so that a view treats them all alike.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

import core
from app import kit
from app.views.fitting.shared.editing import MAX_POINTS, Editor, Span

_MARGIN = 0.03
_T_AXIS = kit.Axis("target t", -1.75, 1.75, marked=(-1, 0, 1))
_HELD_OUT_SEEDS = {"test": core.TEST_SEED, "validation": core.VALIDATION_SEED}
_SIZES = [*range(2, 13), 15, 18, 22, 25, 30, 40, 50, 60, 80, 100]
_SIZES += [120, 150, 200, 250, 350, 500, 700, 1000]


@lru_cache(maxsize=1024)
def seeded(n: int, seed: int, noise: float) -> core.Dataset:
    """Return `core.sine_data`, cached because each data set holds on to the work of fitting it."""
    return core.sine_data(n=n, seed=seed, noise=noise)


class Source(ABC):
    """A source of training points, with the held-out sets, axes and controls that go with them."""

    train: core.Dataset
    span: Span = (0, 1)
    test: core.Dataset | None = None
    validation: core.Dataset | None = None
    drawn: NDArray[np.intp] | None = None
    """The indices of the points that a picture shows, if it cannot show them all."""
    held_out_name: ClassVar[str]
    held_out_caption: ClassVar[str]
    growing_remarks: ClassVar[Sequence[str]] = ()
    """What a plot of the `growing` samples must say about where they come from."""
    unused: ClassVar[frozenset[str]] = frozenset()
    """The names of the controls that have no effect on this source."""

    @abstractmethod
    def axes(self, span: Span) -> tuple[kit.Axis, kit.Axis]:
        """Return the axes for x and t, of which the first covers at least `span`."""

    @abstractmethod
    def error_axis(self, usual: kit.Axis, *errors: ArrayLike) -> kit.Axis:
        """Return an axis for the `errors`, grown from the `usual` one if that suits the data."""

    @abstractmethod
    def growing(self) -> list[core.Dataset]:
        """Return samples of growing size, for a plot of the error against N."""

    @abstractmethod
    def editor(self) -> Editor:
        """Return the editor of the points, or raise an InputError that says why there is none."""

    @abstractmethod
    def as_python(self, name: str) -> str:
        """Return Python source that rebuilds the data set `train`, `test` or `validation`."""

    def truth(self, x: core.Array) -> list[kit.Mark]:
        """Return marks for the function behind the data, if it is known."""
        return []

    def noise_floor(self, across: kit.Axis) -> list[kit.Mark]:
        """Return marks for the level of the noise on a plot of errors, if it is known."""
        return []

    def others(self) -> list[core.Dataset]:
        """Return other samples that might have been drawn in place of this one."""
        return []

    def shown(self) -> Mapping[str, kit.Shown]:
        return {}

    def buttons(self) -> list[kit.Button]:
        return []

    def remarks(self) -> list[str]:
        return []

    def input_remarks(self, x0: float) -> list[str]:
        """Return a remark on what `x0`, a share of the range of x, is in the data's own units."""
        return []


class SineSource(Source):
    """Seeded points about sin 2πx, which can be edited and tested against fresh ones."""

    held_out_name = held_out_caption = "test"

    def __init__(
        self, train: core.Dataset, *, seed: int, noise: float, deleted: tuple[float, ...] = ()
    ) -> None:
        self.train, self.seed, self.noise, self._deleted = train, seed, noise, deleted
        self.test, self.validation = (seeded(100, s, noise) for s in _HELD_OUT_SEEDS.values())
        self.span = float(train.x.min(initial=0)), float(train.x.max(initial=1))

    def axes(self, span: Span) -> tuple[kit.Axis, kit.Axis]:
        x = kit.Axis(
            "input x", span[0] - _MARGIN, span[1] + _MARGIN, marked=(0, 0.25, 0.5, 0.75, 1)
        )
        return x.including(self.span), _T_AXIS

    def error_axis(self, usual: kit.Axis, *errors: ArrayLike) -> kit.Axis:
        return usual.including(*errors)

    def growing(self) -> list[core.Dataset]:
        return [seeded(n, self.seed, self.noise) for n in _SIZES]

    def editor(self) -> Editor:
        if len(self.train) > MAX_POINTS:
            raise kit.InputError(f"points can be edited up to N = {MAX_POINTS}; lower N first")
        gone = set(self._deleted)
        numbers = islice((n for n in count(1) if n not in gone), len(self.train))
        return Editor(self.train, numbers=list(numbers), deleted=self._deleted)

    def as_python(self, name: str) -> str:
        if name in _HELD_OUT_SEEDS:
            return f"core.sine_data(n=100, seed={_HELD_OUT_SEEDS[name]}, noise={self.noise})"
        return self._train_as_python()

    def _train_as_python(self) -> str:
        return f"core.sine_data(n={len(self.train)}, seed={self.seed}, noise={self.noise})"

    def truth(self, x: core.Array) -> list[kit.Mark]:
        return [kit.Line(x, core.sine(x), style="truth", name="sin 2πx")]

    def noise_floor(self, across: kit.Axis) -> list[kit.Mark]:
        return [
            kit.horizontal(self.noise, across=across, style="guide"),
            kit.Label(across.low, self.noise, "noise σ", style="guide", side="below"),
        ]

    def others(self) -> list[core.Dataset]:
        n = max(len(self.train), 2)
        return [seeded(n, core.next_seed(self.seed, k), self.noise) for k in range(1, 21)]

    def buttons(self) -> list[kit.Button]:
        add = kit.Button(
            id="add",
            label="Add a point",
            group="More",
            press=lambda: self.editor().fill(),
            repeats=True,
        )
        return [kit.new_sample(self.seed, group="Data"), add]


class _FixedSource(SineSource):
    """Points about sin 2πx that do not come from the seed, though their test set does."""

    growing_remarks = ("The errors against N are for seeded samples, not for these points.",)

    def shown(self) -> Mapping[str, kit.Shown]:
        return {
            "N": kit.Shown(value=len(self.train)),
            "noise": kit.Shown(value=self.noise, label="test set’s noise"),
            "seed": kit.Shown(value=self.seed, text=kit.UNDEFINED),
        }


class BookSource(_FixedSource):
    """The ten points of the book's own figures."""

    def _train_as_python(self) -> str:
        return "core.bishop_data()"


class EditedSource(_FixedSource):
    """Points that a person has moved, added or deleted."""

    def shown(self) -> Mapping[str, kit.Shown]:
        return {**super().shown(), "data": kit.Shown(value=None, text="Edited")}

    def _train_as_python(self) -> str:
        return _listed(self.train)


class OwnSource(Source):
    """A person's own data, for which cross-validation stands in for a test set."""

    held_out_name, held_out_caption = "cross-validation", "CV"
    growing_remarks = ("The errors against N are for random subsets of your data.",)
    unused = frozenset(
        ["N", "noise", "seed", "data", "points", "show.truth", "show.test", "show.others"]
    )

    def __init__(self, own: kit.OwnData) -> None:
        self._own, self.train, self.drawn = own, own.data, own.drawn

    def axes(self, span: Span) -> tuple[kit.Axis, kit.Axis]:
        return self._own.x_axis(span[0] - _MARGIN, span[1] + _MARGIN), self._own.t_axis

    def error_axis(self, usual: kit.Axis, *errors: ArrayLike) -> kit.Axis:
        return self._own.error_axis

    def growing(self) -> list[core.Dataset]:
        return self._own.subsets

    def editor(self) -> Editor:
        raise kit.InputError(
            "your own data cannot be edited here; change the file and load it again"
        )

    def as_python(self, name: str) -> str:
        return f"{_listed(self.train)}.standardised()" if name == "train" else "None"

    def remarks(self) -> list[str]:
        units = [f"{axis} in {clock.unit}" for axis, clock in self._own.clocks.items()]
        remarks = [f"The weights w are for {' and '.join(units)}."] if units else []
        return [*remarks, "λ, α and β act on x scaled to [0, 1] and t standardised."]

    def input_remarks(self, x0: float) -> list[str]:
        x = self.train.x_scale.origin + x0 * self.train.x_scale.unit
        if clock := self._own.clocks.get("x"):
            return [f"x₀ = {kit.plain(x0)} is {clock.text(x)}{clock.zone}."]
        return [f"x₀ = {kit.plain(x0)} is {self._own.x_name} = {kit.plain(x)}."]


def _listed(data: core.Dataset) -> str:
    return f"core.Dataset(x={data.x.tolist()}, t={data.t.tolist()})"
