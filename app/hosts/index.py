"""The index page: every preset and every figure as a card with its picture."""

from app.export.figures import figures
from app.hosts.shell import shared_variables
from app.render import plots, still
from app.render.markup import TEMPLATES, macro
from app.scene.scene import Plot, Table
from app.state import catalogue, scenes
from app.state.entry import Entry
from app.state.state import State

_WIDTH, _HEIGHT, _GAP = 300, 170, 10


def page(*, licences: str = "", holds_classes: bool = False) -> str:
    def card(entry: Entry) -> tuple[Entry, str]:
        return entry, _picture([scenes.draw(State.of(entry, {}, {})).plots[0]], columns=1)

    sections = {
        title: list(map(card, entries)) for title, entries in catalogue.current().sections.items()
    }
    gallery = [(figure, _picture(figure.items(), columns=figure.columns)) for figure in figures()]
    template = TEMPLATES.get_template("index.html")
    return template.render(
        shared=shared_variables(),
        sections=sections,
        figures=gallery,
        licences=licences,
        holds_classes=holds_classes,
    )


def _picture(items: list[Plot | Table], *, columns: int) -> str:
    if isinstance(items[0], Table):
        return macro("plots", "table_picture")(items[0])
    columns = min(columns, len(items))
    across, down = (_WIDTH + _GAP) / columns, (_HEIGHT + _GAP) / (len(items) // columns)
    panels = [
        (i % columns * across, i // columns * down, still.paths(plots.layers(plot)))
        for i, plot in enumerate(items)
        if isinstance(plot, Plot)
    ]
    return macro("plots", "picture")(panels, across - _GAP, down - _GAP, plots.SPAN)
