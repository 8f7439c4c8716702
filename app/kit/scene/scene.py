"""A scene: the frozen description of one view at one link, which every output draws."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Literal

from app.kit.params.settings import Values
from app.kit.scene.axes import Axis
from app.kit.scene.formatting import UNDEFINED, number
from app.kit.scene.marks import Label, Mark, Shape
from app.kit.scene.placing import Placed, place
from core import Array
from core.caching import cached_property

Move = Callable[[float, float], Values]
"""From a position on the plot to the values that it asks for. It may raise InputError."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Handle:
    """Something to drag. `id` names it within its plot, whatever its label or its place."""

    id: str
    label: str
    x: float
    y: float
    move: Move
    step: tuple[float, float]
    """How far an arrow key moves it each way; 0 locks that direction."""
    in_frame: bool = False
    """Whether y is a share of the plot's height."""
    look: Literal["knob", "point", "bar"] = "knob"
    width: float = 0
    """Of a bar, whose whole body drags."""
    style: str = "ink"
    remove: Callable[[], Values] | None = None


@dataclass(frozen=True, eq=False)
class Plot:
    name: str
    _: KW_ONLY
    x: Axis
    y: Axis
    marks: Sequence[Mark]
    handles: Sequence[Handle] = ()
    title: str = ""
    """Over a small plot."""
    tab: str = ""
    """On the button that shows a large plot on a phone."""
    hint: str = ""
    """What can be done on it, where its handles do not say."""
    drag: Move | None = None
    """What pressing and dragging anywhere on the plot does."""
    click: Move | None = None
    """What a click or tap does."""
    sketch: Callable[[Array, Array], Values] | None = None
    """What drawing a stroke through these x and y does."""
    size: float = 1
    """Its share of a row's width. The first plot's size is also the row's share of the height."""
    square: bool = False
    """Whether its frame is as tall as it is wide, so that squares and circles keep their shape."""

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

    def place(self, item: Label | Handle) -> tuple[float, float]:
        """Where a label or handle is in the frame; beyond 0 or 1 if it is off the plot."""
        return float(self.x.place(item.x)), item.y if item.in_frame else float(self.y.place(item.y))


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """A small plot that applies `values` when it is clicked."""

    plot: Plot
    _: KW_ONLY
    values: Values = field(default_factory=dict)
    chosen: bool = False
    caption: str = ""


@dataclass(frozen=True, eq=False, kw_only=True)
class Button:
    """A button under the controls of `group`; the group "More" is out of the way."""

    id: str
    label: str
    group: str
    press: Callable[[], Values]
    repeats: bool = False
    """Whether a double click counts as two presses, as it does for tossing a coin."""


@dataclass(frozen=True)
class Equation:
    """TeX, with the book's number in `tag`, and the same sum with the current numbers in it."""

    title: str
    _: KW_ONLY
    tag: str
    tex: str
    numbers: str = ""


@dataclass(frozen=True, eq=False)
class Table:
    """Columns of numbers by heading. A short column leaves its last rows blank."""

    name: str
    _: KW_ONLY
    title: str
    rows: Sequence[str]
    columns: Mapping[str, Sequence[float]]
    text: Callable[[float], str] = number
    tab: str = ""
    """A shorter title, for the button that shows it on a phone."""
    corner: str = ""
    chosen: str = ""
    bars: bool = False
    """Whether each cell has a bar for its size, on a log scale."""
    presented: bool = True
    """Whether Present keeps it, as part of what the view is about."""
    on_page: bool = True
    """False for a table that only repeats a control, for the exported figures."""


@dataclass(frozen=True)
class Display:
    """How a readout is shown: in the heading, aside, or as the `table` of that name."""

    label: str
    _: KW_ONLY
    doc: str = ""
    """One plain sentence that explains it."""
    text: Callable[[float], str] = number
    undefined: str = "too large to represent"
    """Why it may have no value."""
    table: str = ""
    aside: bool = False
    """Whether it is about something other than what is drawn, and so stands by the equations."""


@dataclass(frozen=True)
class Readout:
    name: str
    display: Display
    value: Any
    """Ready for JSON: a number, a list of numbers, or None where it is undefined."""
    pinned: str = ""

    @property
    def text(self) -> str:
        if self.value is None:
            return UNDEFINED
        if isinstance(self.value, list):
            return ", ".join(map(self.display.text, self.value)) or "none"
        return self.display.text(self.value)


@dataclass(frozen=True, eq=False, kw_only=True)
class Scene:
    rows: Sequence[Sequence[Plot]]
    equations: Sequence[Equation] = ()
    thumbnails: Sequence[Thumbnail] = ()
    thumbnails_tab: str = "Compare"
    tables: Sequence[Table] = ()
    buttons: Sequence[Button] = ()
    remarks: Sequence[str] = ()
    """What a reader must know about this picture, such as that the fit is not unique."""
    readouts: Sequence[Readout] = ()

    @property
    def large_plots(self) -> list[Plot]:
        return [plot for row in self.rows for plot in row]

    @property
    def plots(self) -> list[Plot]:
        return self.large_plots + [thumbnail.plot for thumbnail in self.thumbnails]

    def with_plots(self, change: Callable[[Plot], Plot]) -> "Scene":
        """This scene with `change` made to each plot, large or small."""
        return replace(
            self,
            rows=[[change(plot) for plot in row] for row in self.rows],
            thumbnails=[replace(small, plot=change(small.plot)) for small in self.thumbnails],
        )
