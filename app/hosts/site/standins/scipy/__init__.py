"""The few SciPy functions that `core` calls. Tests hold each to the real one."""

from . import special as special
