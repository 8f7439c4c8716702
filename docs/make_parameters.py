"""Write docs/parameters.md from the declarations: `make docs`."""

from pathlib import Path

from app.params.kinds import declared
from app.state import catalogue
from app.state.catalogue import Page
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


def described(name, setting):
    about = setting.about
    meaning = f"{about.symbol} {about.meaning}".strip()
    return (
        f"`{name}`" + " †" * about.carried,
        meaning,
        setting.accepts,
        written(setting, setting.default),
    )


def section(app):
    demos, users = catalogue.demos(app), {}
    for demo in demos:
        for name, setting in declared(demo.view.params).items():
            users.setdefault(described(name, setting), []).append(demo.key)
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
    page = [described(name, setting) for name, setting in declared(Page).items()]
    parts = [
        INTRODUCTION.strip(),
        "## Every view",
        table(["Name", "Meaning", "Accepts", "Default"], page),
    ]
    return "\n\n".join(parts + [part for app in APPS for part in section(app)]) + "\n"


if __name__ == "__main__":
    TARGET.write_text(document(), encoding="utf-8")
