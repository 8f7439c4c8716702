"""Describe a plot in words, for a screen reader."""

from app.kit.scene.formatting import number
from app.kit.scene.marks import Line, Points
from app.kit.scene.placing import Placed
from app.kit.scene.scene import Plot


def describe(plot: Plot) -> str:
    """Return sentences that name the plot's axes, and say where each named mark lies."""
    axes = " against ".join(filter(None, (a.fitted_as or a.label for a in (plot.y, plot.x))))
    opening = ": ".join(filter(None, [plot.title, f"Plot of {axes}" if axes else ""]))
    marks = [_mark(plot, placed) for placed in plot.placed if placed.shape.name]
    labels = [f"Label: {label.text}" for label in plot.labels]
    return ". ".join(filter(None, [opening, *dict.fromkeys(marks + labels)])) + "."


def _mark(plot: Plot, placed: Placed) -> str:
    name, u, v = placed.shape.name, placed.u.ravel(), placed.v.ravel()

    def x(i: int) -> str:
        return number(plot.x.value(float(u[i])), places=2)

    def y(i: int) -> str:
        at = float(v[i])
        if not 0 <= at <= 1:
            return "off the top" if at > 1 else "off the bottom"
        return number(plot.y.value(at), places=2)

    low, high = int(v.argmin()), int(v.argmax())
    if not isinstance(placed.shape, Line | Points) or len(placed.u) > 1:
        return f"{name}: from {x(int(u.argmin()))} to {x(int(u.argmax()))}"
    if v[low] == v[high] and len(v) > 1:
        return f"{name}: level at {y(0)}"
    if len(v) <= 2 and u[0] == u[-1]:
        return f"{name}: at {x(0)}"
    return f"{name}: highest ({y(high)}) at {x(high)}, lowest ({y(low)}) at {x(low)}"
