"""Run the worker processes, replace any that dies, and stop them all on Ctrl-C or SIGTERM."""

import multiprocessing
import os
import signal
import sys
import time
from collections.abc import Callable
from multiprocessing.connection import wait

from app.hosts.panel.background import follow_parent

_MOST_BY_DEFAULT = 4
_PAUSE_SECONDS = 0.2


def default_count() -> int:
    """One for each core that this process may use, up to what any lecture hall needs."""
    has_affinity = sys.platform == "linux"
    cores = len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1
    return min(cores, _MOST_BY_DEFAULT)


def supervise(work: Callable[[], None], *, count: int) -> None:
    """`work` must pickle, for systems that cannot fork."""
    running: list[multiprocessing.Process] = []
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        while True:
            while len(running) < count:
                running.append(multiprocessing.Process(target=_start, args=(work,)))
                running[-1].start()
            # With a timeout, as Ctrl-C cannot interrupt this wait on Windows.
            wait([process.sentinel for process in running], timeout=1)
            for process in [process for process in running if not process.is_alive()]:
                ended = f"Worker {process.pid} ended with code {process.exitcode}"
                print(f"{ended}; starting another.", file=sys.stderr, flush=True)
                running.remove(process)
                time.sleep(_PAUSE_SECONDS)  # one that dies at once must not take the whole machine
    except KeyboardInterrupt:
        started = [process for process in running if process.pid]
        for process in started:
            process.terminate()
        for process in started:
            process.join()


def _start(work: Callable[[], None]) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    follow_parent()
    work()
