"""The two Panel apps, the links, views and exports behind them, and `Demo` for a notebook."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from app.hosts.notebook.demo import Demo
else:

    def __getattr__(name: str) -> object:
        """`Demo` needs Panel, which takes longer to import than most commands take to run."""
        if name != "Demo":
            raise AttributeError(f"module 'app' has no attribute {name!r}")
        from app.hosts.notebook.demo import Demo

        return Demo


__all__ = ["Demo"]
