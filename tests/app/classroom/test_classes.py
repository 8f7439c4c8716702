"""A class's record, in each store: its limits, what it leaves behind, and trouble in the store."""

import asyncio
import csv
import json
import re
import shutil
import sqlite3
import time
from pathlib import Path

import pytest

from app.classroom import record
from app.classroom.record import Record
from app.classroom.stores import FileStore, RedisStore, Write, configured
from app.errors import InputError, TemporaryError
from app.readers.sheet import Sheet
from app.session.renderer import Renderer
from tests.app.classroom.seats import Seat, Server
from tests.harness.servers import free_port, redis

RELEASED = Path(__file__).parents[2] / "released" / "version_2" / "class.json"
CHOICES = "curve_fitting?preset=joint"


@pytest.fixture(params=["file", "valkey"])
def on_a_server(request, tmp_path, monkeypatch):
    """Run a coroutine function on a server with an empty store."""
    if request.param == "file":
        yield lambda test: asyncio.run(test(Server(FileStore(tmp_path / "classes.sqlite"))))
    elif not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    else:
        with redis() as running:
            monkeypatch.setenv("PRML_CLASSES", f"valkey://127.0.0.1:{running.port}")
            yield lambda test: asyncio.run(test(Server(configured())))


def rows(text):
    return list(csv.DictReader(text.splitlines()))


async def ask(server, lecturer, answers):
    """Ask the next question, and have one student give each of the `answers`."""
    await lecturer.command("forward")
    students = [await server.student(lecturer.code, f"s{n}") for n in range(len(answers))]
    for student, text in zip(students, answers, strict=True):
        assert (await student.answer(text))["counts"]
    return students


def test_the_report_and_the_csv_outlast_the_class_until_they_are_deleted(on_a_server):
    async def test(server):
        lecturer = await server.lecturer(CHOICES)
        await ask(server, lecturer, "3331")
        await lecturer.command("forward", "forward")
        students = await ask(server, lecturer, "211")
        await lecturer.command("forward")
        assert not (await students[1].answer("2", asked="2:1"))["counts"]
        await lecturer.task("end")

        report = await lecturer.file("report")
        assert re.findall(r"Question (\d)", report) == ["2", "1"]
        assert re.findall(r"<b>(\d+%)", report) == ["33%", "75%"]
        assert (report.count("<svg"), "1 more came late" in report) == (2, True)
        own = await students[1].file("report")
        assert re.findall(r'data-mark="(\w+)"', own) == ["right", "wrong", "right"]
        table = rows(await lecturer.file("answers"))
        assert [row["mark"][0] + row["late"] for row in table] == [*"rrrwrww", "ryes"]
        assert table[1]["student"] == table[5]["student"] != table[0]["student"]

        for task in ("answers", "delete"):
            assert "lecturer" in (await students[0].task(task, code=lecturer.code))["error"]
        await lecturer.task("delete", code=lecturer.code, secret=lecturer.secret)
        assert await server.classes.find(lecturer.code) is None
        assert await server.classes.store.read(f"given:{lecturer.code}:1:1") == {}

    on_a_server(test)


def test_a_question_keeps_its_words_when_the_course_is_edited(tmp_path, monkeypatch):
    def serve(*choices):
        file = tmp_path / f"{choices[0]}.toml"
        file.write_text(
            '[[preset]]\nslug = "c"\nview = "orders"\ntitle = "C"\n[[preset.steps]]\n'
            f'question = "Well?"\nchoices = {json.dumps(choices)}\ncorrect = 1'
        )
        monkeypatch.setenv("PRML_PRESETS", str(file))
        return Server(FileStore(tmp_path / "classes.sqlite"))

    async def test():
        server = serve("Yes", "No")
        lecturer = await server.lecturer("curve_fitting?preset=c")
        await ask(server, lecturer, "1")
        late = await serve("No", "Yes").student(lecturer.code, "late")
        assert re.findall("Yes|No", late.frame()["form"]) == ["Yes", "No"]
        await late.answer("1")
        assert [row["answer"] for row in rows(await lecturer.file("answers"))] == ["Yes", "Yes"]

    asyncio.run(test())


def test_a_class_of_format_1_still_gives_its_answers(on_a_server):
    saved = json.loads(RELEASED.read_text("utf-8"))

    async def test(server):
        for key, field, value, _ in saved["rows"]:
            text = str(time.time()) if field == "since" else value
            await server.classes.store.write(Write(key, {field: text}, time.time() + 60))
        lecturer = await Seat(server).join(saved["code"], secret=saved["secret"])
        old, new = rows(saved["csv"]), rows(await lecturer.file("answers"))
        kept = [[row[column] for column in old[0]] for row in new]
        assert sorted(kept) == sorted([*row.values()] for row in old)
        assert "M=8" in lecturer.news["link"]

    on_a_server(test)


def test_own_data_are_shared_only_while_meant_and_leave_no_trace(tmp_path):
    def stored():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    async def test():
        server = Server(FileStore(tmp_path / "classes.sqlite"))
        sheet = Sheet.read(b"x,a,b\n0,41.25,73.75\n1,3,2\n2,4,9\n", "f.csv")
        server.host.renderer = Renderer(server.host.renderer.screens, size=9, uploads={"f": sheet})
        lecturer = await server.lecturer("curve_fitting?upload=f&t_column=2")
        student = await server.student(lecturer.code, "s")
        assert student.news["private"]
        await lecturer.command("share")
        assert "41.25" in student.news["link"]
        assert (b"41.25" in stored(), b"73.75" in stored()) == (True, False)
        await lecturer.show("curve_fitting?upload=f&t_column=3")
        assert student.news["private"]
        assert (b"41.25" in stored(), b"73.75" in stored()) == (False, False)
        for undo in (lambda: lecturer.command("withdraw"), lambda: lecturer.task("end")):
            await lecturer.command("share")
            assert b"73.75" in stored()
            await undo()
            assert b"73.75" not in stored()

    asyncio.run(test())


def test_a_deleted_record_leaves_no_trace_in_the_file(tmp_path):
    async def test():
        server = Server(FileStore(tmp_path / "classes.sqlite"))
        lecturer = await server.lecturer("curve_fitting?preset=1")
        await ask(server, lecturer, ["0.98765"])
        await lecturer.task("delete", code=lecturer.code, secret=lecturer.secret)
        return lecturer.code.encode()

    code, stored = asyncio.run(test()), b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert (code in stored, b"0.98765" in stored) == (False, False)


def test_one_connection_is_one_seat_and_one_class(on_a_server):
    async def test(server):
        lecturer, seat = await server.lecturer(CHOICES), Seat(server)
        await lecturer.command("forward")
        for name in "abc":
            await (await seat.join(lecturer.code, member=name)).answer("1")
        assert len(rows(await lecturer.file("answers"))) == 1
        assert len({(await seat.task("start"))["code"] for _ in range(3)}) == 1

    on_a_server(test)


def test_absent_members_and_empty_classes_give_way(on_a_server, monkeypatch):
    monkeypatch.setattr(record, "MAX_MEMBERS", 1)
    monkeypatch.setattr(record, "MAX_CLASSES", 2)

    async def test(server):
        store = server.classes.store
        (busy, _), (empty, _) = await Record.start(store), await Record.start(store)
        await busy.admit("ada")
        with pytest.raises(InputError, match="is full"):
            await busy.admit("ben")
        newest, _ = await Record.start(store)
        assert [bool(await each.lecture()) for each in (busy, empty)] == [True, False]
        await newest.admit("cy")
        with pytest.raises(InputError, match="already holds"):
            await Record.start(store)
        later = time.time() + record.PRESENT_SECONDS + 1
        monkeypatch.setattr(time, "time", lambda: later)
        await busy.admit("ben")

    on_a_server(test)


def test_a_forgotten_class_ends_by_itself_and_its_record_stays_30_days(tmp_path, monkeypatch):
    async def test():
        server, now = Server(FileStore(tmp_path / "classes.sqlite")), time.time()
        lecturer = await server.lecturer(CHOICES)
        await ask(server, lecturer, "1")
        monkeypatch.setattr(time, "time", lambda: now + 30 * 24 * 3600)
        assert "has ended" in (await server.student(lecturer.code, "s")).joined["refused"]
        assert len(rows(await lecturer.file("answers"))) == 1
        monkeypatch.setattr(time, "time", lambda: now + 31 * 24 * 3600)
        assert await server.classes.find(lecturer.code) is None

    asyncio.run(test())


def test_a_secret_steers_its_own_class_alone_and_is_not_stored(on_a_server):
    async def test(server):
        store = server.classes.store
        (one, secret), (other, _) = await Record.start(store), await Record.start(store)
        assert [one.is_steered_by(secret), other.is_steered_by(secret)] == [True, False]
        assert not one.is_steered_by("")
        assert secret not in str(await store.read(f"record:{one.code}"))
        assert one.member("token") != other.member("token")

    on_a_server(test)


def test_a_locked_file_holds_up_only_the_class_and_the_answer_can_be_sent_again(tmp_path, caplog):
    async def test():
        server = Server(FileStore(tmp_path / "classes.sqlite"))
        lecturer = await server.lecturer(CHOICES)
        (student,) = await ask(server, lecturer, "1")
        other = sqlite3.connect(tmp_path / "classes.sqlite")
        other.execute("BEGIN EXCLUSIVE")
        sending = asyncio.create_task(student.answer("2"))
        assert "html" in await Seat(server).task(
            "read", key='["curve_fitting",[],""]', plot="fit", thousandths=500
        )
        assert not sending.done()
        assert (await sending)["retry"]
        while not lecturer.news["trouble"]:
            await asyncio.sleep(0.01)
        assert "locked" in lecturer.news["trouble"]
        other.close()
        while "error" in (reply := await student.answer("2")):
            await asyncio.sleep(0.1)
        assert reply["counts"]

    asyncio.run(asyncio.wait_for(test(), 30))
    assert "locked" in caplog.text


def test_a_store_that_cannot_be_used_is_named_and_logged(tmp_path, caplog):
    (tmp_path / "file").write_text("This is no database, but it is long enough to be read." * 9)
    files = FileStore(tmp_path / "file" / "x"), FileStore(tmp_path / "file")
    for store in (*files, RedisStore(f"redis://127.0.0.1:{free_port()}")):
        with pytest.raises(TemporaryError, match="cannot use its record of classes"):
            asyncio.run(Record.start(store))
    assert caplog.text.count("Cannot use") == 3


def test_an_address_of_another_kind_is_refused(monkeypatch):
    monkeypatch.setenv("PRML_CLASSES", "postgres://classes")
    with pytest.raises(InputError, match="redis://"):
        configured()
