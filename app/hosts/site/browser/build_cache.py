"""What is slow to make at each start. The build's rehearsal makes it, and the site carries it."""

import dataclasses
import hashlib
import marshal
from collections.abc import Callable
from pathlib import Path
from typing import Any

FOLDER = Path("/kept")


def made_from(source: str, make: Callable[[], bytes]) -> bytes:
    file = FOLDER / hashlib.sha256(source.encode()).hexdigest()[:16]
    try:
        return file.read_bytes()
    except FileNotFoundError:
        FOLDER.mkdir(exist_ok=True)
        file.write_bytes(content := make())
        return content


def keep_dataclass_methods() -> None:
    """`dataclasses` writes each class's methods as source, and would compile them every time."""

    def run(source: str, *namespaces: Any) -> None:
        code = made_from(source, lambda: marshal.dumps(compile(source, "<string>", "exec")))
        exec(marshal.loads(code), *namespaces)

    vars(dataclasses)["exec"] = run
