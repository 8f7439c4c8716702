"""Where a server keeps its classes: a SQLite file for one machine, or Redis for several."""

import os
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import platformdirs

from app.classroom.records import LIFE_SECONDS, Store
from app.errors import InputError

_UNREACHABLE = "the server cannot reach its record of classes"
_PREFIX = "prml:"
_SCHEMES = {
    name: name.replace("valkey", "redis")
    for name in ("redis", "rediss", "valkey", "valkeys", "unix")
}


def configured() -> Store:
    """PRML_CLASSES is a redis:// address or a file, by default one in the user's own folder."""
    where = os.environ.get("PRML_CLASSES", "")
    if "://" in where:
        scheme, _, rest = where.partition("://")
        if scheme.lower() not in _SCHEMES:
            known = ", ".join(f"{name}://" for name in _SCHEMES)
            raise InputError(f"PRML_CLASSES takes a file, or an address that starts with {known}")
        return RedisStore(f"{_SCHEMES[scheme.lower()]}://{rest}")
    default = platformdirs.user_state_path("prml-demos", appauthor=False) / "classes.sqlite"
    return FileStore(Path(where) if where else default)


class FileStore:
    """A call takes microseconds, so it is made on the event loop."""

    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _database(self) -> sqlite3.Connection:
        """Opened on first use, and so after any fork."""
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = sqlite3.connect(self._path, timeout=2)
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS fields"
            " (key, field, value, expires, PRIMARY KEY (key, field)) WITHOUT ROWID;"
            "CREATE INDEX IF NOT EXISTS expiry ON fields (expires);"
        )
        return database

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._database as database:
                yield database
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"{_UNREACHABLE} ({error})") from None

    def _write(self, verb: str, key: str, fields: Mapping[str, str]) -> int:
        now = time.time()
        rows = [(key, field, value, now + LIFE_SECONDS) for field, value in fields.items()]
        with self._transaction() as database:
            database.execute("DELETE FROM fields WHERE expires < ?", [now])
            return database.executemany(f"{verb} INTO fields VALUES (?, ?, ?, ?)", rows).rowcount

    async def put(self, key: str, fields: Mapping[str, str]) -> None:
        self._write("REPLACE", key, fields)

    async def add(self, key: str, field: str, value: str) -> bool:
        return bool(self._write("INSERT OR IGNORE", key, {field: value}))

    async def read(self, key: str) -> dict[str, str]:
        with self._transaction() as database:
            return dict(database.execute("SELECT field, value FROM fields WHERE key = ?", [key]))

    async def remove(self, key: str, *fields: str) -> None:
        with self._transaction() as database:
            rows = [(key, field) for field in fields]
            database.executemany("DELETE FROM fields WHERE key = ? AND field = ?", rows)


class RedisStore:
    def __init__(self, url: str) -> None:
        self._url = url

    @cached_property
    def _redis(self) -> Any:
        from redis import asyncio as redis

        options = {"decode_responses": True, "socket_timeout": 2, "socket_connect_timeout": 2}
        pool = redis.BlockingConnectionPool.from_url(self._url, max_connections=8, **options)
        return redis.Redis(connection_pool=pool)

    async def _run(self, command: str, key: str, *arguments: Any, writes: bool = False) -> Any:
        from redis import RedisError

        try:
            commands = self._redis.pipeline().execute_command(command, _PREFIX + key, *arguments)
            if writes:
                commands.expire(_PREFIX + key, LIFE_SECONDS)
            return (await commands.execute())[0]
        except RedisError as error:
            raise InputError(f"{_UNREACHABLE} ({type(error).__name__})") from None

    async def put(self, key: str, fields: Mapping[str, str]) -> None:
        if fields:
            await self._run(
                "HSET", key, *(each for pair in fields.items() for each in pair), writes=True
            )

    async def add(self, key: str, field: str, value: str) -> bool:
        return bool(await self._run("HSETNX", key, field, value, writes=True))

    async def read(self, key: str) -> dict[str, str]:
        return dict(await self._run("HGETALL", key))

    async def remove(self, key: str, *fields: str) -> None:
        if fields:
            await self._run("HDEL", key, *fields)
