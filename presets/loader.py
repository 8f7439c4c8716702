"""Read a preset file. Values come out as link text, for the app to check as it does links."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BUILT_IN = [Path(__file__).parent / f"{app}.toml" for app in ("curve_fitting", "decision_theory")]
FIGURES = Path(__file__).parent / "figures.toml"

_SLUG = r"[a-z][a-z0-9_-]*", "lower-case letters, digits and hyphens, starting with a letter"
_WEB = r"(https?://\S+)?", "an address that starts with http:// or https://"
_ANY = r"(?s).*", ""
_CHOICES = ("sheet", "header", "separator", "decimal", "dates", "totals")
_KINDS = {
    str: "text in quotes",
    int: "a whole number",
    bool: "true or false",
    dict: "a table",
    list: "a list",
}


class PresetError(ValueError):
    """A mistake in a preset file, naming the file, the preset and the key."""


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
    plot: str
    """The plot that it is about, which a phone turns to."""


@dataclass(frozen=True)
class DataFile:
    path: Path
    x: str
    t: str
    choices: dict[str, str]
    """How to read it, where that is not left to the reader."""


@dataclass(frozen=True)
class DataPoints:
    """Data that the preset file holds itself: their name, and their parameters as in a link."""

    name: str
    values: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class Preset:
    file: Path
    slug: str
    view: str
    title: str
    number: int | None
    menu: str
    text: str
    source: str
    section: str
    notes: str
    values: dict[str, str]
    steps: list[Step]
    data: DataFile | DataPoints | None
    markdown: bool
    """Whether its text and its steps are simple Markdown, with TeX between dollar signs."""
    placeholders: bool
    """Whether braces in the steps name numbers of the scene. If not, they are plain text."""
    free: list[str]
    """Parameters that every step holds for at any value."""

    def error(self, key: str, problem: str) -> PresetError:
        return PresetError(f"{self.file}: preset {self.slug!r}, key {key!r}: {problem}")


def load(file: Path) -> list[Preset]:
    """The `[[preset]]` tables of `file`."""
    try:
        top = _Table(tomllib.loads(file.read_text(encoding="utf-8-sig")), f"{file}:")
    except OSError as error:
        raise PresetError(f"{file}: {error.strerror}") from error
    except ValueError as error:
        raise PresetError(f"{file}: not valid TOML: {error}") from error
    entries = top.tables("preset")
    top.finish()
    if not entries:
        raise top.error("preset", "the file has no [[preset]] table")
    return [_preset(file, entry, position) for position, entry in enumerate(entries, 1)]


def _preset(file: Path, entry: dict[str, Any], position: int) -> Preset:
    table = _Table(entry, f"{file}: preset {entry.get('slug', position)!r},")
    steps = [
        _step(table.inner(fields, f"steps[{index}]"))
        for index, fields in enumerate(table.tables("steps"), 1)
    ]
    fields = table.take("data", dict, {})
    data = _data(table.inner(fields, "data"), file.parent) if fields else None
    title = table.text("title")
    preset = Preset(
        file=file,
        slug=table.text("slug", form=_SLUG),
        view=table.text("view"),
        title=title,
        number=table.take("number", int, 0) or None,
        menu=table.text("menu", title),
        text=table.text("text", ""),
        source=table.text("source", ""),
        section=table.text("section", ""),
        notes=table.text("notes", "", form=_WEB),
        values=table.values(),
        steps=steps,
        data=data,
        markdown=table.take("markdown", bool, False),
        placeholders=table.take("placeholders", bool, False),
        free=table.names("free"),
    )
    table.finish()
    return preset


def _step(table: "_Table") -> Step:
    has_start = "start" in table.fields
    start = table.values("start")
    step = Step(
        notice=table.text("notice", ""),
        question=table.text("question"),
        answer=table.text("answer", ""),
        start=start if has_start else None,
        values=table.values(),
        free=table.names("free"),
        plot=table.text("plot", ""),
    )
    table.finish()
    return step


def _data(table: "_Table", folder: Path) -> DataFile | DataPoints:
    data: DataFile | DataPoints
    if "values" in table.fields:
        data = DataPoints(table.text("name", ""), table.values())
    else:
        x, t = (str(table.take(key, str | int, "")) for key in ("x", "t"))
        choices = {key: str(table.take(key, str | int, "")) for key in _CHOICES}
        data = DataFile(folder / table.text("file"), x, t, choices)
    table.finish()
    return data


class _Table:
    """A TOML table whose keys are taken one by one, so that any left over is a mistake."""

    def __init__(self, fields: dict[str, Any], where: str, path: str = "") -> None:
        self.fields, self.where, self.path = dict(fields), where, path
        self.known: list[str] = []

    def inner(self, fields: dict[str, Any], key: str) -> "_Table":
        return _Table(fields, self.where, f"{key}.")

    def error(self, key: str, problem: str) -> PresetError:
        return PresetError(f"{self.where} key {self.path + key!r}: {problem}")

    def take(self, key: str, kind: Any, default: Any) -> Any:
        self.known.append(key)
        value = self.fields.pop(key, default)
        if value is None:
            raise self.error(key, "it is missing")
        if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
            raise self.error(key, f"expected {_KINDS.get(kind, 'a name or a number')}")
        return value

    def text(self, key: str, default: str | None = None, form: tuple[str, str] = _ANY) -> str:
        value = " ".join(self.take(key, str, default).split())
        if not re.fullmatch(form[0], value):
            raise self.error(key, f"expected {form[1]}")
        return value

    def tables(self, key: str) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = self.take(key, list, [])
        if not all(isinstance(entry, dict) for entry in entries):
            raise self.error(key, f"expected [[{key}]] tables")
        return entries

    def names(self, key: str) -> list[str]:
        return [str(name) for name in self.take(key, list, [])]

    def values(self, key: str = "values") -> dict[str, str]:
        return {name: _link_text(value) for name, value in self.take(key, dict, {}).items()}

    def finish(self) -> None:
        for key in self.fields:
            raise self.error(key, f"unknown; the keys here are {', '.join(sorted(self.known))}")


def _link_text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(_link_text, value))
    return ("on" if value else "off") if isinstance(value, bool) else str(value)
