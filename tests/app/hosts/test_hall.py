"""What keeps a full hall served on a laptop. How fast it is served is for the benchmarks."""

import asyncio
import contextlib
import os
import shutil
import subprocess
import sys
from functools import partial

import psutil
import pytest

from app.errors import InputError
from app.hosts.panel import background
from app.hosts.panel.host import ServerHost
from app.hosts.panel.server import health, workers
from app.state import links
from app.state.screens import Screens
from tests.harness.servers import BIN, ROOT, Server, prml_serve
from tests.harness.student import Student, readouts


async def visit(url):
    async with Student(url, "curve_fitting") as student:
        return readouts(await student.frame("M=9"))["test_rms"]


@pytest.mark.skipif(sys.platform == "win32", reason="it sets a limit with the shell")
def test_browsers_that_keep_their_connections_all_get_in_under_a_hard_limit_on_files():
    async def arrive_together():
        async with contextlib.AsyncExitStack() as stack:
            students = [Student(server.url, "curve_fitting", assets=True) for _ in range(50)]
            await asyncio.wait_for(asyncio.gather(*map(stack.enter_async_context, students)), 120)
            return [readouts(await student.frame("M=9"))["test_rms"] for student in students]

    command = f"ulimit -n 100 && exec {BIN / 'prml-demos'} serve --workers 1 --port {{port}}"
    with Server("sh", "-c", command) as server:
        assert asyncio.run(arrive_together()) == pytest.approx([1.187] * 50, abs=1e-3)
        assert "Too many open files" not in server.log()


def test_each_worker_that_dies_is_logged_and_replaced_and_the_health_check_finds_the_port():
    with prml_serve() as server:
        asyncio.run(visit(server.url))
        first = psutil.Process(server.process.pid).children()
        assert len(first) == workers.default_count() == min(len(os.sched_getaffinity(0)), 4)
        for worker in first:
            worker.kill()
        assert asyncio.run(visit(server.url)) == pytest.approx(1.187, abs=1e-3)
        for worker in first:
            assert f"Worker {worker.pid} ended with code -9; starting another." in server.log()
        assert health.is_healthy(server.process.pid)
    with subprocess.Popen(["sleep", "5"]) as other:
        assert not health.is_healthy(other.pid)
        other.terminate()


def test_a_quick_job_goes_first_a_dropped_one_never_runs_and_a_full_queue_refuses(
    tmp_path, monkeypatch
):
    async def scenario():
        def start(word, **options):
            job = partial(subprocess.run, ["sh", "-c", f"echo {word} >> {file}"], check=True)
            return asyncio.create_task(jobs.run(job, **options))

        jobs = background.Background()
        running, large, dropped, refused = map(start, ["running", "large", "dropped", "refused"])
        small = start("small", quick=True)
        with pytest.raises(InputError, match="too many files waiting"):
            await refused
        dropped.cancel()
        await asyncio.gather(running, large, small)
        await start("later")

    file = tmp_path / "order"
    monkeypatch.setattr(background, "MAX_WAITING", 2)
    asyncio.run(scenario())
    assert file.read_text().split() == ["running", "small", "large", "later"]


def test_a_class_that_exports_one_picture_has_it_drawn_once(monkeypatch):
    async def heavy(job, quick=False):
        jobs.append(job)
        await asyncio.sleep(0.01)
        return job()

    async def scenario():
        state, other = (links.read_strictly(f"curve_fitting?M={M}") for M in (1, 2))
        leaving = asyncio.create_task(host.export("csv", state, Screens()))
        staying = asyncio.gather(*(host.export("csv", state, Screens()) for _ in range(20)))
        await asyncio.sleep(0)
        leaving.cancel()
        return {*await staying, await host.export("csv", state, Screens())}, await host.export(
            "csv", other, Screens()
        )

    host, jobs = ServerHost(), []
    monkeypatch.setattr(host, "in_process", heavy)
    (same,), different = asyncio.run(scenario())
    assert (len(jobs), b"M = 1" in same, same != different) == (2, True, True)


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
def test_make_says_which_python_it_needs_and_leaves_nothing_in_the_way(tmp_path):
    for name in ("Makefile", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    old = tmp_path / "python3.9"
    old.write_text(
        f'#!/bin/sh\nexec {sys.executable} -c "import sys; sys.version_info = (3, 9); $2"\n'
    )
    old.chmod(0o755)
    done = subprocess.run(["make", "serve", f"PYTHON={old}"], cwd=tmp_path, capture_output=True)
    assert done.returncode
    assert b"needs Python 3.14 or later" in done.stderr
    assert not (tmp_path / ".venv").exists()
