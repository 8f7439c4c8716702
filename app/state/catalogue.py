"""Every preset joined to its view, with its values checked against the declarations."""

import os
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import presets
from app.data.own import OwnData
from app.data.sheet import Sheet
from app.errors import InputError, quoted
from app.params.kinds import About, Setting, Settings, Switch, Text, Whole, declared
from app.views.fitting.shared.training import Training
from app.views.view import View, views
from core.caching import cached_property

BOOK_URL = (
    "https://www.microsoft.com/en-us/research/publication/pattern-recognition-machine-learning/"
)


class Page(Settings):
    """The parameters that every view has."""

    step = Whole(1, About("which Try this step is shown; it changes no values"), (1, 99))
    pin = Text(About("the query of a second link to compare against, percent-encoded"), 16000)
    present = Switch(
        False, About("large type, with only the plots and main controls", carried=True)
    )
    readouts = Switch(True, About("whether the numbers are shown", carried=True))
    embed = Switch(False, About("drop the page's frame, for an iframe", carried=True))


@dataclass(frozen=True, eq=False)
class Demo:
    """A preset that is ready to open."""

    preset: presets.Preset
    app: str
    view: View[Any]
    values: dict[str, Any] = field(default_factory=dict)
    steps: list[dict[str, Any]] = field(default_factory=list)
    own: OwnData | None = None

    @property
    def key(self) -> str:
        """What `preset=` says in its links."""
        return str(self.preset.number or self.preset.slug)

    @property
    def built_in(self) -> bool:
        return self.preset.file in presets.BUILT_IN

    @cached_property
    def settings(self) -> dict[str, Setting[Any]]:
        return declared(self.view.params) | declared(Page)

    @cached_property
    def defaults(self) -> dict[str, Any]:
        return {name: setting.default for name, setting in self.settings.items()} | self.values

    @property
    def notes_url(self) -> str:
        template = os.environ.get("PRML_NOTES_URL") or BOOK_URL
        return self.preset.notes or template.replace("{section}", quote(self.preset.section))

    def read(self, name: str, text: str) -> Any:
        """The one check that links, controls and preset files all pass."""
        if name not in self.settings:
            if any(name in declared(view.params) for _, view in views().values()):
                raise InputError(f"{name} does not act on this view")
            raise InputError(
                f"there is no parameter {quoted(name)}; this view takes {', '.join(self.settings)}"
            )
        setting = self.settings[name]
        try:
            value = setting.read(text)
        except ValueError:
            raise InputError(f"{name} takes {setting.accepts}, not {quoted(text)}") from None
        if name == "step" and value > (last := max(len(self.preset.steps), 1)):
            raise InputError(f"step takes a whole number from 1 to {last}, not {quoted(text)}")
        return value


def demos(app: str | None = None) -> list[Demo]:
    """Ours, then those in the file that PRML_PRESETS names."""
    return [demo for demo in _load(os.environ.get("PRML_PRESETS")) if app in (None, demo.app)]


def find(app: str, key: str) -> Demo:
    wanted = key.strip().lower()
    for demo in demos(app):
        if wanted in (demo.key, demo.preset.slug):
            return demo
    names = ", ".join(f"{d.preset.number or ''} {d.preset.slug}".strip() for d in demos(app))
    raise InputError(f"preset takes a number or name from {names}; not {quoted(key)}")


@cache
def _load(extra: str | None) -> list[Demo]:
    loaded: list[Demo] = list(_load(None)) if extra else []
    for file in [Path(extra)] if extra else presets.BUILT_IN:
        for preset in presets.load(file):
            demo = _join(preset)
            for other in (other.preset for other in loaded if other.app == demo.app):
                for key in ("slug", "number"):
                    if getattr(preset, key) and getattr(preset, key) == getattr(other, key):
                        raise preset.error(key, f"preset {other.slug!r} has it already")
            loaded.append(demo)
    return loaded


def _join(preset: presets.Preset) -> Demo:
    if preset.view not in views():
        raise preset.error("view", f"expected one of {', '.join(views())}")
    app, view = views()[preset.view]
    bare = Demo(preset, app, view)

    def checked(texts: dict[str, str], path: str) -> dict[str, Any]:
        values = {}
        for name, text in texts.items():
            try:
                values[name] = bare.read(name, text)
            except InputError as error:
                raise preset.error(f"{path}.{name}", str(error)) from None
        return values

    own = None
    if preset.data:
        if not issubclass(view.params, Training):
            raise preset.error("data", f"the view {preset.view!r} takes no data file")
        try:
            own = Sheet.open(preset.data.path).choose(preset.data.x, preset.data.t)
        except InputError as error:
            raise preset.error("data", str(error)) from None
    steps = [checked(s.values, f"steps[{i}].values") for i, s in enumerate(preset.steps, 1)]
    return Demo(preset, app, view, checked(preset.values, "values"), steps, own)
