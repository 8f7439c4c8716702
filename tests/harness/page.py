"""The page without a browser: what a link and some changes put on the screen."""

import re
from html import unescape

from app.questions.screens import StepScreens
from app.session.protocol import Request
from app.session.renderer import Renderer
from app.state import changes, scenes
from tests.harness.student import readouts


class Page:
    """Like the client, it starts each change from the frame before. `do` sends several at once."""

    def __init__(self, link, uploads=None):
        self.renderer = Renderer(StepScreens(), size=8, uploads=uploads)
        self._show(Request(link))

    def _show(self, request):
        self.frame, self.state = self.renderer.frame(request), self.renderer.follow(request).state

    def do(self, *moves, hold=""):
        self._show(Request(self.frame["base"], tuple(map(changes.read, moves)), hold))
        return self

    def command(self, *names):
        for name in names:
            self.do(["do", name])
        return self

    def text(self, *slots):
        html = " ".join(self.frame[slot] for slot in slots)
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())

    @property
    def query(self):
        return self.frame["link"].partition("?")[2]

    @property
    def readouts(self):
        return readouts(self.frame)

    @property
    def scene(self):
        return scenes.scene_of(self.state)

    def plot(self, name):
        return next(plot for plot in self.scene.plots if plot.name == name)

    def shown(self, control):
        """What a control's box or list shows."""
        html = self.frame[f"control:{control}"]
        return re.search(r'type="text"[^>]* value="(.*?)"| selected[^>]*>(.*?)<', html).expand(
            r"\1\2"
        )
