"""Draw the results of a pinned scene under those of the current one, for comparison."""

from dataclasses import replace

from app.kit.scene.marks import Boxes, Line, Mark
from app.kit.scene.scene import Plot, Scene
from app.kit.scene.styles import STYLES, pinned_style


def with_pin(scene: Scene, pinned: Scene, *, caption: str) -> Scene:
    """Return the scene with the pinned one's result marks, readouts and `caption` added."""
    plots = {plot.name: plot for plot in pinned.large_plots}
    texts = {readout.name: readout.text for readout in pinned.readouts}

    def compared(plot: Plot) -> Plot:
        before = plots.get(plot.name)
        if before is None or (before.x.label, before.y.label) != (plot.x.label, plot.y.label):
            return plot
        kept: list[Mark] = [
            replace(mark, style=pinned_style(mark.style), name=mark.name and f"pinned {mark.name}")
            for mark in before.marks
            if isinstance(mark, Line | Boxes) and STYLES[mark.style].result
        ]
        return replace(plot, marks=[*kept, *plot.marks])

    return replace(
        scene.with_plots(compared),
        remarks=[*scene.remarks, f"Pinned: {caption}."],
        readouts=[replace(r, pinned=texts.get(r.name, "")) for r in scene.readouts],
    )
