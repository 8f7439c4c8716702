"""Write docs/core.md from the docstrings of all that `core.__all__` names: `make docs`."""

import inspect
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import core

TARGET = Path(__file__).with_name("core.md")
INTRODUCTION = Path(__file__).with_name("core.md.in")
_SECTION = re.compile(r"(Args|Attributes|Returns):\n")


class Docstring(NamedTuple):
    text: str
    sections: dict[str, str]
    example: str

    @classmethod
    def of(cls, thing):
        prose, prompt, example = (inspect.getdoc(thing) or "").partition(">>> ")
        text, *rest = _SECTION.split(prose)
        return cls(text.strip(), dict(zip(rest[::2], rest[1::2], strict=True)), prompt + example)

    def named(self, section):
        """The meaning of each name under Args or Attributes."""
        _, *rest = re.split(r"(?m)^    (\w+): ", self.sections.get(section, ""))
        return {name: " ".join(text.split()) for name, text in zip(*[iter(rest)] * 2, strict=True)}


def public():
    """The functions and classes, by name, in the order of their modules and lines."""
    things = {name: getattr(core, name) for name in core.__all__}
    ours = [
        (thing.__module__, inspect.getsourcelines(thing)[1], name)
        for name, thing in things.items()
        if callable(thing) and thing.__module__.startswith("core.")
    ]
    return {name: things[name] for *_, name in sorted(ours)}


def members(thing):
    """A class's methods and properties, except those marked `:meta private:`."""
    kinds = property | cached_property | classmethod
    return {
        name: getattr(thing, name)
        for name, member in vars(thing).items()
        if (inspect.isfunction(member) or isinstance(member, kinds))
        and not name.startswith("_")
        and ":meta private:" not in (member.__doc__ or "")
    }


def arguments(thing):
    found = inspect.signature(thing).parameters.values() if callable(thing) else ()
    return [each.replace(annotation=each.empty) for each in found if each.name != "self"]


def call(name, thing):
    return f"{name}{inspect.Signature(arguments(thing))}" if callable(thing) else name


def entry(name, thing):
    doc = Docstring.of(thing)
    parts = [f"### {name}"]
    if "Args" in doc.sections or inspect.isfunction(thing):
        parts.append(f"`{call(name, thing)}`")
    parts.append(doc.text)
    items = [f"- `{argument}`: {text}" for argument, text in doc.named("Args").items()]
    if "Returns" in doc.sections:
        items.append(f"- **Returns:** {' '.join(doc.sections['Returns'].split())}")
    items += [f"- `.{attribute}`: {text}" for attribute, text in doc.named("Attributes").items()]
    examples = [doc.example]
    for member_name, member in members(thing).items():
        said = Docstring.of(member)
        items.append(f"- `.{call(member_name, member)}`: {' '.join(said.text.split())}")
        examples.append(said.example)
    example = "\n".join(filter(None, examples)).replace(">>> import core\n", "")
    return "\n\n".join([*parts, "\n".join(items), f"```pycon\n{example}\n```"])


def document():
    modules = {}
    for name, thing in public().items():
        modules.setdefault(inspect.getmodule(thing), {})[name] = thing
    contents, entries = ["| Subject | Names |", "|---|---|"], []
    for module, things in modules.items():
        subject = module.__doc__.splitlines()[0].rstrip(".")
        links = ", ".join(f"[`{name}`](#{name.lower()})" for name in things)
        contents.append(f"| {subject} | {links} |")
        entries += [f"## {subject}", *(entry(name, thing) for name, thing in things.items())]
    introduction = INTRODUCTION.read_text("utf-8").replace("{contents}", "\n".join(contents))
    return "\n\n".join([introduction.strip(), *entries]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(document(), encoding="utf-8")
