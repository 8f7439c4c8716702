"""Parse the messages that a browser may send, and hold them to their limits.

Each function raises ValueError for a malformed message, which the session then drops.
"""

from dataclasses import dataclass
from typing import Any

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


@dataclass(frozen=True)
class Request:
    """A request for a frame: a link, the changes made since, and any limits to hold the axes at."""

    link: str
    changes: tuple[Change, ...] = ()
    hold: str = ""


def read_message(data: object) -> Message:
    """Parse the text of a message, which is a JSON object."""
    if len(text := typed(data, str)) > MAX_MESSAGE:
        raise ValueError("the message is too long")
    return typed(orjson.loads(text), dict)


def read_request(key: object) -> Request:
    """Parse the JSON text `[link, changes, hold]` of a request.

    The browser also uses that text as the key under which it stores the frame.
    """
    link, sent, hold = typed(orjson.loads(typed(key, str)), list)
    if len(typed(sent, list)) > MAX_CHANGES:
        raise ValueError("too many changes")
    links.split(typed(link, str))
    read_limits(typed(hold, str))
    return Request(link, tuple(map(changes.read, sent)), hold)


def typed[T](value: object, kind: type[T]) -> T:
    """Return a value from a message, after checking that it has this type."""
    if not isinstance(value, kind):
        raise InputError("the request is malformed")
    return value
