"""Draws text, marks and legends on a web worker's canvas, for the PNG export."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import js
import numpy as np

from app.kit.scene.marks import Line, Points, Shape
from app.kit.scene.styles import PALETTES, STYLES, Style
from core import Array

LINE_HEIGHT = 20
_COLOURS = PALETTES["light"]
_KEY_WIDTH, _KEY_GAP, _HATCH_GAP = 26, 18, 9
# SVG paths around a centre, where r is half the marker's size and d the whole.
_MARKERS = {
    "circle": "m-{r} 0a{r} {r} 0 1 0 {d} 0a{r} {r} 0 1 0-{d} 0z",
    "square": "m-{r}-{r}h{d}v{d}h-{d}z",
    "diamond": "m0-{r}l{r} {r}l-{r} {r}l-{r}-{r}z",
    "triangle": "m0-{r}l{r} {d}h-{d}z",
    "inverted_triangle": "m0 {r}l{r}-{d}h-{d}z",
    "x": "m-{r}-{r}l{d} {d}m0-{d}l-{d} {d}",
}


class Canvas:
    """An `OffscreenCanvas` in the light theme, with `scale` pixels to each unit of length."""

    def __init__(self, width: float, height: float, *, scale: float = 1) -> None:
        self._canvas = js.OffscreenCanvas.new(round(width * scale), round(height * scale))
        self._pen: Any = self._canvas.getContext("2d")
        self._pen.scale(scale, scale)
        self._pen.fillStyle = _COLOURS["paper"]
        self._pen.fillRect(0, 0, width, height)
        self._pen.font = "13px sans-serif"
        self._pen.textBaseline, self._pen.lineJoin = "middle", "round"

    async def png(self) -> bytes:
        blob = await self._canvas.convertToBlob()
        return bytes((await blob.arrayBuffer()).to_bytes())

    def width_of(self, text: str) -> float:
        return float(self._pen.measureText(text).width)

    def wrapped(self, text: str, width: float) -> list[str]:
        if not text:
            return []
        return textwrap.wrap(text, max(1, int(0.95 * len(text) * width / self.width_of(text))))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        *,
        align: str = "center",
        colour: str = "ink",
        rotated: bool = False,
        room: float = 10_000,
    ) -> None:
        """Write one line, narrowed if it is longer than `room`. A `rotated` one reads upwards."""
        self._pen.save()
        self._pen.translate(x, y)
        if rotated:
            self._pen.rotate(-np.pi / 2)
        self._pen.textAlign, self._pen.fillStyle = align, _COLOURS[colour]
        self._pen.fillText(text, 0, 0, room)
        self._pen.restore()

    def rule(self, path: str) -> None:
        """Draw a thin line along an SVG path."""
        self._stroke(js.Path2D.new(path), STYLES["thin"])

    def shape(self, shape: Shape, x: Array, y: Array, clip: Sequence[float]) -> None:
        """Draw a piece for each row of `x` and `y`, inside `clip`: left, top, width, height."""
        style = STYLES[shape.style]
        self._pen.save()
        window = js.Path2D.new()
        window.rect(*clip)
        self._pen.clip(window)
        rows = np.stack([x, y], axis=-1).round(2).tolist()
        if isinstance(shape, Points):
            self._markers(rows[0], style)
        else:
            end = "" if isinstance(shape, Line) else "z"
            pieces = ("M" + " ".join(f"{a} {b}" for a, b in row) + end for row in rows)
            path = js.Path2D.new("".join(pieces))
            if not isinstance(shape, Line):
                self._fill(path, style.colour, style.fill)
                self._hatch(path, style, clip)
            self._stroke(path, style)
        self._pen.restore()

    def legend_lines(self, shapes: Sequence[Shape], width: float) -> list[list[Shape]]:
        """Split a legend's entries into lines that fit in `width`."""
        lines: list[list[Shape]] = []
        left = 0.0
        for shape in shapes:
            needed = _KEY_WIDTH + self.width_of(shape.name) + _KEY_GAP
            if not lines or needed > left:
                lines.append([])
                left = width
            lines[-1].append(shape)
            left -= needed
        return lines

    def legend_line(self, shapes: Sequence[Shape], x: float, y: float) -> None:
        """Draw one line of a legend: a sample of each shape, and its name."""
        for shape in shapes:
            if isinstance(shape, Points):
                across, down = [11], [0]
            elif isinstance(shape, Line):
                across, down = [0, 22], [0, 0]
            else:
                across, down = [0, 22, 22, 0], [-5, -5, 5, 5]
            key = (x - 1, y - LINE_HEIGHT / 2, _KEY_WIDTH, LINE_HEIGHT)
            self.shape(shape, x + np.array([across]), y + np.array([down]), key)
            self.text(shape.name, x + _KEY_WIDTH, y, align="left")
            x += _KEY_WIDTH + self.width_of(shape.name) + _KEY_GAP

    def _markers(self, centres: list[list[float]], style: Style) -> None:
        marker = _MARKERS[style.marker].format(r=0.45 * style.size, d=0.9 * style.size)
        path = js.Path2D.new("".join(f"M{x} {y}{marker}" for x, y in centres))
        self._fill(path, style.colour if style.fill else "paper", style.fill or 1)
        self._stroke(path, replace(style, dash=()))

    def _hatch(self, path: Any, style: Style, box: Sequence[float]) -> None:
        if not style.hatch:
            return
        left, top, width, height = box
        lean = -height if style.hatch == "/" else height
        starts = np.arange(left - height, left + width + height, _HATCH_GAP).tolist()
        self._pen.save()
        self._pen.clip(path)
        strokes = js.Path2D.new("".join(f"M{x} {top}l{lean} {height}" for x in starts))
        self._stroke(strokes, Style(colour=style.colour, width=0.7, opacity=0.45))
        self._pen.restore()

    def _fill(self, path: Any, colour: str, opacity: float) -> None:
        self._pen.fillStyle, self._pen.globalAlpha = _COLOURS[colour], opacity
        self._pen.fill(path)
        self._pen.globalAlpha = 1

    def _stroke(self, path: Any, style: Style) -> None:
        if not style.width:
            return
        self._pen.strokeStyle, self._pen.globalAlpha = _COLOURS[style.colour], style.opacity
        self._pen.lineWidth = style.width
        self._pen.setLineDash(js.Array.of(*style.dash))
        self._pen.stroke(path)
        self._pen.globalAlpha = 1
