"""A Python script that recomputes a view's readouts, from the source of its own `measure`."""

import inspect
import textwrap
from collections.abc import Callable
from string import Template
from typing import Any

from app.state.state import State
from app.views.view import as_json

_SCRIPT = Template('''\
"""Print the readouts of the view "$view" as JSON. `core` comes with the prml-demos package."""

import json
import math
from typing import Any

import numpy as np

import core


$functions


readouts = $measure(
$arguments
)
print(json.dumps({name: as_json(value) for name, value in readouts.items()}))
''')


def write(state: State) -> str:
    view = state.demo.view
    functions = "\n\n\n".join(
        inspect.getsource(f).strip() for f in [*_with_helpers(view.measure), as_json]
    )
    arguments = (
        textwrap.fill(f"{name}={state.params.source(name)},", 96, initial_indent=" " * 4,
                      subsequent_indent=" " * 8, break_on_hyphens=False)
        for name in view.inputs
    )  # fmt: skip
    return _SCRIPT.substitute(
        view=state.demo.preset.view,
        functions=functions,
        measure=view.measure.__name__,
        arguments="\n".join(arguments),
    )


def _with_helpers(function: Callable[..., Any]) -> list[Callable[..., Any]]:
    """The functions that `function` calls by their bare names, and then itself."""
    called = inspect.getclosurevars(function).globals.values()
    direct = [value for value in called if inspect.isfunction(value) and value is not function]
    helpers = [inner for helper in direct for inner in _with_helpers(helper)]
    return [*dict.fromkeys(helpers), function]
