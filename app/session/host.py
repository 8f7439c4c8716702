"""What a host gives its sessions: shared caches, and a way to run slow jobs."""

from collections.abc import Callable
from functools import partial

from app import export
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.upload_cache import UploadCache
from app.state.screens import Screens
from app.state.state import State


class Host:
    """A host that runs every job at once. One that has threads or processes overrides that."""

    def __init__(self, renderer: Renderer) -> None:
        self.renderer, self.scheduler = renderer, Scheduler()
        self.upload_cache = UploadCache(self)

    async def in_thread[T](self, job: Callable[[], T]) -> T:
        """Run a job that shares the session's memory, such as a frame of 100,000 rows."""
        return job()

    async def in_process[T](self, job: Callable[[], T], *, quick: bool = False) -> T:
        """Run a job that may take seconds, such as reading a file. It and its result must pickle.

        A `quick` job goes before the others that are waiting.
        """
        return await self.in_thread(job)

    def public_page(self, page: str) -> str | None:
        """The address at which others can open the visitor's `page`, or None if they cannot."""
        return page

    async def export(self, kind: str, state: State, screens: Screens) -> bytes | None:
        """The view in one of `export.FORMATS`, or None if only the command line can write it."""
        return await self.in_thread(partial(export.state_as, kind, state, screens))
