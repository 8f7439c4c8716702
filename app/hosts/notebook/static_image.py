"""Add a PNG of a demo to a cell's output, for viewers such as GitHub that run no code."""

import base64
import io
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from app import export
from app.questions.screens import StepScreens
from app.state.state import State

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_DPI = 110
# Live, the two lie in one place, so that nothing jumps. GitHub drops the styles and the scripts.
_BOTH = Markup(
    '<div style="display: grid; grid-template-columns: 100%">'
    '<img id="{id}" src="data:image/png;base64,{png}" alt="{alt}"'
    ' style="grid-area: 1 / 1; max-width: 100%; max-height: {height}px; object-fit: contain">'
    '<div style="grid-area: 1 / 1">{live}</div></div>'
)


def png(figure: Figure) -> bytes:
    """Return the figure as a PNG, at a resolution for a screen."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="png", dpi=_DPI)
    return buffer.getvalue()


def add_to(bundle: dict[str, Any], state: State, *, id: str, height: int) -> dict[str, Any]:
    """Return a cell's MIME bundle with a picture of the state added.

    The picture goes into the HTML too, which a viewer prefers even if it runs no script.
    """
    picture = base64.b64encode(png(export.figure(StepScreens().screen(state)))).decode()
    live, title = Markup(bundle.get("text/html", "")), state.demo.preset.title
    html = _BOTH.format(id=id, png=picture, alt=title, height=height, live=live)
    return bundle | {"text/html": str(html), "image/png": picture}
