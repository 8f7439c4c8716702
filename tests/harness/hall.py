"""Simulated students in the class of a lecturer who has a real browser."""

import asyncio
import contextlib
import random
import secrets
import time
from concurrent.futures import ThreadPoolExecutor

from tests.harness.student import Student

SKETCHING = "curve_fitting?preset=2&present=on"


class SimulatedClass:
    """Use it in a `with` block, which starts a class and asks it to sketch the test error."""

    def __init__(self, lecturer, *, size, urls=None):
        self.urls = urls or [lecturer.url]
        self.lecturer, self.size, self._answered = lecturer, size, 0

    def __enter__(self):
        self._thread = ThreadPoolExecutor(1)  # Playwright has this thread's event loop
        self._runner, self._stack = asyncio.Runner(), contextlib.AsyncExitStack()
        self.lecturer.open("curve_fitting?preset=2").tool("Start class")
        self.code = self.lecturer.page.locator("[data-class]").get_attribute("data-class")
        self.lecturer.until("ask=on")
        self.lecturer.travel(f"{SKETCHING}&class={self.code}")
        self.students = [
            Student(self.urls[n % len(self.urls)], "curve_fitting") for n in range(self.size)
        ]
        for start in range(0, self.size, 20):
            self.together(map(self._join, self.students[start : start + 20]))
        self.lecturer.button("Ask the class").click()
        self.hear("'open': True")
        return self

    def __exit__(self, *_):
        self.together([self._stack.aclose()])
        self._thread.submit(self._runner.close).result()
        self._thread.shutdown()

    def start(self, coroutines):
        async def gathered():
            return await asyncio.wait_for(asyncio.gather(*coroutines), 60)

        return self._thread.submit(self._runner.run, gathered())

    def together(self, coroutines):
        return self.start(coroutines).result()

    def listen(self, text):
        """A future of the time at which each student has news with `text` in it."""

        async def heard(student):
            while text not in str(await student.news.get()):
                pass
            return time.time()

        return self.start(map(heard, self.students))

    def hear(self, text):
        return self.listen(text).result()

    def sketch(self, count, *, within=0):
        """So many more students send a sketch, each at a random time `within` so many seconds."""

        async def send(student):
            rise, bend = random.triangular(-0.35, 0.95, 0.3), random.uniform(1, 3)
            guess = ",".join(f"{0.356 + rise * (k / 6) ** bend:.3f}" for k in range(7))
            await asyncio.sleep(random.uniform(0, within))
            key = student.key(f"preset=2&class={self.code}&guess={guess}")
            assert (await student.task("answer", asked="1:1", key=key))["counts"]

        self._answered += count
        self.together(map(send, self.students[self._answered - count : self._answered]))

    async def _join(self, student):
        await self._stack.enter_async_context(student)
        await student.task("join", code=self.code, member=secrets.token_hex(16), page=student.url)
