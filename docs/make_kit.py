"""Write docs/kit.md and its picture of the styles from the kit's source: `make docs`."""

import ast
import dataclasses
import inspect
import re
import sys
from itertools import pairwise
from pathlib import Path

import numpy as np

from app import kit
from app.export import drawing
from app.kit.params.base import About, Setting
from app.kit.scene.styles import STYLES

TARGET = Path(__file__).with_name("kit.md")
PICTURE = Path(__file__).with_name("styles.svg")
INTRODUCTION = """# The kit

This is every name that [a view](views.md) may import from `app.kit`. `make docs` generates it.

## Styles

A mark's `style` is one of these names. Each is shown as a line, as points and as an area.

![Each style as a line, points and an area](styles.svg)

| To draw | Use |
|---|---|
| A result, which Pin keeps and an arrow marks if it leaves the plot | `first`, `second`, `third` |
| A band around one of those | An `Area` in the same style, which is drawn pale |
| The true function | `truth` |
| Data points, from few to many | `data`, `medium_data`, `small_data`, `dense_data` |
| Bars | `first_bar`, `second_bar`, `third_bar` |
| A reference line, or a label | `guide`, `thin`, `ink` |
"""
SECTIONS = {
    "The view": ["view", "errors"],
    "Parameters": ["settings", "kinds", "seeds", "units"],
    "The scene": ["scene", "axes", "setters"],
    "Marks": ["marks"],
    "Ready-made plots": ["sweeps", "bars", "gaussians"],
    "Formatting numbers": ["formatting"],
    "A person's own data": ["own_data_settings", "own_data"],
}
"""The headings of the page, each with the modules whose names go under it."""
_COLUMNS = 4


def signature(name, thing):
    """Return the call, without types. `**options` stands for the options of every parameter."""
    found = inspect.signature(thing.__init__ if inspect.isclass(thing) else thing).parameters
    bare = [each.replace(annotation=each.empty) for each in found.values() if each.name != "self"]
    text = f"{name}{inspect.Signature(bare)}"
    return re.sub(
        r"<function (\w+) .*?>", r"\1", re.sub(r"<factory>|<function \S*>.*?>", "…", text)
    )


def documented(body):
    """Yield the name and docstring of each assignment that has a docstring under it."""
    for field, below in pairwise(body):
        if isinstance(field, ast.AnnAssign | ast.Assign) and isinstance(below, ast.Expr):
            target = field.target if isinstance(field, ast.AnnAssign) else field.targets[0]
            yield target.id, " ".join(below.value.value.split())


def parsed(thing):
    return ast.parse(inspect.getsource(thing))


def field_notes(thing):
    """Return a list item for each field of a dataclass that has a docstring."""
    bases = filter(dataclasses.is_dataclass, thing.__mro__)
    notes = (note for base in bases for note in documented(parsed(base).body[0].body))
    return [f"- `{name}`: {text}" for name, text in notes]


def member_notes(thing):
    """Return a list item for each public method and property that has a docstring."""
    notes = []
    for node in parsed(thing).body[0].body:
        is_public = isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
        if is_public and (text := ast.get_docstring(node)):
            member = getattr(thing, node.name)
            call = signature(node.name, member) if callable(member) else node.name
            notes.append(f"- `.{call}`: {' '.join(text.split())}")
    return notes


def described(name, thing):
    """Return the entry of a class or function. It reads the source, as param rewrites `__doc__`."""
    call, notes = signature(name, thing), []
    if inspect.isclass(thing):
        if issubclass(thing, kit.Settings):
            call = f"class Params({name})"
        elif issubclass(thing, Exception):
            call = f"raise {name}(message)"
        # A view only declares its parameters, and never calls their methods.
        notes = [] if issubclass(thing, Setting) else field_notes(thing) + member_notes(thing)
    prose = ast.get_docstring(parsed(thing).body[0]).partition(">>> ")[0].strip()
    return "\n\n".join(filter(None, [f"### {name}", f"`{call}`", prose, "\n".join(notes)]))


def entries(module, names):
    """Return the entries of these names, in the order in which the module defines them."""
    body = parsed(module).body
    defined = [node.name for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)]
    found = [described(name, getattr(module, name)) for name in defined if name in names]
    return found + [f"### {name}\n\n{text}" for name, text in documented(body) if name in names]


def document():
    imports = [node for node in parsed(kit).body if isinstance(node, ast.ImportFrom)]
    by_module = {
        node.module.rpartition(".")[2]: entries(
            sys.modules[node.module], [alias.name for alias in node.names]
        )
        for node in imports
    }
    options = "### Options of every parameter\n\nThese are the `**options` of each kind below.\n"
    by_module["kinds"].insert(0, "\n".join([options, *field_notes(About)]))
    parts = [INTRODUCTION.strip()]
    for heading, modules in SECTIONS.items():
        parts += [f"## {heading}", *(entry for name in modules for entry in by_module[name])]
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
