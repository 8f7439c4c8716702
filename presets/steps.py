"""A Try this step, as a preset file writes it."""

from dataclasses import dataclass
from typing import Any

from presets.toml_reader import TomlReader


@dataclass(frozen=True, kw_only=True)
class Step:
    """What to notice, a question, the values that "Show me" applies, and what they show."""

    notice: str
    question: str
    answer: str
    start: dict[str, str] | None
    """The values that the question is asked over, if not those of the step before."""
    values: dict[str, str]
    free: list[str]
    """Parameters that the answer holds for at any value."""
    holds: dict[str, tuple[float, float]] | None
    """The ranges of readouts or parameters within which a person has found the answer."""
    only: list[str]
    """The parts that Present and an open question show."""
    plot: str
    """The plot that it is about, which a phone turns to."""
    table: dict[str, Any]
    """All of its keys, as they were written."""
    rest: TomlReader
    """The keys that say how it takes an answer, which are the app's to read."""


def read_step(table: TomlReader) -> Step:
    """Take the keys that every step has."""
    written = dict(table.fields)
    start, holds = table.values("start"), table.inner(table.take("holds", dict, {}), "holds")
    ranges = {name: holds.range(name) for name in list(holds.fields)}
    return Step(
        notice=table.text("notice", ""),
        question=table.text("question"),
        answer=table.text("answer", ""),
        start=start if "start" in written else None,
        values=table.values(),
        free=table.names("free"),
        holds=ranges if "holds" in written else None,
        only=table.names("only"),
        plot=table.text("plot", ""),
        table=written,
        rest=table,
    )
