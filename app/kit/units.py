"""The unit of information."""

import core
from app.kit.params.kinds import Choice
from app.kit.params.settings import Settings


class InUnits(Settings):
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
        return core.NATS_PER_BIT if self.unit == "bits" else 1.0

    @property
    def log(self) -> str:
        """The logarithm that gives this unit, in TeX."""
        return r"\log_2" if self.unit == "bits" else r"\ln"

    def as_python(self, name: str) -> str:
        in_bits = name == "nats_per_unit" and self.unit == "bits"
        return "core.NATS_PER_BIT" if in_bits else super().as_python(name)
