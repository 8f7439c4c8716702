"""Convert the arrays that a person gives to a `Demo` into the values of a link."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np

import core
from app.kit.own_data import LARGEST, MAX_NAME, MAX_SHARED, SMALLEST, OwnData
from app.kit.params.kinds import Numbers
from app.readers.choices import Choices
from app.readers.rows import MAX_ROWS
from app.readers.sheet import Sheet
from app.readers.source import Source
from core.checks import real_array
from core.data import as_dataset


@dataclass(frozen=True, eq=False, kw_only=True)
class _Given(Sheet):
    """Data from Python that are too many for a link, in the form of an uploaded file's sheet."""

    own: OwnData

    def __bool__(self) -> bool:
        """Count as false, so that the page offers no columns to choose and no file to reread."""
        return False

    def choose(self, x: str = "", t: str = "") -> OwnData:
        return self.own


def as_numbers(setting: Numbers, given: Any) -> tuple[float, ...]:
    """Flatten a list, array or pandas column into the value of a `Numbers` parameter.

    It may also be given as rows: those of the parameter's table, or else pairs.
    """
    name = str(setting.name)
    array = real_array(name, given)
    width = len(setting.grid(array.size).columns) if setting.grid else 2
    if array.shape[1:] not in ((), (1,), (width,)):
        raise ValueError(f"{name} takes a flat list or rows of {width}, not shape {array.shape}")
    return tuple(array.ravel().tolist())


def as_link(given: Any) -> tuple[dict[str, Any], dict[str, Sheet]]:
    """Return the link's values for a `Dataset` or a pair (x, t), and the uploads that they name.

    Few enough points go into the link itself, and then there is no upload.
    """
    data = as_dataset("own", given)
    if not 2 <= len(data) <= MAX_ROWS:
        raise ValueError(f"own takes 2 to {MAX_ROWS:,} points, not {len(data):,}")
    numbers = np.concatenate([data.x, data.t])
    sizes = np.abs(numbers[numbers != 0])
    if ((sizes < SMALLEST) | (sizes > LARGEST)).any():
        raise ValueError(f"own takes numbers of sizes from {SMALLEST} to {LARGEST}, or 0")
    x, t = (None, None) if isinstance(given, core.Dataset) else given
    own = OwnData(data.standardised(), _name(x) or "x", _name(t) or "t", origin="Data from Python")
    if len(data) <= MAX_SHARED:
        return {"upload": "", **own.as_values()}, {}
    content = numbers.tobytes() + repr((own.x_name, own.t_name)).encode()
    tag = hashlib.sha256(content).hexdigest()[:16]
    return {"upload": tag}, {tag: _Given(own.origin, Choices(), Source(), own=own)}


def _name(column: object) -> str:
    """Return the name of a pandas column, or "" for anything else."""
    name = getattr(column, "name", None)
    return "".join(filter(str.isprintable, name))[:MAX_NAME] if isinstance(name, str) else ""
