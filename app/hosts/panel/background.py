"""Read files and make exports in a background process, so that no other visitor waits for them."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

import psutil

from app.errors import InputError

MAX_WAITING = 100
"""The most jobs that may wait in each of the two queues."""


class Background:
    """A background process that runs one job at a time, and takes quick jobs before slow ones.

    A job that is cancelled while it waits never runs. The process starts with the first job, and
    again with the first after it has died.
    """

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        self._quick: list[asyncio.Future[None]] = []
        self._slow: list[asyncio.Future[None]] = []
        self._is_busy = False

    async def run[T](self, job: Callable[[], T], *, quick: bool = False) -> T:
        """Run a job, which must pickle, and return its result."""
        await self._turn(self._quick if quick else self._slow)
        try:
            running = asyncio.wrap_future(self._submit(job))
        except BaseException:
            self._pass_on()
            raise
        running.add_done_callback(self._pass_on)
        try:
            return await asyncio.shield(running)
        except BrokenProcessPool:
            raise InputError("the server could not finish this; it may be too large") from None

    async def _turn(self, queue: list[asyncio.Future[None]]) -> None:
        """Wait in the queue until the process is free for this job."""
        if not self._is_busy:
            self._is_busy = True
            return
        if len(queue) >= MAX_WAITING:
            raise InputError("the server has too many files waiting; try again in a minute")
        queue.append(turn := asyncio.get_running_loop().create_future())
        try:
            await asyncio.shield(turn)
        except asyncio.CancelledError:
            if turn.done():
                self._pass_on()
            else:
                queue.remove(turn)
            raise

    def _pass_on(self, _finished: object = None) -> None:
        """Give the process to the next job that is waiting."""
        if queue := self._quick or self._slow:
            queue.pop(0).set_result(None)
        else:
            self._is_busy = False

    def _submit[T](self, job: Callable[[], T]) -> Future[T]:
        try:
            return self._started().submit(job)
        except BrokenProcessPool:  # it died before this job came
            self._pool = None
            return self._started().submit(job)

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)
        return self._pool


def follow_parent() -> None:
    """End this process when its parent ends, however that happens.

    It also ignores Ctrl-C, which the parent hears too.
    """

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _start() -> None:
    follow_parent()
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
