"""The index page: every preset and every figure as a card with its picture."""

from app.export.figures import figures
from app.hosts.shell import shared_variables
from app.kit.scene.scene import Plot, Table
from app.render import plots, still
from app.render.markup import TEMPLATES, macro
from app.state import catalogue, scenes
from app.state.demo import LoadedDemo
from app.state.state import State

_WIDTH, _HEIGHT, _GAP = 300, 170, 10


def page(*, licences: str = "", holds_classes: bool = False) -> str:
    def card(demo: LoadedDemo) -> tuple[LoadedDemo, str]:
        return demo, _picture([scenes.draw(State.of(demo, {}, {})).plots[0]], columns=1)

    sections = {
        title: list(map(card, demos))
        for title, demos in catalogue.current_catalogue().sections.items()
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
