"""Plot a quantity against a parameter, which a press or a drag on the plot then sets."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from numpy.typing import ArrayLike

from app.kit.scene.axes import Axis
from app.kit.scene.marks import Line, Mark, Points, vertical
from app.kit.scene.scene import Plot
from app.kit.setters import handle_for


@dataclass(frozen=True)
class Cursor:
    """The vertical line on a `sweep_plot` that marks the current value of a parameter."""

    name: str
    """The name of the parameter along the x axis."""
    _: KW_ONLY
    at: float
    """The parameter's current value."""
    step: float
    """How far an arrow key moves the cursor."""


def series(x: ArrayLike, y: ArrayLike, *, style: str, name: str) -> list[Mark]:
    """Return the two marks that draw a line with a marker at each of its points."""
    return [Line(x, y, style=style, name=name), Points(x, y, style=style)]


def sweep_plot(
    name: str,
    *,
    x: Axis,
    y: Axis,
    marks: Sequence[Mark],
    cursor: Cursor | None,
    tab: str = "",
    size: float = 1,
) -> Plot:
    """Return a plot against a parameter, which a press or a drag anywhere on the plot sets.

    Without a `cursor` it is an ordinary plot. The other arguments are `Plot`'s.
    """
    if cursor is None:
        return Plot(name, x=x, y=y, marks=marks, tab=tab, size=size)
    knob = handle_for(
        cursor.name, label=x.label, x=cursor.at, y=0.95, step=cursor.step, in_frame=True
    )
    marks = [vertical(cursor.at, style="cursor"), *marks]
    return Plot(name, x=x, y=y, marks=marks, handles=[knob], drag=knob.move, tab=tab, size=size)
