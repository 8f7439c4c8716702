"""The messages that a browser may send, and their limits. Anything else is dropped."""

from dataclasses import dataclass
from typing import Any, TypeVar

import orjson

from app.errors import InputError
from app.kit.scene.holding import read_limits
from app.state import changes, links
from app.state.changes import Change

MAX_MESSAGE = 256_000
PIECE_BYTES = 120_000
"""Files travel in pieces of this size, so that none holds up the loop or the pings."""
MAX_CHANGES = 32
MAX_AHEAD = 6

Message = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Request:
    """A link, the changes made since, and the limits at which a gesture holds the axes."""

    link: str
    changes: tuple[Change, ...] = ()
    hold: str = ""


def read_message(data: object) -> Message:
    """Raises ValueError for a malformed message, as do the functions below."""
    if len(text := typed(data, str)) > MAX_MESSAGE:
        raise ValueError("the message is too long")
    return typed(orjson.loads(text), dict)


def read_request(key: object) -> Request:
    """From the JSON text `[link, changes, hold]`, by which the browser also files the frame."""
    link, sent, hold = typed(orjson.loads(typed(key, str)), list)
    if len(typed(sent, list)) > MAX_CHANGES:
        raise ValueError("too many changes")
    links.split(typed(link, str))
    read_limits(typed(hold, str))
    return Request(link, tuple(map(changes.read, sent)), hold)


def typed(value: object, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise InputError("the request is malformed")
    return value
