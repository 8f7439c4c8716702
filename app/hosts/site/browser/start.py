"""What the web worker calls once Pyodide is up."""

import gc
from collections.abc import Callable
from typing import Any

from app.hosts.site.browser import build_cache
from app.hosts.site.browser.lazy_imports import LazyImporter


def start(send: Callable[[str], None], fetch: Callable[[str], Any]) -> Callable[[str], None]:
    """Returns what takes the page's messages. `fetch` downloads the packs that come later."""
    LazyImporter(fetch).install()
    build_cache.keep_dataclass_methods()
    gc.disable()  # everything that loads now stays, so a collection would find nothing
    from app.hosts.site.browser.host import open_session
    from app.state import catalogue

    session = open_session(send)
    catalogue.entries()
    gc.freeze()
    gc.enable()
    return session.receive
