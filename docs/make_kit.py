"""Write docs/kit.md and its picture of the styles from the kit's source: `make docs`."""

import ast
import dataclasses
import inspect
import re
import textwrap
from itertools import pairwise
from pathlib import Path

import numpy as np

from app import kit
from app.export import drawing
from app.kit.params.base import About
from app.kit.scene.styles import STYLES

TARGET = Path(__file__).with_name("kit.md")
PICTURE = Path(__file__).with_name("styles.svg")
INTRODUCTION = """# The kit

Every name that [a view](views.md) may import from `app.kit`. `make docs` generates this page.

## Styles

A mark's `style` is one of these names. Each is shown as a line, as points and as an area. `first`,
`second` and `third` are for results: Pin keeps them, and an arrow shows where they leave the plot.

![Each style as a line, points and an area](styles.svg)

## Options of every parameter
"""
_COLUMNS = 4


def signature(name, thing):
    """The call, without types. `**options` stands for the options of every parameter."""
    found = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing).parameters
    bare = [each.replace(annotation=each.empty) for each in found.values() if each.name != "self"]
    text = f"{name}{inspect.Signature(bare)}"
    return re.sub(
        r"<function (\w+) .*?>", r"\1", re.sub(r"<factory>|<function \S*>.*?>", "…", text)
    )


def field_notes(thing):
    """A list item for each field that has a docstring under it."""
    notes = {}
    for base in reversed(thing.__mro__):
        if dataclasses.is_dataclass(base):
            body = ast.parse(textwrap.dedent(inspect.getsource(base))).body[0].body
            for field, below in pairwise(body):
                if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr):
                    notes[field.target.id] = " ".join(below.value.value.split())
    return "\n".join(f"- `{name}`: {text}" for name, text in notes.items())


def described(name, thing):
    is_settings = inspect.isclass(thing) and issubclass(thing, kit.Settings)
    call = f"class Params({name})" if is_settings else signature(name, thing)
    prose = (inspect.getdoc(thing) or "").partition(">>> ")[0].strip()
    if is_settings:  # param rewrites the docstrings of its classes
        prose = ast.get_docstring(ast.parse(inspect.getsource(thing)).body[0]) or ""
    parts = [f"### {name}", f"`{call}`", prose]
    if inspect.isclass(thing):
        methods = [
            f"- `.{signature(each, member)}`: {' '.join(member.__doc__.split())}"
            for each, member in vars(thing).items()
            if inspect.isfunction(member) and member.__doc__ and not each.startswith("_")
        ]
        parts.append("\n".join(filter(None, [field_notes(thing), *methods])))
    return "\n\n".join(filter(None, parts))


def document():
    modules = {}
    for name in kit.__all__:
        thing = getattr(kit, name)
        if inspect.isfunction(thing) or type(thing).__name__.endswith(("type", "Metaclass")):
            modules.setdefault(inspect.getmodule(thing), []).append(described(name, thing))
    parts = [INTRODUCTION.strip(), field_notes(About)]
    for module in sorted(modules, key=lambda module: module.__name__):
        parts += [f"## {re.split(r'[.:]', module.__doc__)[0]}", *modules[module]]
    return "\n\n".join(parts) + "\n"


def picture():
    names = [name for name in STYLES if not re.search(r"^pinned_|_band$|^grey", name)]
    rows, marks = -(-len(names) // _COLUMNS), []
    for i, name in enumerate(names):
        x, y = 4.0 * (i // rows), -float(i % rows)
        marks += [
            kit.Label(x + 1.9, y, name, style="ink", side="right"),
            kit.Line([x, x + 0.6], [y, y], style=name),
            kit.Points(x + 0.9, y, style=name),
            kit.Area(np.array([x + 1.2, x + 1.8]), lower=y - 0.3, upper=y + 0.3, style=name),
        ]
    x, y = kit.Axis("", -0.2, 4 * _COLUMNS, marked=()), kit.Axis("", -rows, 1, marked=())
    figure = drawing.draw([[kit.Plot("styles", x=x, y=y, marks=marks)]])
    figure.set_size_inches(9, 5)
    figure.axes[0].set_aspect("auto")
    return figure


if __name__ == "__main__":
    TARGET.write_text(document(), encoding="utf-8")
    PICTURE.write_bytes(drawing.encode(picture(), "svg"))
