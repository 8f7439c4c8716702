"""Stands in for the few SciPy functions that `core` calls. Tests compare each with SciPy's."""

from . import special as special
