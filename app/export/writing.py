"""Write a command's output so that no input, and no earlier file, is lost."""

import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path

from app.errors import InputError
from app.state import catalogue


def write_file(path: Path, content: bytes, *, inputs: Iterable[Path] = ()) -> None:
    """Replace `path` all at once, so that a write that fails leaves the old file whole.

    Raises InputError if `path` is one of the `inputs`, or a file that a preset is read from.
    """
    if path.exists() and any(map(path.samefile, [*inputs, *catalogue.current_catalogue().files()])):
        raise InputError(f"{path} is one of this command's inputs; choose another output")
    target = path.resolve()
    draft = target.with_name(f".{secrets.token_hex(4)}.part")
    try:
        draft.write_bytes(content)
        if target.exists():
            target.open("ab").close()  # a file that is marked read-only must stay as it is
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    finally:
        draft.unlink(missing_ok=True)
