"""A scene: the frozen description of one view at one link, which every output draws."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from app.params.kinds import Values
from app.scene.axes import Axis
from app.scene.formatting import UNDEFINED, number
from app.scene.marks import Label, Mark, Placed, Shape, place
from core.caching import cached_property

Move = Callable[[float, float], Values]
"""From a position on the plot to the parameter values that it asks for."""


@dataclass(frozen=True, eq=False)
class Handle:
    """Something to drag. An arrow key moves it by `step`; a step of 0 locks that direction."""

    label: str
    x: float
    y: float
    move: Move
    step: tuple[float, float]
    look: Literal["knob", "point", "bar"] = "knob"
    style: str = "ink"
    remove: Callable[[], Values] | None = None


@dataclass(frozen=True, eq=False)
class Plot:
    name: str
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    handles: Sequence[Handle] = ()
    title: str = ""
    drag: Move | None = None
    """What pressing and dragging anywhere on the plot does."""
    click: Move | None = None
    """What a click or tap does."""
    size: float = 1
    """Its share of a row's width. The first plot's size is also the row's share of the height."""

    @cached_property
    def placed(self) -> list[Placed]:
        shapes = (mark for mark in self.marks if not isinstance(mark, Label))
        return [placed for shape in shapes for placed in place(shape, self.x, self.y)]

    @property
    def legend(self) -> list[Shape]:
        return list({p.shape.name: p.shape for p in self.placed if p.shape.name}.values())

    @property
    def labels(self) -> list[Label]:
        return [mark for mark in self.marks if isinstance(mark, Label)]


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """A small plot that applies `values` when it is clicked."""

    plot: Plot
    values: Values
    chosen: bool
    caption: str = ""


@dataclass(frozen=True, eq=False)
class Button:
    """A button under the controls of `group`; the group "More" is out of the way."""

    label: str
    group: str
    press: Callable[[], Values]


@dataclass(frozen=True)
class Equation:
    """TeX, with the book's number in `tag`, and the same sum with the current numbers in it."""

    title: str
    tag: str
    tex: str
    numbers: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of numbers by heading. A short column leaves its last rows blank."""

    name: str
    title: str
    rows: Sequence[str]
    columns: dict[str, Sequence[float]]
    text: Callable[[float], str] = number
    corner: str = ""
    chosen: str = ""
    bars: bool = False
    """Whether each cell has a bar for its size, on a log scale."""
    on_page: bool = True
    """False for a table that only repeats a control, for the exported figures."""


@dataclass(frozen=True)
class Meter:
    """How a readout is shown: in the heading or, with `table`, as the table of that name."""

    label: str
    text: Callable[[float], str] = number
    undefined: str = "too large to represent"
    table: str = ""


@dataclass(frozen=True)
class Readout:
    name: str
    meter: Meter
    value: Any
    """Ready for JSON: a number, a list of numbers, or None where it is undefined."""
    pinned: str = ""

    @property
    def text(self) -> str:
        if self.value is None:
            return UNDEFINED
        if isinstance(self.value, list):
            return ", ".join(map(self.meter.text, self.value)) or "none"
        return self.meter.text(self.value)


@dataclass(frozen=True, eq=False)
class Scene:
    rows: Sequence[Sequence[Plot]]
    equations: Sequence[Equation]
    thumbnails: Sequence[Thumbnail] = ()
    tables: Sequence[Table] = ()
    buttons: Sequence[Button] = ()
    remarks: Sequence[str] = ()
    """What a reader must know about this picture, such as that the fit is not unique."""
    readouts: Sequence[Readout] = field(default=(), kw_only=True)

    @property
    def plots(self) -> list[Plot]:
        return [plot for row in self.rows for plot in row] + [t.plot for t in self.thumbnails]
