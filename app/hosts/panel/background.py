"""One background process for reading files and exporting, so that the room never waits."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

import psutil

from app.errors import InputError

T = TypeVar("T")


async def run(job: Callable[..., T], *arguments: Any) -> T:
    try:
        return await asyncio.wrap_future(_pool().submit(job, *arguments))
    except BrokenProcessPool:
        _pool.cache_clear()
        raise InputError("the server could not finish this; it may be too large") from None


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


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start)
