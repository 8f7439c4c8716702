"""The random numbers behind the lecture notes' figures: mulberry32 and Box–Muller."""

from functools import lru_cache

import numpy as np

from core.checks import Array, whole

MAX_SEED = 2**32 - 1
_REMEMBERED = 256


def uniforms(n: int, *, seed: int) -> Array:
    """Uniform draws from [0, 1), by mulberry32, the generator behind our Figure 1.2.

    Args:
        n: How many.
        seed: From 0 to 2³² − 1.

    Returns:
        Its first outputs, each divided by 2³², of shape (n,).

    >>> import core
    >>> core.uniforms(2, seed=6).round(6)
    array([0.525747, 0.002344])
    """
    whole("n", n, 0)
    whole("seed", seed, 0, MAX_SEED)
    # The state is a counter, so all outputs are mixed at once; uint32 wraps as the recipe needs.
    z = np.arange(1, n + 1, dtype=np.uint32) * np.uint32(0x6D2B79F5) + np.uint32(seed)
    z = (z ^ (z >> 15)) * (z | 1)
    z ^= z + (z ^ (z >> 7)) * (z | 61)
    return np.asarray((z ^ (z >> 14)) / 2.0**32)


def normals(n: int, *, seed: int) -> Array:
    """Draws from the standard Gaussian (1.46), by Box–Muller on `uniforms`.

    Args:
        n: How many.
        seed: From 0 to 2³² − 1.

    Returns:
        The cosine and then the sine of each pair of uniforms, of shape (n,).

    >>> import core
    >>> core.normals(2, seed=6).round(6)
    array([1.13384 , 0.016697])
    """
    whole("n", n, 0)
    whole("seed", seed, 0, MAX_SEED)
    return _first_normals(seed)[:n].copy() if n <= _REMEMBERED else _box_muller(n, seed)


@lru_cache(maxsize=64)
def _first_normals(seed: int) -> Array:
    """Samples of every size from one seed begin alike."""
    return _box_muller(_REMEMBERED, seed)


def _box_muller(n: int, seed: int) -> Array:
    u, v = uniforms(n + n % 2, seed=seed).reshape(-1, 2).T
    radius = np.sqrt(-2 * np.log(np.maximum(u, 2.0**-32)))
    angle = 2 * np.pi * v
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)]).ravel()[:n]


def next_seed(seed: int, step: int = 1) -> int:
    """Another seed, for repeated samples such as those of Figure 1.15.

    Args:
        seed: The seed to start from.
        step: How many places to move on.

    Returns:
        Their sum, wrapped at 2³².

    >>> import core
    >>> core.next_seed(6), core.next_seed(core.MAX_SEED)
    (7, 0)
    """
    whole("seed", seed)
    whole("step", step)
    return (seed + step) & MAX_SEED
