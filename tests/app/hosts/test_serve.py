import asyncio
import gzip
import json
import signal
import subprocess
import time
import urllib.request

import aiohttp
import psutil
import pytest

from app.hosts.panel.server.throttle import BURST, MESSAGES_A_SECOND
from app.state import catalogue
from tests.app.strategies import NOT_CHANGES
from tests.harness.servers import BIN, prml_serve
from tests.harness.student import Student, readouts

CUBIC = pytest.approx(0.35648454124555445)


@pytest.fixture(scope="module")
def server():
    with prml_serve("--workers", 2, "--prefix", "course/demos/") as running:
        running.url += "/course/demos"
        yield running
        assert "Traceback" not in running.log()


def talk(server, conversation, **options):
    async def run():
        async with Student(server.url, "curve_fitting", **options) as student:
            return await conversation(student)

    return asyncio.run(run())


async def error_of_the_cubic(student):
    return readouts(await student.frame("preset=1"))["test_rms"]


def test_a_page_from_another_origin_is_refused(server):
    assert talk(server, error_of_the_cubic, assets=True) == CUBIC
    with pytest.raises(aiohttp.ClientResponseError, match="403"):
        talk(server, error_of_the_cubic, origin="http://elsewhere.example")


def test_malformed_messages_are_dropped(server):
    async def conversation(student):
        junk = [
            b"{}",
            "3",
            "",
            "[",
            "[]",
            '{"want": 3}',
            '{"want": "[1,2]"}',
            '{"ahead": 1}',
            "x" * 300_000,
        ]
        junk += ['{"task": "sing", "id": 1}', '{"want": "[]"}']
        keys = [student.key("", change) for change in NOT_CHANGES]
        keys += ['["nowhere", [], ""]', '["curve_fitting", [], "fit.y,1,1"]']
        for message in [*junk, *(json.dumps({"want": key}) for key in keys)]:
            await student.say(message)
        refused = await student.frame("preset=1", ["set", "M", "slider", "x"])
        assert refused["link"] == "curve_fitting?preset=1"
        assert len(student.frames) == 1
        assert "error" in await student.task("export", key=3)
        return await error_of_the_cubic(student)

    assert talk(server, conversation) == CUBIC


def test_a_flood_is_slowed_and_its_newest_request_answered(server):
    async def conversation(student):
        start = time.monotonic()
        for _ in range(BURST + 2 * MESSAGES_A_SECOND):
            await student.say("{}")
        error = await error_of_the_cubic(student)
        return error, time.monotonic() - start

    error, seconds = talk(server, conversation)
    assert error == CUBIC
    assert seconds > 1.9  # the limit itself: a slower machine can only take longer


def test_after_the_background_process_dies_the_next_upload_works():
    async def conversation(student):
        assert "error" not in await student.upload("first", b"0,1\n1,3\n2,5\n")
        (background,) = (p for p in running.family() if "spawn_main" in " ".join(p.cmdline()))
        background.kill()
        await asyncio.to_thread(psutil.wait_procs, [background], 10)
        assert "error" not in await student.upload("second", b"0,1\n1,4\n2,7\n")
        return readouts(await student.frame("upload=second&M=1"))["w"]

    with prml_serve("--workers", 1) as running:
        assert talk(running, conversation) == pytest.approx([1, 3])


def test_no_other_visitor_reaches_an_upload(server):
    async def conversation(owner):
        assert "error" not in await owner.upload("tag", b"salary,t\n0,1\n1,3\n2,5\n")
        assert readouts(await owner.frame("upload=tag&M=1"))["w"] == pytest.approx([1, 2])
        for _ in range(6):  # enough to land on the owner's worker
            async with Student(server.url, "curve_fitting?upload=tag&M=1") as other:
                for frame in (other.first_frame, await other.frame("upload=tag&M=1")):
                    assert frame["needs"] == "tag"
                    assert "salary" not in str(frame)

    talk(server, conversation)


def test_an_oversized_upload_is_refused_and_the_connection_stays(server):
    async def conversation(student):
        assert "10 MB" in (await student.upload("tag", b"1,2\n" * 2_700_000))["error"]
        return await error_of_the_cubic(student)

    assert talk(server, conversation) == CUBIC


def test_the_index_has_every_card_and_serves_the_figures(server):
    request = urllib.request.Request(server.url, headers={"Accept-Encoding": "gzip"})
    page = gzip.decompress(urllib.request.urlopen(request).read()).decode()
    assert all(f'href="{demo.app}/?preset={demo.key}"' in page for demo in catalogue.demos())
    assert urllib.request.urlopen(f"{server.url}/figures/fig1_7.pdf").read().startswith(b"%PDF")


def test_the_health_check_ignores_the_prefix(server):
    assert urllib.request.urlopen(f"http://127.0.0.1:{server.port}/health").status == 200


def test_a_busy_port_is_one_line(server):
    done = subprocess.run(
        [BIN / "prml-demos", "serve", "--port", str(server.port)], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (
        2,
        f"prml-demos: port {server.port} is in use; choose another with --port\n",
    )


def test_the_rooms_address_is_printed_with_its_qr_code():
    with prml_serve(
        env={"PRML_ROOM_ADDRESS": "lectern.example:5006", "PYTHONUTF8": "1"}
    ) as running:
        talk(running, error_of_the_cubic)
        assert "In the room: http://lectern.example:5006/\n" in running.log()
        assert running.log().count("█") > 100


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_every_process_cleanly(stop):
    async def conversation(student):
        await student.task("export", key=student.key(""), format="csv")
        family = running.family()
        running.process.send_signal(stop)
        assert await asyncio.to_thread(running.process.wait, 15) == 0
        _, left = psutil.wait_procs(family, 5)
        assert [process for process in left if process.status() != psutil.STATUS_ZOMBIE] == []

    with prml_serve("--workers", 2) as running:
        talk(running, conversation)
        assert running.log().splitlines() == [f"Serving at http://localhost:{running.port}/"]
