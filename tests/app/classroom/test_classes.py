"""A class's records, in each store."""

import asyncio
import shutil
import time

import pytest

from app.classroom import records
from app.classroom.records import Records
from app.classroom.stores import FileStore, RedisStore, configured
from app.errors import InputError
from tests.harness.servers import free_port, redis

ADA, BEN = "a" * 32, "b" * 32
FIRST = {"question": "q", "round": "1"}


@pytest.fixture(params=["file", "valkey"])
def in_a_class(request, tmp_path, monkeypatch):
    """Run a coroutine function on a store and a new class whose first round is open."""

    def runner(store):
        async def started(test):
            hall, _ = await Records.create(store)
            await hall.show(**FIRST, open="yes")
            await test(store, hall)

        return lambda test: asyncio.run(started(test))

    if request.param == "file":
        yield runner(FileStore(tmp_path / "classes.sqlite"))
    elif not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    else:
        with redis() as running:
            monkeypatch.setenv("PRML_CLASSES", f"valkey://127.0.0.1:{running.port}")
            yield runner(configured())


def test_a_browser_has_one_answer_which_it_may_change_until_the_round_closes(in_a_class):
    async def test(_, hall):
        for text in "1", "2", "2":
            await hall.answer(ADA, **FIRST, text=text)
        await hall.show(open="")
        await hall.answer(ADA, **FIRST, text="2")
        await hall.answer(BEN, **FIRST, text="3")
        with pytest.raises(InputError, match="has closed"):
            await hall.answer(ADA, **FIRST, text="1")
        with pytest.raises(InputError, match="not been asked"):
            await hall.answer(ADA, question="q", round="2", text="1")
        assert await hall.answers("q", "1") == {ADA: "2", BEN: "3"}

    in_a_class(test)


def test_a_secret_steers_its_own_class_alone_and_is_not_stored(in_a_class):
    async def test(store, hall):
        other, secret = await Records.create(store)
        await hall.answer(ADA, **FIRST, text="1")
        assert await other.is_steered_by(secret)
        assert not await hall.is_steered_by(secret)
        assert not await hall.is_steered_by("")
        assert secret not in str(await store.read(f"class:{other.code}"))
        assert await other.answers("q", "1") == {}

    in_a_class(test)


def test_the_limits_and_the_expiry(in_a_class, monkeypatch):
    for limit in ("MAX_CLASSES", "MAX_MEMBERS", "MAX_ROUNDS"):
        monkeypatch.setattr(records, limit, 1)

    async def test(store, hall):
        await hall.admit(ADA)
        await hall.admit(ADA)
        with pytest.raises(InputError, match="is full"):
            await hall.admit(BEN)
        with pytest.raises(InputError, match="start another"):
            await hall.show(question="q", round="2", open="yes")
        with pytest.raises(InputError, match="already holds"):
            await Records.create(store)
        later = time.time() + records.LIFE_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        assert await hall.screen() is None
        await Records.create(store)

    in_a_class(test)


def test_a_store_out_of_reach_is_named(tmp_path):
    (tmp_path / "file").touch()
    stores = FileStore(tmp_path / "file" / "x"), RedisStore(f"redis://127.0.0.1:{free_port()}")
    for store in stores:
        with pytest.raises(InputError, match="cannot reach its record of classes"):
            asyncio.run(Records.create(store))


def test_an_address_of_another_kind_is_refused(monkeypatch):
    monkeypatch.setenv("PRML_CLASSES", "postgres://classes")
    with pytest.raises(InputError, match="redis://"):
        configured()
