"""The state: a preset and whatever differs from it. A scene depends on nothing else."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import quote

from app.data.own import OwnData, shared
from app.data.sheet import Sheet
from app.errors import InputError
from app.params.kinds import Settings, Values, declared
from app.state.catalogue import Demo, Page
from app.views.fitting.shared.training import OWN_DATA
from core.caching import cached_property

PAGE = declared(Page)


class MissingUploadError(InputError):
    """The link names a file that this visitor has not sent."""


@dataclass(frozen=True)
class State:
    """Build one with `State.of`, which drops values that equal the preset's."""

    demo: Demo
    changed: tuple[tuple[str, Any], ...] = ()
    own: OwnData | None = None
    uploads: Mapping[str, Sheet] = field(default_factory=dict, compare=False)

    @classmethod
    def of(cls, demo: Demo, values: Values, uploads: Mapping[str, Sheet]) -> "State":
        own = _own_data(demo, demo.defaults | dict(values), uploads)
        defaults = _defaults(demo, own)
        changed = tuple(
            (n, values[n]) for n in defaults if n in values and values[n] != defaults[n]
        )
        return cls(demo, changed, own, uploads)

    @cached_property
    def values(self) -> dict[str, Any]:
        return _defaults(self.demo, self.own) | dict(self.changed)

    @cached_property
    def params(self) -> Settings:
        given = {name: value for name, value in self.values.items() if name not in PAGE}
        params: Settings = self.demo.view.params(**given, **({"own": self.own} if self.own else {}))
        return params

    @cached_property
    def query(self) -> str:
        """The canonical link's query."""
        texts = ((name, self.demo.settings[name].write(value)) for name, value in self.changed)
        pairs = [("preset", self.demo.key), *texts]
        return "&".join(f"{name}={quote(text, safe=',')}" for name, text in pairs)

    @property
    def link(self) -> str:
        return f"{self.demo.app}?{self.query}"

    @property
    def private(self) -> bool:
        """Whether it shows an upload, which no other visitor may see."""
        return bool(self.values.get("upload"))

    @cached_property
    def picture(self) -> "State":
        """This state without the page's own parameters."""
        changed = tuple(item for item in self.changed if item[0] not in PAGE)
        return State(self.demo, changed, self.own, self.uploads)

    def updated(self, values: Values) -> "State":
        """The state after a person sets `values`."""
        settings = self.demo.settings
        cleared = {n: settings[n].default for name in values for n in settings[name].about.clears}
        return State.of(self.demo, dict(self.changed) | cleared | dict(values), self.uploads)

    def restarted(self, values: Values) -> "State":
        """`values` over the preset's own, on the page as it is set up."""
        page = {name: value for name, value in self.changed if name in PAGE}
        return State.of(self.demo, page | dict(values), self.uploads)

    def carried_to(self, demo: Demo) -> "State":
        """Another preset, keeping the person's data unless it brings a file of its own."""
        kept = {
            name: value
            for name, value in self.changed
            if self.demo.settings[name].about.carried
            and name in demo.settings
            and demo.settings[name].about.carried
            and (name in PAGE or not demo.own)
        }
        return State.of(demo, kept, self.uploads)

    def shareable(self, *, with_data: bool) -> "State":
        """What others can open: an upload is written into the link, or else left out."""
        if not (self.private and self.own):
            return self.updated({"pin": ""}) if "upload=" in self.values["pin"] else self
        kept = {name: value for name, value in self.changed if name not in (*OWN_DATA, "pin")}
        return State.of(self.demo, kept | (self.own.as_values() if with_data else {}), {})


def _own_data(demo: Demo, values: Values, uploads: Mapping[str, Sheet]) -> OwnData | None:
    if upload := values.get("upload"):
        if upload not in uploads:
            raise MissingUploadError(
                "upload names a file that stays in the browser it was opened in"
            )
        return uploads[upload].choose(values["x_column"], values["t_column"])
    if values.get("own_points"):
        return shared(values["own_points"], values["x_name"], values["t_name"])
    return demo.own


def _defaults(demo: Demo, own: OwnData | None) -> dict[str, Any]:
    """With a person's own data, α and β start from the data, unless their preset says otherwise."""
    if own is None or "alpha" not in demo.defaults:
        return demo.defaults
    return demo.defaults | own.precisions(demo.defaults["M"]) | demo.values
