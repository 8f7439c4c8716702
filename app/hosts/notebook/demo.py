"""Define `Demo`, a param object that stays in step with every page that shows it."""

import copy
import uuid
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import panel as pn
import param
from panel.viewable import Viewer
from param.parameterized import batch_call_watchers, edit_constant

from app import export
from app.errors import InputError, quoted
from app.hosts.notebook import arrays, static_image
from app.hosts.notebook.kernel import load_panel, running_kernel
from app.hosts.panel.bridge import Bridge
from app.hosts.panel.component import Component
from app.kit.own_data_settings import OWN_DATA, TakesData
from app.kit.params.kinds import Numbers, Real, RealOrOff
from app.kit.params.settings import declared
from app.kit.view import APPS, View
from app.questions.checking import check_course
from app.questions.screens import StepScreens
from app.readers.sheet import Sheet
from app.session.host import Host
from app.session.renderer import Renderer
from app.session.session import Session
from app.state import links
from app.state.catalogue import Catalogue, current_catalogue
from app.state.state import State

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_FRAMES_KEPT = 32

# A stock slider cannot show None, and raises an error when it is given one.
pn.Param.mapping[RealOrOff] = pn.widgets.LiteralInput
# Nor does it have a log scale, which is what a number without a step is moved on.
pn.Param.mapping[Real] = lambda p: pn.widgets.FloatSlider if p.step else pn.widgets.LiteralInput


class Demo(Viewer):
    """A live demo for a notebook's cell or a Panel layout, whose parameters Python can set.

    It has a parameter for each that its view's links take, such as `M`, and `own` if the view
    can show a person's data. docs/parameters.md lists them.

    Args:
        link: A preset's name, such as "regularisation", or a link, with or without its host.
        height: In pixels.
        width: In pixels. By default it fills the width that it is given.
        presets: A preset file of your own, whose demos `link` may then name.
        values: Parameters to set, such as `M=12` or `own=(x, t)`.

    >>> demo = Demo("regularisation", M=3)
    >>> demo.ln_lambda = -5
    >>> demo.link, round(demo.readouts["test_rms"], 3)
    ('curve_fitting?preset=4&M=3&ln_lambda=-5', 0.475)
    """

    link = param.String(precedence=-1, doc="The link to this picture. Set it to open another.")
    readouts = param.Dict(
        {}, constant=True, precedence=-1, doc="The numbers that `prml-demos values` prints."
    )

    def __new__(cls, link: str, *, presets: str | Path | None = None, **_: Any) -> Demo:
        catalogue = Catalogue(Path(presets)) if presets else current_catalogue()
        check_course(catalogue)
        state = _open(link, {}, catalogue)
        instance = super().__new__(_with_parameters(cls, state.demo.view))
        vars(instance)["_opened"] = state
        return instance

    def __init__(
        self,
        link: str,
        *,
        height: int = 540,
        width: int | None = None,
        presets: str | Path | None = None,
        **values: Any,
    ) -> None:
        state = vars(self).pop("_opened")
        super().__init__(name=state.demo.preset.menu)  # type: ignore[no-untyped-call]
        sizing = "fixed" if width else "stretch_width"
        self._layout: dict[str, Any] = {"height": height, "width": width, "sizing_mode": sizing}
        self._components = WeakSet[Component]()
        self._uploads: dict[str, Sheet] = {}
        self._renderer = Renderer(
            StepScreens(), size=_FRAMES_KEPT, uploads=self._uploads, catalogue=state.demo.catalogue
        )
        self._take(state)
        self.param.watch(self._set, list(self._values))
        for name in values.keys() - self._values.keys():
            raise TypeError(self._no_such(name))
        # Data bring starting values of their own, which the other arguments then override.
        if "own" in values:
            self.own = values.pop("own")
        self.param.update(**values)
        load_panel()

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_"):
            if name not in self.param:
                raise AttributeError(self._no_such(name))
            if isinstance(setting := self.param[name], Numbers) and value is not None:
                value = arrays.as_numbers(setting, value)
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return f"Demo({self.link!r})" if len(self.link) < 200 else f"<Demo: {self.name}>"

    def figure(self) -> Figure:
        """Return the picture as a new matplotlib figure, as `prml-demos export` draws it."""
        figure = export.figure(StepScreens().screen(self._state))
        # Jupyter knows how to show a figure only once pyplot has been used.
        vars(figure)["_repr_png_"] = partial(static_image.png, figure)
        return figure

    def __panel__(self) -> Component:
        bridge = partial(
            Bridge,
            # A host for each page, as a kernel may answer each output on another thread.
            open_session=lambda send: Session(Host(self._renderer), send),
            link=lambda: self._state.updated({"embed": True, "theme": "auto"}).link,
            moved=self._moved,
        )
        component = Component(bridge, title=self._state.demo.preset.title, **self._layout)
        self._components.add(component)
        return component

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> Any:
        component = self.__panel__()
        component.placeholder = f"still-{uuid.uuid4().hex}"
        bundle, metadata = component._repr_mimebundle_() if running_kernel() else ({}, {})  # type: ignore[no-untyped-call]
        height = self._layout["height"]
        return static_image.add_to(
            bundle, self._state, id=component.placeholder, height=height
        ), metadata

    def _no_such(self, name: str) -> str:
        known = ", ".join(each for each in self._values if each != "readouts")
        return f"there is no parameter {quoted(name)}; this demo takes {known}"

    def _set(self, *events: param.parameterized.Event) -> None:
        """Apply the parameters that Python has set, and ignore those that `_take` itself set."""
        now = {event.name: getattr(self, event.name) for event in events}
        changed = {n: v for n, v in now.items() if not _same(n, v, self._values[n])}
        if not changed:
            return
        try:
            self._take(self._after(changed))
        except ValueError:
            self.param.update({name: self._values[name] for name in changed})
            raise

    def _after(self, changed: dict[str, Any]) -> State:
        """Return the state that results from the changed parameters."""
        state, values = self._state, dict(changed)
        if "link" in values:
            state = self._of_this_view(values.pop("link"))
        if "own" in values:
            own = values.pop("own")
            named, sheets = ({"upload": ""}, {}) if own is None else arrays.as_link(own)
            # The upload before stays, for the Undo that the page may be offering.
            for tag in list(self._uploads)[:-1]:
                del self._uploads[tag]
            self._uploads.update(sheets)
            values |= named
        # A link that names no upload was read without ours.
        state = State.of(state.demo, state.changed, self._uploads, chosen=state.changed)
        # Through the link and back, so that the parameters hold exactly what the page shows.
        state = links.read_strictly(state.updated(values).link, self._uploads, state.demo.catalogue)
        if state.own and (idle := changed.keys() & state.params.unused()):
            raise InputError(f"{min(idle)} does not act on own data; set own = None first")
        return state

    def _of_this_view(self, link: str) -> State:
        state = _open(link, self._uploads, self._state.demo.catalogue)
        if state.demo.view is not self._state.demo.view:
            raise InputError(f"{quoted(link)} is of another view, and needs a Demo of its own")
        return state

    def _moved(self, link: str, session: Session) -> None:
        """Follow a change that a person has made on one page."""
        try:
            state = self._of_this_view(link)
        except InputError:
            self._take(self._state)
        else:
            self._take(state, origin=session)

    def _take(self, state: State, *, origin: Session | None = None) -> None:
        """Adopt the state: update the parameters, and every page except that of `origin`."""
        view = state.demo.view
        values = {name: copy.copy(state.values[name]) for name in _offered(view)}
        values |= {"link": state.link, "readouts": view.readouts(state.params)}
        if "own" in self.param:
            is_kept = "_state" in vars(self) and state.own is self._state.own
            pair = state.own and (state.own.data.x, state.own.data.t)
            values["own"] = self._values["own"] if is_kept else pair
        self._state: State = state
        self._values: dict[str, Any] = values
        for component in list(self._components):
            component.bridge.follow(but=origin)
        changed = {n: v for n, v in values.items() if not _same(n, v, getattr(self, n))}
        with batch_call_watchers(self), edit_constant(self):
            self.param.update(changed)


def _same(name: str, one: Any, other: Any) -> bool:
    return one is other or (name != "own" and one == other)


def _open(link: str, uploads: Mapping[str, Sheet], catalogue: Catalogue) -> State:
    """Return the state of a link or a preset's name, without the modes `embed` and `present`."""
    if not isinstance(link, str):
        raise TypeError(f"link must be text, not {type(link).__name__}")
    name, _, query = link.partition("?")
    if name not in APPS and "/" not in name:
        named = {demo.preset.slug: demo for demo in catalogue.demos}
        if name not in named:
            raise InputError(f"there is no demo {quoted(name)}; there are {', '.join(named)}")
        link = f"{named[name].app}?preset={name}&{query}"
    return links.read_strictly(link, uploads, catalogue).updated(
        {"embed": False, "present": False, "theme": "usual"}
    )


@cache
def _offered(view: View[Any]) -> list[str]:
    """Return the names of a view's link parameters, except those that `own` stands for."""
    found = declared(view.params).items()
    return [name for name, setting in found if setting.about.in_address and name not in OWN_DATA]


@cache
def _with_parameters(base: Any, view: View[Any]) -> type[Demo]:
    """Return a subclass of `Demo` with the view's parameters, as param declares them on classes."""
    members = {name: copy.deepcopy(view.params.param[name]) for name in _offered(view)}
    if issubclass(view.params, TakesData):
        doc = "A person's data: a pair (x, t) or a core.Dataset. None gives the seeded data."
        members["own"] = param.Parameter(None, precedence=-1, doc=doc)
    return type(base.__name__, (base,), members | {"__module__": base.__module__})
