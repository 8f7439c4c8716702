"""The state: a preset and whatever differs from it. A scene depends on nothing else."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from app.kit.own_data import OwnData
from app.kit.own_data_settings import OWN_DATA
from app.kit.params.kinds import Scalar
from app.kit.params.settings import Settings, Values
from app.state.demo import LoadedDemo, Step
from app.state.page import PAGE
from app.state.uploads import Uploads, named_data


@dataclass(frozen=True, eq=False, kw_only=True)
class State:
    """A demo, the values that differ from its preset, and any data of the person's own.

    Build one with `State.of`. Two are equal if they have the same link and the same data.
    """

    demo: LoadedDemo
    changed: Values
    """The values that differ from the preset's, in the order in which they are declared."""
    own: OwnData | None
    uploads: Uploads

    @classmethod
    def of(
        cls, demo: LoadedDemo, values: Values, uploads: Uploads, *, chosen: Collection[str] = ()
    ) -> State:
        """Build a state from `values`, dropping those that equal the preset's.

        A number that carries over between demos is kept anyway if it is among `chosen`, because the
        next preset may have a different default for it.
        """
        own = named_data({**demo.defaults, **values}, uploads) or demo.own
        defaults = _defaults(demo, own)

        def is_kept(name: str) -> bool:
            setting = demo.settings[name]
            stays = name in chosen and isinstance(setting, Scalar) and setting.about.carried
            return stays or values[name] != defaults[name]

        changed = {name: values[name] for name in defaults if name in values and is_kept(name)}
        return cls(demo=demo, changed=changed, own=own, uploads=uploads)

    @cached_property
    def _identity(self) -> tuple[Any, ...]:
        items = ((n, tuple(v) if isinstance(v, list) else v) for n, v in self.changed.items())
        return self.demo, self.own, *items

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._identity == other._identity

    @cached_property
    def values(self) -> dict[str, Any]:
        return {**_defaults(self.demo, self.own), **self.changed}

    @cached_property
    def params(self) -> Settings:
        if self.picture is not self:
            return self.picture.params
        settings = self.demo.settings
        given = {
            name: value
            for name, value in self.values.items()
            if name not in PAGE and value is not settings[name].default
        }
        if self.own:
            given["own"] = self.own
        params: Settings = self.demo.view.params(**given)
        return params

    @cached_property
    def _pairs(self) -> dict[str, str]:
        settings = self.demo.settings
        texts = {"preset": self.demo.key} | {
            n: settings[n].write(v) for n, v in self.changed.items()
        }
        return {name: f"{name}={quote(text, safe=',')}" for name, text in texts.items()}

    @cached_property
    def query(self) -> str:
        """The canonical link's query."""
        unsaid = [name for name in self.changed if not self.demo.settings[name].about.in_address]
        return "&".join(pair for name, pair in self._pairs.items() if name not in unsaid)

    @property
    def link(self) -> str:
        return f"{self.demo.app}?{self.query}"

    @property
    def base(self) -> str:
        """The link that the page's next changes are applied to.

        Unlike `link`, it includes the parameters that are left out of the address bar.
        """
        return f"{self.demo.app}?{'&'.join(self._pairs.values())}"

    @property
    def private(self) -> bool:
        """Whether it shows an upload, which no other visitor may see."""
        return bool(self.values.get("upload"))

    @property
    def text(self) -> str:
        """The preset's sentences, in the version that suits the data on show."""
        preset = self.demo.preset
        return preset.text if self.own is self.demo.own else preset.own_data_text

    @property
    def steps(self) -> Sequence[Step]:
        """The preset's steps, unless a person has brought data that the steps are not about."""
        return () if any(name in OWN_DATA for name in self.changed) else self.demo.steps

    @property
    def picture(self) -> State:
        """This state without the page's own parameters."""
        return self if PAGE.keys().isdisjoint(self.changed) else self._without_page

    @cached_property
    def _without_page(self) -> State:
        return replace(self, changed={n: v for n, v in self.changed.items() if n not in PAGE})

    def updated(self, values: Values) -> State:
        """The state after a person sets `values`."""
        settings = self.demo.settings
        cleared = {n: settings[n].default for name in values for n in settings[name].about.clears}
        untouched = self.changed.keys() - values.keys()
        merged = {**self.changed, **cleared, **values}
        return State.of(self.demo, merged, self.uploads, chosen=untouched)

    def restarted(self, values: Values) -> State:
        """Return to the preset's values and apply `values`, keeping the page's parameters."""
        page = {name: value for name, value in self.changed.items() if name in PAGE}
        return State.of(self.demo, {**page, **values}, self.uploads)

    def carried_to(self, demo: LoadedDemo) -> State:
        """Return the state that opens `demo` with the person's data and carried settings.

        If that demo cannot show the data, the `carry` parameter keeps them for a later one.
        """

        def is_carried(name: str) -> bool:
            ends = self.demo.settings[name], demo.settings.get(name)
            fits = name in PAGE or (demo.app == self.demo.app and not demo.own)
            return fits and all(setting and setting.about.carried for setting in ends)

        kept = {name: value for name, value in self.changed.items() if is_carried(name)}
        own = {n: self.demo.settings[n].write(v) for n, v in self.changed.items() if n in OWN_DATA}
        own = own or self.waiting_data
        if "upload" in demo.settings and not demo.own:
            kept |= {name: demo.read(name, text) for name, text in own.items()} | {"carry": ""}
        else:
            kept["carry"] = urlencode(own, safe=",", quote_via=quote)
        return State.of(demo, kept, self.uploads, chosen=kept)

    @property
    def waiting_data(self) -> dict[str, str]:
        """The link text of the own data in `carry`, by parameter."""
        return {name: text for name, text in parse_qsl(self.values["carry"]) if name in OWN_DATA}


def _defaults(demo: LoadedDemo, own: OwnData | None) -> dict[str, Any]:
    """Return the demo's default values, adjusted to suit the data `own`.

    A value that the preset sets is not adjusted.
    """
    if own is None:
        return demo.defaults
    starts = demo.view.params.starting_values(own, demo.defaults)
    return {**demo.defaults, **starts, **demo.values}
