"""Let a view offer the choice between nats and bits."""

import core
from app.kit.params.kinds import Choice
from app.kit.params.settings import Settings


class InUnits(Settings):
    """A base for the parameters of a view of information. It adds `unit`, which is nats or bits."""

    unit = Choice(
        "nats",
        choices={"nats": "nats", "bits": "bits"},
        label="unit",
        doc="Nats measure information with natural logarithms and bits with base 2; "
        "a bit is 0.693 nats.",
        group="Show",
        clears=("pin",),
    )

    @property
    def nats_per_unit(self) -> float:
        """The number to divide a value in nats by, to have it in the chosen unit."""
        return core.NATS_PER_BIT if self.unit == "bits" else 1.0

    @property
    def log(self) -> str:
        """The logarithm that gives this unit, in TeX."""
        return r"\log_2" if self.unit == "bits" else r"\ln"

    def as_python(self, name: str) -> str:
        in_bits = name == "nats_per_unit" and self.unit == "bits"
        return "core.NATS_PER_BIT" if in_bits else super().as_python(name)
