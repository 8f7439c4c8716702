"""Find Jupyter's kernel, and load Panel's scripts into its notebook."""

import sys
from typing import Any

import panel as pn

from app.hosts.panel import adapter

_loaded_by: dict[str, Any] = {}
"""The cell whose output holds Panel's scripts, and the run of it that put them there."""


def running_kernel() -> Any:
    """Return the kernel that this code runs in, or None outside a notebook."""
    ipython = sys.modules.get("IPython")
    return getattr(ipython and ipython.get_ipython(), "kernel", None)


def load_panel() -> None:
    """In a notebook that has not called `pn.extension`, load Panel's scripts without its CDN.

    They go into the output of the running cell, so running that cell again must bring them back.
    """
    if not (kernel := running_kernel()):
        return
    request = kernel.get_parent()
    cell, run = request.get("metadata", {}).get("cellId"), request.get("msg_id")
    was_cleared = cell and cell == _loaded_by.get("cell") and run != _loaded_by["run"]
    if was_cleared or not adapter.is_extension_loaded():
        _loaded_by.update(cell=cell, run=run)
        pn.extension(inline=True)
