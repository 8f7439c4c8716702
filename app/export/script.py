"""Write a Python script that recomputes a view's readouts, from the source of its `measure`."""

import ast
import inspect
import textwrap
from collections.abc import Callable
from string import Template
from typing import Any

import numpy as np

from app.kit.view import as_json
from app.state.state import State

_IMPORTED = ("json", "math", "Any", "np", "core")
_SCRIPT = Template('''\
"""Print the readouts of the preset "$view" as JSON. `core` comes with the prml-demos package."""

import json
import math
from typing import Any

import numpy as np

import core


$definitions


readouts = $measure(
$arguments
)
print(json.dumps({name: as_json(value) for name, value in readouts.items()}))
''')


def write(state: State) -> str:
    """Return the script for the values of this state."""
    view = state.demo.view
    arguments = (
        textwrap.fill(f"{name}={state.params.as_python(name)},", 96, initial_indent=" " * 4,
                      subsequent_indent=" " * 8, break_on_hyphens=False)
        for name in view.inputs
    )  # fmt: skip
    return _SCRIPT.substitute(
        view=state.demo.preset.slug,
        definitions="\n\n\n".join(dict.fromkeys([*_sources(view.measure), *_sources(as_json)])),
        measure=view.measure.__name__,
        arguments="\n".join(arguments),
    )


def _sources(function: Callable[..., Any]) -> list[str]:
    """Return the source for each global name that `function` uses, and then its own source."""
    sources = []
    for name, value in sorted(_globals_of(function).items()):
        if inspect.isfunction(value) and not value.__module__.startswith("core"):
            sources += [] if value is function else _sources(value)
        elif inspect.ismodule(value):
            sources += [] if name in _IMPORTED else [f"import {value.__name__} as {name}"]
        elif callable(value):
            sources += [] if name in _IMPORTED else [f"from {value.__module__} import {name}"]
        elif isinstance(value, np.ndarray):
            sources.append(f"{name} = np.array({value.tolist()})")
        else:
            sources.append(f"{name} = {value!r}")
    return [*sources, inspect.getsource(function).strip()]


def _globals_of(function: Callable[..., Any]) -> dict[str, Any]:
    tree = ast.parse(inspect.getsource(function))
    names = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    used = names - set(function.__code__.co_varnames)
    return {name: value for name, value in function.__globals__.items() if name in used}
