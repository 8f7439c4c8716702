"""Argument checks, so that a bad call fails at once and names its cause."""

import math
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

type Array = NDArray[np.float64]
_NOT_REAL = {"c": "complex numbers", "m": "durations", "M": "dates"}


class WrongTypeError(TypeError, ValueError):
    """Also a ValueError, so that one `except` catches every bad argument."""

    @classmethod
    def of(cls, name: str, wanted: str, value: object) -> WrongTypeError:
        shown = f" {value!r:.40}" if isinstance(value, str | Real) else ""
        return cls(f"{name} must be {wanted}, not {type(value).__name__}{shown}")


def instance(name: str, value: object, kind: type) -> None:
    """Require an object of one of our classes."""
    if not isinstance(value, kind):
        raise WrongTypeError.of(name, f"a core.{kind.__name__}", value)


def whole(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> None:
    """Require an integer in [low, high]."""
    # The built-in type comes first, here and below, as an abstract one is ten times slower to test.
    if not isinstance(value, (int, Integral)):
        raise WrongTypeError.of(name, "a whole number", value)
    if not low <= int(value) <= high:
        span = f"from {low} to {high}" if high < math.inf else f"of at least {low}"
        raise ValueError(f"{name} must be a whole number {span}, not {value!r}")


def real(name: str, value: object) -> float:
    """`value` as a float, which may be infinite."""
    if not isinstance(value, (float, int, Real)) or isinstance(value, bool):
        raise WrongTypeError.of(name, "a number", value)
    return float(value)


def within(name: str, value: object, low: float = -math.inf, high: float = math.inf) -> None:
    """Require a finite number in [low, high]."""
    if not math.isfinite(number := real(name, value)):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    if not low <= number <= high:
        span = f"from {low} to {high}" if high < math.inf else f"at least {low}"
        raise ValueError(f"{name} must be {span}, not {value!r}")


def flag(name: str, value: object) -> None:
    """Require True or False, as any text would count as true."""
    if not isinstance(value, (bool, np.bool_, int)):
        raise WrongTypeError.of(name, "True or False", value)


def positive(name: str, value: float) -> None:
    """Require a finite number above zero."""
    within(name, value)
    if value <= 0:
        raise ValueError(f"{name} must be above 0, not {value!r}")


def real_array(name: str, values: ArrayLike) -> Array:
    """`values` as floats, which may be infinite. An array of floats is not copied."""
    if hasattr(values, "fill_value") and np.ma.is_masked(values):
        raise ValueError(f"{name} must have no masked values; leave those rows out")
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(f"{name} must have rows of equal length") from None
    if array.dtype.kind in "fiub":
        return array.astype(float, copy=False)
    if array.dtype.kind in _NOT_REAL:
        raise WrongTypeError(f"{name} must hold real numbers, not {_NOT_REAL[array.dtype.kind]}")
    for item in array.ravel().tolist():
        try:
            float(item)
        except TypeError, ValueError:
            wanted = "all numbers" if array.ndim else "a number, list, array or pandas column"
            raise WrongTypeError.of(name, wanted, item) from None
    return array.astype(float)


def finite_array(name: str, values: ArrayLike, *, ndim: int | None = None) -> Array:
    """`real_array`, where all must be finite. With `ndim=1`, a single column also counts."""
    array = real_array(name, values)
    if ndim is not None and array.ndim != ndim:
        if ndim != 1 or array.shape[1:] != (1,):
            raise ValueError(f"{name} must have {ndim} dimension(s), not shape {array.shape}")
        array = array[:, 0]
    if np.count_nonzero(finite := np.isfinite(array)) < array.size:
        first = int(finite.argmin())
        where = f" at position {first}" if array.ndim else ""
        raise ValueError(f"{name} must hold finite numbers only, not {array.flat[first]}{where}")
    return array


def frozen(array: Array) -> Array:
    """A read-only copy, to keep where the caller may go on to change the original."""
    copy = array.copy()
    copy.flags.writeable = False
    return copy


def weights(name: str, values: ArrayLike, *, ndim: int | None = None) -> Array:
    """Unnormalised probabilities, scaled so that the largest is 1."""
    array = finite_array(name, values, ndim=ndim)
    largest = array.max(initial=0)
    if not largest or array.min() < 0:
        raise ValueError(f"{name} must hold weights of at least 0, not all of them 0")
    return np.asarray(array / largest)
