"""The messages that a browser may send, and their limits. Anything else is dropped."""

from typing import Any, NamedTuple

import orjson

from app.errors import InputError

MAX_MESSAGE = 256_000
PIECE_BYTES = 180_000
"""Files travel in pieces of this size, so that none holds up the loop or the pings."""
MAX_CHANGES = 32
MAX_AHEAD = 6
MESSAGES_A_SECOND, BURST = 150, 300


class Request(NamedTuple):
    """A raw query and the changes made since. `key` is the text that they came as."""

    key: str
    query: str
    changes: list[list[str]]


def read_message(data: object) -> dict[str, Any]:
    """Raises ValueError for a malformed message, as do the functions below."""
    if not isinstance(data, str) or len(data) > MAX_MESSAGE:
        raise InputError("not a text of a permitted size")
    return typed(orjson.loads(data), dict)  # type: ignore[no-any-return]


def read_request(key: object) -> Request:
    query, changes = typed(orjson.loads(typed(key, str)), list)
    if len(typed(changes, list)) > MAX_CHANGES:
        raise InputError("too many changes")
    for change in changes:
        if not 2 <= len([typed(part, str) for part in typed(change, list)]) <= 4:
            raise InputError("not a change")
    return Request(str(key), typed(query, str), changes)


def typed(value: Any, kind: type) -> Any:
    if not isinstance(value, kind):
        raise InputError("the request is malformed")
    return value
