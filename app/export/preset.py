"""The current state as an entry for a lecturer's own preset file."""

from typing import Any

import tomli_w

from app.state.state import State


def write(state: State) -> str:
    demo, own = state.demo, state.own
    values = demo.values | dict(state.picture.changed)
    entry: dict[str, Any] = {
        "slug": f"my-{demo.preset.slug}",
        "view": demo.preset.view,
        **{
            key: text
            for key in ("title", "text", "section", "notes")
            if (text := getattr(demo.preset, key))
        },
    }
    if own and own.origin:
        for name in ("upload", "x_column", "t_column"):
            values.pop(name, None)
        entry["data"] = {"file": own.origin, "x": own.columns[0], "t": own.columns[1]}
    entry["values"] = {
        name: value if isinstance(value, int | float | tuple) else demo.settings[name].write(value)
        for name, value in values.items()
    }
    return tomli_w.dumps({"preset": [entry]})
