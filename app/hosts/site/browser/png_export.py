"""Exports a scene's plots as a PNG in the browser, which has no Matplotlib."""

from collections.abc import Sequence

import numpy as np

from app.hosts.site.browser.canvas import LINE_HEIGHT, Canvas
from app.kit.scene.marks import Label, Points
from app.kit.scene.scene import Plot, Scene
from app.kit.scene.styles import STYLES

_WIDTH, _MARGIN, _SCALE = 840, 14, 2
_ONLY_ROW, _ROW, _SMALL_ROW = 420, 320, 200
_SIDES = {"centre": (0, 0), "left": (-1, 0), "right": (1, 0), "above": (0, -1), "below": (0, 1)}


async def png(scene: Scene, heading: Sequence[str]) -> bytes:
    """Draw the plots under the lines of `heading`, the same on any screen and in any theme."""
    small = [thumbnail.plot for thumbnail in scene.thumbnails]
    rows, large = [row for row in (*scene.rows, small) if row], len(scene.rows)
    heights = [_ONLY_ROW if large == 1 else _ROW] * large + [_SMALL_ROW] * (len(rows) - large)
    inner = _WIDTH - 2 * _MARGIN
    lines = [line for text in heading for line in Canvas(1, 1).wrapped(text, inner)]
    top = _MARGIN + LINE_HEIGHT * (len(lines) + 0.5)
    canvas = Canvas(_WIDTH, top + sum(heights) + _MARGIN, scale=_SCALE)
    for i, line in enumerate(lines):
        canvas.text(line, _WIDTH / 2, _MARGIN + LINE_HEIGHT * (i + 0.5), room=inner)
    for i, (row, height) in enumerate(zip(rows, heights, strict=True)):
        width = inner / len(row)
        for column, plot in enumerate(row):
            _panel(canvas, plot, (_MARGIN + column * width, top, width, height), legend=i < large)
        top += height
    return await canvas.png()


def _panel(canvas: Canvas, plot: Plot, box: Sequence[float], *, legend: bool) -> None:
    left, top, width, height = box
    bottom, right = top + height - 2.5 * LINE_HEIGHT, left + width - _MARGIN
    tick_width = max((canvas.width_of(text) for _, text in plot.y.ticks), default=0)
    axis = left + LINE_HEIGHT + tick_width + 10
    if plot.title:
        canvas.text(plot.title, (axis + right) / 2, top + LINE_HEIGHT / 2, room=right - axis)
        top += LINE_HEIGHT
    for line in canvas.legend_lines(plot.legend if legend else [], right - axis):
        canvas.legend_line(line, axis, top + LINE_HEIGHT / 2)
        top += LINE_HEIGHT
    top += 6
    if plot.square:
        side = min(right - axis, bottom - top)
        right, bottom = axis + side, top + side
    frame = (axis, top, right - axis, bottom - top)
    canvas.text(plot.y.label, left + 8, (top + bottom) / 2, rotated=True, room=bottom - top)
    canvas.text(plot.x.label, (axis + right) / 2, bottom + 1.7 * LINE_HEIGHT, room=right - axis)
    _marks(canvas, plot, frame)
    _ticks(canvas, plot, frame)
    for label in plot.labels:
        _label(canvas, plot, label, frame)


def _marks(canvas: Canvas, plot: Plot, frame: Sequence[float]) -> None:
    left, top, width, height = frame
    for placed in sorted(plot.placed, key=lambda placed: isinstance(placed.shape, Points)):
        x, y = left + placed.u * width, top + (1 - placed.v) * height
        canvas.shape(placed.shape, x, y, frame)


def _ticks(canvas: Canvas, plot: Plot, frame: Sequence[float]) -> None:
    left, top, width, height = frame
    bottom = top + height
    if plot.x.ticks:
        canvas.rule(f"M{left} {bottom}h{width}")
    if plot.y.ticks:
        canvas.rule(f"M{left} {top}v{height}")
    across = plot.x.ticks_within(width / canvas.width_of("0"))
    for value, text in across:
        x = left + width * float(plot.x.place(value))
        canvas.rule(f"M{x} {bottom}v4")
        canvas.text(text, x, bottom + 15, room=width / len(across))
    for value, text in plot.y.ticks:
        y = bottom - height * float(plot.y.place(value))
        canvas.rule(f"M{left} {y}h-4")
        canvas.text(text, left - 7, y, align="right")


def _label(canvas: Canvas, plot: Plot, label: Label, frame: Sequence[float]) -> None:
    left, top, width, height = frame
    u, v = np.clip(plot.place(label), 0, 1).tolist()
    across, down = _SIDES[label.side]
    half = canvas.width_of(label.text) / 2
    x = min(max(left + u * width + across * (half + 5), left + half), left + width - half)
    y = top + (1 - v) * height + down * 11
    canvas.text(label.text, x, y, colour=STYLES[label.style].colour)
