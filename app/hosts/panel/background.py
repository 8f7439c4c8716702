"""One background process for reading files and exporting, so that the room never waits."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

import psutil

from app.errors import InputError

T = TypeVar("T")


class Background:
    """The process starts with the first job, and again with the first after it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        try:
            result = self._started().submit(job)
        except BrokenProcessPool:  # it died before this job came
            self._pool = None
            result = self._started().submit(job)
        try:
            return await asyncio.wrap_future(result)
        except BrokenProcessPool:
            raise InputError("the server could not finish this; it may be too large") from None

    def _started(self) -> ProcessPoolExecutor:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)
        return self._pool


def follow_parent() -> None:
    """End this process when the one that started it ends, however that happens."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _start() -> None:
    follow_parent()
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
