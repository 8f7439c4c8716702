"""Hold a scene's axes still during a gesture, where they would otherwise grow to fit.

Each frame gives the limits of those axes as text. The browser sends that text back with each
request of a gesture, and asks once more without it when the gesture ends.
"""

import math
from dataclasses import replace

from app.kit.scene.axes import Axis
from app.kit.scene.scene import Plot, Scene


def limits(scene: Scene) -> str:
    """Write the limits of each axis that grows to fit, in the form `plot.y,low,high;…`."""
    axes = (
        (f"{p.name}.{way}", axis) for p in scene.plots for way, axis in (("x", p.x), ("y", p.y))
    )
    return ";".join(f"{name},{a.low:.17g},{a.high:.17g}" for name, a in axes if a.least)


def read_limits(text: str) -> dict[str, tuple[float, float]]:
    """Parse the text that `limits` wrote, or raise ValueError for any other text."""
    entries = (entry.rsplit(",", 2) for entry in text.split(";") if entry)
    found = {name: (float(low), float(high)) for name, low, high in entries}
    if not all(0 < high - low < math.inf for low, high in found.values()):
        raise ValueError("an axis has no length")
    return found


def held(scene: Scene, text: str) -> Scene:
    """Return the scene with its growing axes at the limits in `text`, which `limits` wrote."""
    wanted = read_limits(text)

    def axis(name: str, own: Axis) -> Axis:
        if not own.least or name not in wanted or (own.log and wanted[name][0] <= 0):
            return own
        return own.spanning(*wanted[name])

    def plot(own: Plot) -> Plot:
        x, y = axis(f"{own.name}.x", own.x), axis(f"{own.name}.y", own.y)
        return own if x is own.x and y is own.y else replace(own, x=x, y=y)

    return scene.with_plots(plot)
