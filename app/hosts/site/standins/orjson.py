"""Stands in for `orjson` in the browser, using the standard library's `json`."""

import json
from typing import Any, NoReturn

OPT_SERIALIZE_NUMPY = 16

_ENCODER = json.JSONEncoder(
    ensure_ascii=False, separators=(",", ":"), allow_nan=False, default=lambda a: a.tolist()
)


def dumps(value: Any, option: int = 0) -> bytes:
    try:
        return _ENCODER.encode(value).encode()
    except ValueError:  # orjson writes null for a number that is not finite
        loose = json.dumps(value, default=_ENCODER.default)
        return _ENCODER.encode(json.loads(loose, parse_constant=lambda _: None)).encode()


def loads(text: str | bytes) -> Any:
    return json.loads(text, parse_constant=_refuse)


def _refuse(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
