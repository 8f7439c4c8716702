"""The unit of information."""

import core
from app.params.kinds import About, Choice, Settings


class InUnits(Settings):
    unit = Choice("nats", About("Unit", "", "Show"), {"nats": "nats", "bits": "bits"})

    @property
    def nats_per_unit(self) -> float:
        return core.NATS_PER_BIT if self.unit == "bits" else 1.0

    @property
    def log(self) -> str:
        """The logarithm that gives this unit, in TeX."""
        return r"\log_2" if self.unit == "bits" else r"\ln"

    def source(self, name: str) -> str:
        in_bits = name == "nats_per_unit" and self.unit == "bits"
        return "core.NATS_PER_BIT" if in_bits else super().source(name)
