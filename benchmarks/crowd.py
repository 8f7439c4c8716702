"""What a whole class does at once: drag, upload and export. Every loop here ends by itself."""

import asyncio
import contextlib
import random
import time
from functools import partial

import numpy as np

from app.state import catalogue
from benchmarks.hall import STUDENTS, arrive, cpu_seconds, megabytes
from benchmarks.report import heading, ms, row
from tests.harness.servers import BIN, Server, prml_serve
from tests.harness.student import Student

DRAG_SECONDS, SCREEN_FRAME = 20, 1 / 60
SENDERS = 100


async def seated(server, stack, count, **options):
    students = [Student(server.url, "curve_fitting", **options) for _ in range(count)]
    for start in range(0, count, 20):
        await asyncio.gather(*map(stack.enter_async_context, students[start : start + 20]))
    return students


async def timed(awaitable):
    start = time.perf_counter()
    await awaitable
    return 1e3 * (time.perf_counter() - start)


async def drag(student, preset, seconds):
    """As the page does: the next position goes once the last is answered, at most once a frame."""
    answers, end = [], time.perf_counter() + seconds
    query, point = (
        f"preset={preset}&seed={random.getrandbits(32)}",
        f"point-{random.randint(1, 10)}",
    )
    while time.perf_counter() < end:
        place = round(random.random(), 4), round(random.random(), 4)
        answers.append(await timed(student.drag(query, "fit", point, *place)))
        await asyncio.sleep(max(0, SCREEN_FRAME - answers[-1] / 1e3))
    return answers


async def step(student, seconds):
    answers, end = [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        answers.append(await timed(student.frame(f"preset=4&seed={random.getrandbits(32)}")))
        await asyncio.sleep(random.uniform(0.05, 0.15))
    return answers


async def dragging(server):
    async with contextlib.AsyncExitStack() as stack:
        *draggers, first, second = await seated(server, stack, STUDENTS + 2)
        for preset in range(1, 8):
            cpu = cpu_seconds(server)
            alone = await drag(draggers[0], preset, 4)
            cost = 1e3 * (cpu_seconds(server) - cpu) / len(alone)
            row(f"One drags a point on preset {preset}: CPU an answer", f"{cost:.2f} ms")
        cpu = cpu_seconds(server)
        *drags, steps, more = await asyncio.gather(
            *(drag(student, i % 7 + 1, DRAG_SECONDS) for i, student in enumerate(draggers)),
            *(step(student, DRAG_SECONDS) for student in (first, second)),
        )
        answers = np.concatenate(drags)
        cost = 1e3 * (cpu_seconds(server) - cpu) / len(answers)
        row("200 drag, on presets 1–7: median; CPU an answer", f"{ms(answers)}; {cost:.2f} ms")
        row("Another's step meanwhile: median, 95%", f"{ms(steps + more)}, {ms(steps + more, 95)}")


def five_megabytes():
    rng = np.random.default_rng(5)
    rows = (",".join(f"{value:.10f}" for value in four) for four in rng.normal(size=(93_000, 4)))
    return "\n".join(["a,b,c,d", *rows]).encode()


async def uploading(server):
    async def upload(student):
        assert "error" not in await student.upload("mine", content)
        await student.frame("upload=mine")

    content, peak = five_megabytes(), 0
    async with contextlib.AsyncExitStack() as stack:
        # Uncompressed, or a hundred senders' deflating would take the server's two cores.
        students = await seated(server, stack, SENDERS, compress=0)
        everyone = asyncio.ensure_future(timed(asyncio.gather(*map(upload, students))))
        while not everyone.done():
            peak = max(peak, megabytes(server))
            await asyncio.sleep(0.5)
        what = f"100 upload the same {len(content) / 1e6:.1f} MB and see its fit: time; peak memory"
        row(what, f"{everyone.result() / 1e3:.1f} s; {peak:.0f} MB")


async def exporting(server, *, same):
    async def export(student, seed):
        reply = await student.task("export", key=student.key(f"preset=4&seed={seed}"), format="pdf")
        while "error" not in reply and (await student.task("download"))["data"]:
            pass

    async with contextlib.AsyncExitStack() as stack:
        *students, other = await seated(server, stack, SENDERS + 1)
        exports = (export(student, 6 if same else i + 7) for i, student in enumerate(students))
        everyone = asyncio.ensure_future(timed(asyncio.gather(*exports)))
        if same:
            row("100 export the same PDF", f"{await everyone / 1e3:.1f} s")
            return
        await asyncio.sleep(3)
        small = await timed(other.upload("small", b"x,t\n0,1\n1,3\n2,4\n"))
        row("A three-row upload behind 100 different PDFs", f"{small / 1e3:.1f} s")
        everyone.cancel()


async def arriving(server, what):
    demo = catalogue.current_catalogue().find("curve_fitting", "4")
    async with contextlib.AsyncExitStack() as stack:
        arrivals = (arrive(server, stack, demo) for _ in range(STUDENTS))
        results = await asyncio.gather(*arrivals, return_exceptions=True)
        waits = [result[1] for result in results if isinstance(result, tuple)]
        row(f"200 arrive {what}: failed; 95%", f"{STUDENTS - len(waits)}; {ms(waits, 95)}")


def run():
    heading("A whole class at once, with the default workers")
    for part in (
        dragging,
        uploading,
        partial(exporting, same=True),
        partial(exporting, same=False),
    ):
        with prml_serve() as server:
            asyncio.run(part(server))
    for what, limit, options in (
        ("under a soft limit of 256 files", "-S -n 256", ""),
        ("under a hard limit of 256", "-n 256", ""),
        ("at one worker under a hard limit of 256", "-n 256", "--workers 1"),
    ):
        command = f"ulimit {limit} && exec {BIN / 'prml-demos'} serve --port {{port}} {options}"
        with Server("sh", "-c", command) as server:
            asyncio.run(arriving(server, what))
