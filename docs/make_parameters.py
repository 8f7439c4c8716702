"""Write docs/parameters.md from the declarations: `make docs`."""

from pathlib import Path

from app.kit.params.settings import declared
from app.kit.view import APPS
from app.state import catalogue
from app.state.page import PAGE

TARGET = Path(__file__).with_name("parameters.md")
INTRODUCTION = """# Parameters and readouts

Generated from the declarations by `make docs`. [Links](links.md) explains the syntax. A parameter
marked † is kept when a person chooses another preset on the page.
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
    demos, users = catalogue.demos(app), {}
    for demo in demos:
        for row in described(declared(demo.view.params)):
            users.setdefault(row, []).append(demo.key)
    presets = [
        [
            demo.key if demo.preset.number else "",
            f"`{demo.preset.slug}`",
            ", ".join(f"`{n}={demo.settings[n].write(v)}`" for n, v in demo.values.items()),
            ", ".join(f"`{name}`" for name in readouts(demo)),
        ]
        for demo in demos
    ]
    return [
        f"## /{app}",
        table(["Number", "Slug", "Starts at", "Readouts"], presets),
        table(
            ["Name", "Meaning", "Accepts", "Default", "Presets"],
            [[*row, ", ".join(keys)] for row, keys in users.items()],
        ),
    ]


def readouts(demo):
    return demo.view.measured(demo.view.params(**demo.values))


def document():
    parts = [
        INTRODUCTION.strip(),
        "## Every view",
        table(["Name", "Meaning", "Accepts", "Default"], described(PAGE)),
    ]
    return "\n\n".join(parts + [part for app in APPS for part in section(app)]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(document(), encoding="utf-8")
