"""Write docs/parameters.md from the declarations: `make docs`."""

from pathlib import Path

from app.params.settings import declared
from app.state import catalogue
from app.state.page import PAGE
from app.views.view import APPS

TARGET = Path(__file__).with_name("parameters.md")
INTRODUCTION = """# Parameters and readouts

Generated from the declarations by `make docs`. [Links](links.md) explains the syntax. A parameter
marked † is the person's own data, and is kept when they choose another preset on the page.
"""


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(c.replace("|", "\\|") for c in row) + " |" for row in lines)


def written(setting, value):
    if value is None or value == "":
        return "`off`" if getattr(setting, "optional", False) else "not set"
    text = setting.write(value)
    return f"`{text}`" if len(text) < 40 else "see the page"


def described(settings):
    """A row for each parameter that a link shows."""
    return [
        (
            f"`{name}` †" if setting.about.carried else f"`{name}`",
            setting.doc,
            setting.accepts,
            written(setting, setting.default),
        )
        for name, setting in settings.items()
        if setting.about.in_address
    ]


def section(app):
    entries, users = catalogue.entries(app), {}
    for entry in entries:
        for row in described(declared(entry.view.params)):
            users.setdefault(row, []).append(entry.key)
    presets = [
        [
            entry.key if entry.preset.number else "",
            f"`{entry.preset.slug}`",
            ", ".join(f"`{n}={entry.settings[n].write(v)}`" for n, v in entry.values.items()),
            ", ".join(f"`{name}`" for name in readouts(entry)),
        ]
        for entry in entries
    ]
    return [
        f"## /{app}",
        table(["Number", "Slug", "Starts at", "Readouts"], presets),
        table(
            ["Name", "Meaning", "Accepts", "Default", "Presets"],
            [[*row, ", ".join(keys)] for row, keys in users.items()],
        ),
    ]


def readouts(entry):
    return entry.view.measured(entry.view.params(**entry.values))


def document():
    parts = [
        INTRODUCTION.strip(),
        "## Every view",
        table(["Name", "Meaning", "Accepts", "Default"], described(PAGE)),
    ]
    return "\n\n".join(parts + [part for app in APPS for part in section(app)]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(document(), encoding="utf-8")
