"""A `Demo`'s Panel component, and the loading of Panel's scripts into a notebook."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import panel as pn
import param
from panel.custom import JSComponent

from app.hosts.notebook.host import Host
from app.hosts.panel import adapter
from app.session.protocol import Message

_loaded_by: dict[str, Any] = {}
"""The cell whose output holds Panel's scripts, and the run of it that put them there."""


class Component(JSComponent):
    """Carries the messages between component.js and a `Host`."""

    _esm = Path(__file__).with_name("component.js")

    title = param.String(doc="What a screen reader calls the frame.")
    still = param.String(doc="The id of a picture that stands in until the page is live.")

    def __init__(self, make_host: Callable[..., Host], **params: Any) -> None:
        super().__init__(**params)  # type: ignore[no-untyped-call]
        self.host = make_host(send=self._send)

    def _send(self, message: Message) -> None:
        with adapter.in_turn():
            self._send_msg(message)

    def _handle_msg(self, data: Any) -> None:
        self.host.receive(data)

    def mimebundle(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """What Jupyter shows, and its metadata. Both are empty outside a kernel."""
        return self._repr_mimebundle_() if _kernel() else ({}, {})  # type: ignore[no-untyped-call]


def load_panel() -> None:
    """In a notebook that has not called `pn.extension`, load Panel's scripts without its CDN.

    They go into the output of the running cell, so running that cell again must bring them back.
    """
    if not (kernel := _kernel()):
        return
    request = kernel.get_parent()
    cell, run = request.get("metadata", {}).get("cellId"), request.get("msg_id")
    was_cleared = cell and cell == _loaded_by.get("cell") and run != _loaded_by["run"]
    if was_cleared or not adapter.is_extension_loaded():
        _loaded_by.update(cell=cell, run=run)
        pn.extension(inline=True)


def _kernel() -> Any:
    ipython = sys.modules.get("IPython")
    return getattr(ipython and ipython.get_ipython(), "kernel", None)
