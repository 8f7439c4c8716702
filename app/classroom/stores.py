"""Where a server keeps its classes: a SQLite file for one machine, or Redis for several."""

import asyncio
import json
import logging
import os
import sqlite3
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import platformdirs

from app.errors import InputError, TemporaryError

log = logging.getLogger(__name__)
_PREFIX = "prml:"
_SCHEMES = {
    "redis": "redis",
    "rediss": "rediss",
    "valkey": "redis",
    "valkeys": "rediss",
    "unix": "unix",
}
_REST_SECONDS, _LOG_SECONDS = 0.5, 10


class Write(NamedTuple):
    """New values for some fields of one key. None removes a field."""

    key: str
    fields: Mapping[str, str | None]
    expires: float
    """The time at which the store deletes them."""


class Condition(NamedTuple):
    """A condition for a write: the field must have this value, or be absent if `value` is ""."""

    key: str
    field: str
    value: str


class Store(Protocol):
    """A store that maps each key to named text fields, like Redis's hashes.

    Any method may raise TemporaryError.
    """

    async def read(self, key: str) -> dict[str, str]:
        """The fields of `key`."""

    async def write(self, *changes: Write, only_if: Condition | None = None) -> bool:
        """Make all the `changes` at once, or none and return False if the condition fails."""

    async def erase(self, *keys: str) -> None:
        """Delete `keys` and whatever has expired, and leave no trace of any deleted text."""


def configured() -> Store:
    """The store that PRML_CLASSES names. By default it is a file in the user's own folder."""
    where = os.environ.get("PRML_CLASSES", "")
    scheme, is_address, rest = where.partition("://")
    if not is_address:
        default = platformdirs.user_state_path("prml-demos", appauthor=False) / "classes.sqlite"
        return FileStore(Path(where) if where else default)
    if scheme.lower() not in _SCHEMES:
        known = ", ".join(f"{name}://" for name in _SCHEMES)
        raise InputError(f"PRML_CLASSES takes a file, or an address that starts with {known}")
    return RedisStore(f"{_SCHEMES[scheme.lower()]}://{rest}")


class _Failures:
    """Logs a store's trouble now and then, and refuses calls for a moment after each failure.

    Without that, a queue of calls would each wait for its own time-out.
    """

    def __init__(self, name: str) -> None:
        self._name, self._cause = name, ""
        self._failed = self._logged = -float("inf")

    def check(self) -> None:
        if time.monotonic() < self._failed + _REST_SECONDS:
            raise TemporaryError(self._cause)

    def noted(self, cause: object) -> TemporaryError:
        self._cause = f"the server cannot use its record of classes ({cause})"
        self._failed = time.monotonic()
        if self._failed > self._logged + _LOG_SECONDS:
            self._logged = self._failed
            log.error("Cannot use %s: %s", self._name, cause)
        return TemporaryError(self._cause)


class FileStore:
    """A store in a SQLite file. It runs on its own thread, so that a locked file delays no page."""

    def __init__(self, path: Path) -> None:
        self._path, self._failures = path, _Failures(str(path))
        self._database: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1)  # which starts on first use, and so after any fork

    async def read(self, key: str) -> dict[str, str]:
        query = "SELECT field, value FROM fields WHERE key = ? AND expires > ?"
        return await self._run(lambda database: dict(database.execute(query, [key, time.time()])))

    async def write(self, *changes: Write, only_if: Condition | None = None) -> bool:
        def transaction(database: sqlite3.Connection) -> bool:
            with database:
                database.execute("BEGIN IMMEDIATE")
                if only_if:
                    query = "SELECT value FROM fields WHERE key = ? AND field = ? AND expires > ?"
                    found = database.execute(query, [*only_if[:2], time.time()]).fetchone()
                    if (found[0] if found else "") != only_if.value:
                        return False
                for key, fields, expires in changes:
                    rows = [
                        (key, field, text, expires)
                        for field, text in fields.items()
                        if text is not None
                    ]
                    gone = [(key, field) for field, text in fields.items() if text is None]
                    database.executemany("REPLACE INTO fields VALUES (?, ?, ?, ?)", rows)
                    database.executemany("DELETE FROM fields WHERE key = ? AND field = ?", gone)
            return True

        return await self._run(transaction)

    async def erase(self, *keys: str) -> None:
        def scrub(database: sqlite3.Connection) -> None:
            with database:
                database.executemany("DELETE FROM fields WHERE key = ?", [[key] for key in keys])
                database.execute("DELETE FROM fields WHERE expires < ?", [time.time()])
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log holds the old pages

        if keys or self._path.exists():
            await self._run(scrub)

    async def _run[T](self, job: Callable[[sqlite3.Connection], T]) -> T:
        def run() -> T:
            self._failures.check()
            try:
                self._database = self._database or self._open()
                return job(self._database)
            except (OSError, sqlite3.Error) as error:
                if self._database:
                    with suppress(sqlite3.Error):
                        self._database.close()
                self._database = None  # so that a file that has been mended is opened afresh
                raise self._failures.noted(error) from None

        return await asyncio.get_running_loop().run_in_executor(self._thread, run)

    def _open(self) -> sqlite3.Connection:
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=2)
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
            "CREATE TABLE IF NOT EXISTS fields"
            " (key, field, value, expires, PRIMARY KEY (key, field)) WITHOUT ROWID;"
            "CREATE INDEX IF NOT EXISTS expiry ON fields (expires);"
        )
        return database


class RedisStore:
    """A store in Redis or Valkey, which several machines can share."""

    _WRITE = """
        local condition, changes = cjson.decode(ARGV[1]), cjson.decode(ARGV[2])
        local found = #condition > 0 and (redis.call("HGET", condition[1], condition[2]) or "")
        if found and found ~= condition[3] then
            return 0
        end
        for _, change in ipairs(changes) do
            for field, text in pairs(change[2]) do
                if text == cjson.null then redis.call("HDEL", change[1], field)
                else redis.call("HSET", change[1], field, text) end
            end
            redis.call("EXPIREAT", change[1], change[3])
        end
        return 1"""

    def __init__(self, url: str) -> None:
        self._url, self._failures = url, _Failures("Redis")

    async def read(self, key: str) -> dict[str, str]:
        return dict(await self._run("HGETALL", _PREFIX + key))

    async def write(self, *changes: Write, only_if: Condition | None = None) -> bool:
        condition = [_PREFIX + only_if.key, *only_if[1:]] if only_if else []
        listed = [[_PREFIX + key, fields, str(int(expires))] for key, fields, expires in changes]
        return bool(
            await self._run("EVAL", self._WRITE, 0, json.dumps(condition), json.dumps(listed))
        )

    async def erase(self, *keys: str) -> None:
        if keys:
            await self._run("DEL", *(_PREFIX + key for key in keys))
            # Deleted text stays in Redis's log until that is rewritten. A hosted Redis may refuse.
            with suppress(Exception):
                if (await self._redis.info("persistence"))["aof_enabled"]:
                    await self._redis.bgrewriteaof()

    @cached_property
    def _redis(self) -> Any:
        from redis import asyncio as redis

        options = {"decode_responses": True, "socket_timeout": 2, "socket_connect_timeout": 2}
        pool = redis.BlockingConnectionPool.from_url(self._url, max_connections=8, **options)
        return redis.Redis(connection_pool=pool)

    async def _run(self, *command: object) -> Any:
        from redis import RedisError

        self._failures.check()
        try:
            return await self._redis.execute_command(*command)
        except RedisError as error:
            raise self._failures.noted(type(error).__name__) from None
