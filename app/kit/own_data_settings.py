"""Declare the parameters by which a link names a person's own data."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import param

from app.errors import InputError
from app.kit.own_data import LARGEST, MAX_NAME, MAX_SHARED, SMALLEST, OwnData, shared
from app.kit.params.kinds import Numbers, Text
from app.kit.params.numerals import read_number
from app.kit.params.settings import Settings, Values

OWN_DATA = ("upload", "x_column", "t_column", "own_points", "x_name", "t_name")


def _valid_pairs(values: tuple[float, ...]) -> bool:
    sized = all(v == 0 or SMALLEST <= abs(v) <= LARGEST for v in values)
    return sized and len(values) % 2 == 0 and len(values) >= 4


def _column_setting(axis: str) -> Text:
    doc = f"The file’s column for {axis}, by name or number."
    return Text(
        longest=MAX_NAME, label=f"column for {axis}", doc=doc, carried=True, clears=("pin",)
    )


class TakesData(Settings):
    """A base for the parameters of a view that can show a person's own data.

    It adds the parameters that name a file and its columns. The view reads the result from `own`,
    which is an `OwnData`, or None while the view shows its usual data.
    """

    upload = Text(
        longest=32,
        label="data",
        doc="The tag of a file that this browser holds.",
        carried=True,
        clears=(*OWN_DATA, "pin"),
        is_work=True,
    )
    x_column = _column_setting("x")
    t_column = _column_setting("t")
    own_points = Numbers(
        None,
        accepts=f"2 to {MAX_SHARED} pairs x,t of sizes from 1e-100 to 1e100, or 0",
        valid=lambda values: _valid_pairs(values) and len(values) <= 2 * MAX_SHARED,
        label="data",
        doc="Shared data, in their own units.",
        carried=True,
        is_work=True,
    )
    x_name = Text(longest=MAX_NAME, label="name of x", doc="It labels own_points.", carried=True)
    t_name = Text(longest=MAX_NAME, label="name of t", doc="It labels own_points.", carried=True)
    own: OwnData | None = param.Parameter(None, precedence=-1)  # type: ignore[assignment]

    @classmethod
    def starting_values(cls, own: OwnData, defaults: Values) -> dict[str, Any]:
        """Override this to return defaults that suit the data, given the preset's `defaults`."""
        return {}


def from_values(texts: Mapping[str, str], *, origin: str) -> OwnData:
    """Rebuild the data that a preset file holds as the text of `OwnData.as_values`.

    Unlike a link, a preset file may hold any number of points.
    """
    points = tuple(map(read_number, texts.get("own_points", "").split(",")))
    if not _valid_pairs(points):
        raise InputError("own_points takes two or more pairs x,t of sizes from 1e-100 to 1e100")
    return replace(shared(points, texts.get("x_name", ""), texts.get("t_name", "")), origin=origin)
