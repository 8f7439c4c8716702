"""Write a state as a self-contained TOML table, for a lecturer's own preset file."""

import hashlib
from typing import Any
from urllib.parse import quote, urlencode

import tomli_w

from app.kit.own_data_settings import OWN_DATA
from app.kit.params.settings import Values
from app.state import links, parts
from app.state.demo import Step
from app.state.page import PAGE
from app.state.sharing import shareable
from app.state.state import State


def write(state: State) -> str:
    preset = state.demo.preset
    words = ("title", "invite", "source", "section", "notes", "markdown", "placeholders", "free")
    table: dict[str, Any] = {"view": preset.view}
    table |= {key: getattr(preset, key) for key in words if getattr(preset, key)}
    table["text"] = state.text
    if preset.own_data_text != state.text:
        table["own_data_text"] = preset.own_data_text
    if state.values["only"] not in ("", parts.EVERYTHING):
        table["only"] = state.values["only"].split(",")
    table["values"] = _as_toml(state, _stated(state))
    if state.own:
        data = state.own.as_values()
        table["data"] = {"name": state.own.origin, "values": _as_toml(state, data)}
    if state.steps:
        table["steps"] = [_step(state, step) for step in state.steps]
    pinned = links.pinned(state)
    content = f"{tomli_w.dumps(table)}{state.values['pin']}".encode()
    slug = f"my-{preset.slug.removeprefix('my-')}-{hashlib.sha256(content).hexdigest()[:6]}"
    if pinned:
        table["values"]["pin"] = _pin(state, pinned, slug=slug)
    return tomli_w.dumps({"preset": [{"slug": slug} | table]})


def _picture(state: State) -> Values:
    """The parameters of the picture, but for those that name its data."""
    return {
        name: value
        for name, value in state.values.items()
        if name not in PAGE and name not in OWN_DATA and state.demo.settings[name].about.in_address
    }


def _stated(state: State) -> Values:
    """Return the values to save: those that differ from their defaults, or that the data set."""
    demo = state.demo
    derived = demo.view.params.starting_values(state.own, demo.defaults) if state.own else {}
    return {
        name: value
        for name, value in _picture(state).items()
        if name in derived or value != demo.settings[name].default
    }


def _differences(state: State, other: State) -> Values:
    return {name: v for name, v in _picture(other).items() if v != state.values[name]}


def _step(state: State, step: Step) -> dict[str, Any]:
    """Return a step's table, with its values rewritten relative to the saved picture."""
    cases = {"start": state.restarted(step.start), "values": state.restarted(step.values)}
    moves = {key: _as_toml(state, _differences(state, case)) for key, case in cases.items()}
    return step.words.table | moves


def _pin(state: State, pinned: State, *, slug: str) -> str:
    """Return the pin's query. A pin of the same preset and data refers to the saved preset."""
    if pinned.demo is not state.demo or pinned.own is not state.own:
        return shareable(pinned, with_data=True).query
    settings = state.demo.settings
    texts = {name: settings[name].write(v) for name, v in _differences(state, pinned).items()}
    return urlencode({"preset": slug} | texts, safe=",", quote_via=quote)


def _as_toml(state: State, values: Values) -> dict[str, Any]:
    """Convert `values` for TOML. Long lists become link text, which keeps them to one line."""
    return {
        name: value
        if isinstance(value, int | float | list)
        else state.demo.settings[name].write(value)
        for name, value in values.items()
    }
