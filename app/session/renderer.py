"""From the browser's request, a raw query and the changes since, to a frame."""

import logging
from collections.abc import Mapping, Sequence
from functools import lru_cache

from app.data.sheet import Sheet
from app.errors import InputError
from app.render import frame
from app.render.frame import Frame
from app.scene.scene import Scene
from app.state import changes, links, scenes
from app.state.state import MissingUploadError, State

log = logging.getLogger(__name__)
FAILED = "Sorry, this view failed at these values. The server has logged it; try others, or Reset"


class Renderer:
    """Renders frames, and remembers the last `size` of them.

    One serves the whole room. A visitor with an upload gets another, which no one else can reach.
    """

    def __init__(self, size: int, uploads: Mapping[str, Sheet]) -> None:
        self.uploads = uploads
        self._draw = lru_cache(size)(scenes.draw)
        self._frame = lru_cache(size)(self._render)

    def state(self, app: str, query: str, moves: Sequence[Sequence[str]]) -> links.Opened:
        state, problems, needs = links.read_query(app, query, self.uploads)
        problems = [f"Ignored in the link: {problem}" for problem in problems]
        for move in moves:
            try:
                state = changes.apply(state, move, self._draw)
            except MissingUploadError:
                needs = move[-1]
            except InputError as error:
                problems.append(f"Not changed: {error}")
            except Exception:
                log.exception("The change %r failed on %s", move, state.link)
                problems.append(FAILED)
        return links.Opened(state, problems, needs)

    def frame(self, app: str, query: str, moves: Sequence[Sequence[str]] = ()) -> Frame:
        state, problems, needs = self.state(app, query, moves)
        try:
            drawn = self._frame(state)
        except Exception:
            log.exception("The view failed on %s", state.link)
            drawn, problems = frame.render(state, Scene([], [])), [*problems, FAILED]
        return drawn | {"notices": frame.notices(problems[:5]), "needs": needs}

    def _render(self, state: State) -> Frame:
        return frame.render(state, scenes.scene_of(state, self._draw))


ROOM = Renderer(400, {})
