"""Renders frames during the build, so that a preset opens, slides and steps before Python loads.

The real renderer makes them, from the changes that the page's own slider and buttons would send.
"""

import json
from collections.abc import Iterator
from decimal import Decimal
from html.parser import HTMLParser
from typing import Any

from app.questions.screens import StepScreens
from app.render.frame import Frame
from app.render.still import stills
from app.session.protocol import Request, read_request
from app.session.renderer import Renderer
from app.state import parts, scenes
from app.state.demo import LoadedDemo
from app.state.state import State

Change = list[str]


class PrerenderedPreset:
    """Renders one preset's opening frame, each stop of its main slider, and each of its steps."""

    def __init__(self, demo: LoadedDemo) -> None:
        self._demo, self._renderer = demo, Renderer(StepScreens(), size=1000)
        self._frames: dict[str, Frame] = {}
        self._moves: dict[str, dict[str, str]] = {}
        self._sliders: list[dict[str, Any]] = []
        opening = State.of(demo, {}, {})
        embedded, scene = opening.updated({"embed": True}), scenes.draw(opening.picture)
        main = parts.names_of(parts.main_parts(opening, scene), parts.parts_of(opening, scene))
        for start in (opening, embedded, embedded.updated({"only": main})):
            self._frame(start.base).update(stills(self._frame(start.base)))
            self._add_steps(start.base)
            self._add_slider(start.base)
            self._add_moves(start.base, _changes(self._frame(start.base), "contents"))

    def as_json(self) -> dict[str, Any]:
        """Return the table that prerendered.js reads.

        Each text is stored once, beside the others for its part of the page, which helps gzip.
        """
        frames = self._frames.values()
        names = sorted({name for frame in frames for name in frame})
        texts = {name: list(dict.fromkeys(f.get(name) for f in frames)) for name in names}
        return {
            "texts": texts,
            "frames": {
                link: [texts[name].index(frame.get(name)) for name in names]
                for link, frame in self._frames.items()
            },
            "moves": self._moves,
            "sliders": self._sliders,
        }

    def _frame(self, link: str) -> Frame:
        if link not in self._frames:
            self._frames[link] = self._renderer.frame(Request(link))
        return self._frames[link]

    def _follow(self, link: str, change: Change) -> State | None:
        """Return the state after `change`, or None if the person would get a notice about it."""
        outcome = self._renderer.follow(read_request(json.dumps([link, [change], ""])))
        return None if outcome.problems or outcome.discarded else outcome.state

    def _add_moves(self, link: str, changes: list[Change]) -> list[State]:
        """Record where each of the `changes` leads from `link`, and return those states."""
        reached = []
        for change in changes:
            if state := self._follow(link, change):
                name = json.dumps(change, separators=(",", ":"), ensure_ascii=False)
                self._moves.setdefault(name, {})[link] = state.base
                reached.append(state)
        return reached

    def _add_steps(self, link: str) -> None:
        """Render `link`, and every frame of this preset that its Try this buttons lead to."""
        for state in self._add_moves(link, _changes(self._frame(link), "guide", "buttons")):
            if state.demo is self._demo and state.base not in self._frames:
                self._add_steps(state.base)

    def _add_slider(self, start: str) -> None:
        """Render every stop of the first main slider in the frame of the link `start`."""
        opening = self._frame(start)
        controls = (f"control:{name}" for name in self._demo.view.main)
        slider = next((e for e in _elements(opening, *controls) if e.get("type") == "range"), None)
        if slider is None:
            return
        change = ["set", slider["data-set"], slider["data-part"]]
        stops = []
        for position in _positions(slider):
            if state := self._follow(start, [*change, str(position)]):
                stops.append((float(position), state.base))
                self._add_steps(state.base)
        self._sliders.append({"change": change, "start": start, "stops": stops})


def _positions(slider: dict[str, str]) -> Iterator[Decimal]:
    """Return a slider's stops, counted in decimal as browsers count them."""
    low, high, step = (Decimal(slider[name]) for name in ("min", "max", "step"))
    return (low + step * count for count in range(int((high - low) / step) + 1))


def _changes(frame: Frame, *pieces: str) -> list[Change]:
    """Return the changes that the buttons and links in those parts of a frame would send."""
    return [json.loads(e["data-change"]) for e in _elements(frame, *pieces) if "data-change" in e]


def _elements(frame: Frame, *pieces: str) -> list[dict[str, str]]:
    """Return the attributes of each element in those parts of a frame."""
    found = []

    class Reader(HTMLParser):
        def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
            found.append({name: value or "" for name, value in attrs})

    Reader().feed("".join(frame.get(part, "") for part in pieces))
    return found
