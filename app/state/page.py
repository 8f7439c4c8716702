"""The parameters that every view has: they set up the page, and not the picture."""

from app.params.kinds import Switch, Text, Whole
from app.params.settings import Settings, declared


class Page(Settings):
    step = Whole(
        1, bounds=(1, 99), label="step", doc="Which Try this step is shown; it changes no values."
    )
    answer = Switch(False, label="answer", doc="Whether that step’s answer has been asked for.")
    pin = Text(
        longest=16000,
        label="pin",
        doc="The query of a second link to compare against, percent-encoded.",
        is_work=True,
    )
    present = Switch(False, label="present", doc="Large type, for a projector.", carried=True)
    readouts = Switch(
        True,
        label="numbers",
        doc="Whether the numbers are shown. If not, they appear with each answer.",
        carried=True,
    )
    embed = Switch(False, label="embed", doc="Drops the page’s frame, for an iframe.", carried=True)


PAGE = declared(Page)
