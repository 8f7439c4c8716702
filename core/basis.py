"""Polynomials that are orthonormal over a set of inputs.

The design matrix of raw powers factorises as Φ = Q B: column k of Q holds the polynomial pₖ at the
inputs, and B writes each power xʲ in the pₖ. All of Φ's ill conditioning is in the small matrix B,
so a fit that is made and evaluated in the pₖ keeps its digits wherever the inputs lie.
"""

import math
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.checks import Array

MAX_ORDER = 15
SIZE = MAX_ORDER + 1
_REMEMBERED_LENGTH = 1000


class Spectrum(NamedTuple):
    """The SVD Φ = (Q U) diag(s) Vᵀ. Past Φ's rank, s and the columns of U are zero."""

    u: Array
    s: Array
    v: Array
    directions: Array
    """B V: each column of V as a combination of the pₖ."""


@dataclass(frozen=True, eq=False)
class Basis:
    """The recurrence offₖ₊₁ pₖ₊₁ = (x − centre − diagₖ) pₖ − offₖ pₖ₋₁, from p₀ = 1 / off₀.

    Only the first `rank` polynomials can be told apart by the inputs. The rest must vanish on
    them, so the step from p_rank leaves out its last term.
    """

    centre: float
    diag: Array
    off: Array
    rank: int
    _spectra: dict[tuple[int, int], Spectrum] = field(default_factory=dict, repr=False)

    @property
    def size(self) -> int:
        """How many polynomials it has: one more than the highest order that it serves."""
        return len(self.diag)

    def at(self, x: Array, order: int) -> Array:
        """p₀ … p_order at `x` of shape (n,), as an array (n, order + 1)."""
        if len(x) <= _REMEMBERED_LENGTH:
            highest = min(4 * (order // 4) + 3, self.size - 1)  # so that near orders share them
            return _values(self, x.tobytes(), highest)[:, : order + 1]
        return self.evaluate(x, order)

    def evaluate(self, x: Array, order: int) -> Array:
        """`at`, without remembering the result."""
        p = np.empty((order + 2, len(x)))
        p[0], p[1] = 0, 1 / self.off[0]
        # Each row starts as its step's factor. Working in place spares long inputs the copies.
        np.subtract(x - self.centre, self.diag[:order, None], out=p[2:])
        p[2:] /= self.off[1 : order + 1, None]
        ratios = (self.back[:order] / self.off[1 : order + 1]).tolist()
        rows = list(p)
        for ratio, before, last, row in zip(ratios, rows, rows[1:], rows[2:], strict=False):
            row *= last
            row -= ratio * before
        return p[1:].T

    @cached_property
    def back(self) -> Array:
        """The weight of pₖ₋₁ in each step of the recurrence."""
        return np.where(np.arange(self.size) == self.rank, 0, self.off)

    @cached_property
    def powers(self) -> Array:
        """B, upper triangular (size, size): xʲ = Σₖ Bₖⱼ pₖ(x)."""
        size = self.size
        times_x, columns = np.zeros((2, size, size))
        times_x.flat[:: size + 1] = self.diag + self.centre
        times_x.flat[size :: size + 1] = self.off[1:]
        times_x.flat[1 :: size + 1] = self.back[1:]
        columns[0, 0] = self.off[0]
        for column, following in pairwise(columns):
            times_x.dot(column, out=following)
        return columns.T

    def spectrum(self, order: int, first: int = 0) -> Spectrum:
        """The SVD for the powers `first` … `order`, with the lower ones projected out."""
        if (order, first) not in self._spectra:
            self._spectra[order, first] = self._decompose(order, first)
        return self._spectra[order, first]

    def _decompose(self, order: int, first: int) -> Spectrum:
        b = self.powers[first : order + 1, first : order + 1]
        seen = max(0, min(self.rank, order + 1) - first)
        u, s = np.zeros(b.shape), np.zeros(len(b))
        v, s[:seen], ut = np.linalg.svd(b[:seen].T)
        u[:seen, :seen] = ut.T
        # B V = U diag(s) on the rows that the data see. The left side is off by rounding in the
        # row of B and the right by rounding in s, so each entry takes the smaller error.
        row_size = np.abs(b).max(axis=1, initial=0)
        row_size[seen:] = 0
        return Spectrum(u, s, v, np.where(row_size[:, None] <= s, b @ v, u * s))


def orthonormalise(x: Array, size: int) -> tuple[Basis, Array]:
    """The basis of `size` polynomials for the inputs `x` (n,), and Q (n, size), its values there.

    Small sets are remembered: every seed and noise level shares one set of inputs.
    """
    return _remembered(x.tobytes(), size) if len(x) <= _REMEMBERED_LENGTH else _arnoldi(x, size)


def _arnoldi(x: Array, size: int) -> tuple[Basis, Array]:
    ordered = np.sort(x)
    low, high = (float(ordered[0]), float(ordered[-1])) if len(x) else (0.0, 0.0)
    centre, reach = (low + high) / 2, (high - low) / 2 or 1
    # Inputs that differ only by rounding count as one.
    gaps = int(np.count_nonzero(ordered[1:] - ordered[:-1] > 1e-14 * reach))
    rank = min(size, len(x), 1 + gaps)
    unit = 2.0 ** math.frexp(reach)[1]  # dividing by it is exact, and no square then overflows
    u, q = (x - centre) / unit, np.zeros((size, len(x)))
    diag, off = np.zeros(size), np.full(size, reach / 2)
    off[0] = math.sqrt(len(x) or 1)
    q[0] = 1 / off[0]
    for k in range(rank):
        known, ahead = q[: k + 1], u * q[k]
        along = known.dot(ahead)
        diag[k] = along[k] * unit
        if k + 1 < rank:
            ahead -= along.dot(known)
            ahead -= known.dot(ahead).dot(known)  # twice, to stay orthogonal to rounding
            length = math.sqrt(ahead.dot(ahead))
            np.divide(ahead, length, out=q[k + 1])
            off[k + 1] = length * unit
    return Basis(centre, diag, off, rank), q.T


@lru_cache(maxsize=256)
def _remembered(x: bytes, size: int) -> tuple[Basis, Array]:
    return _arnoldi(np.frombuffer(x), size)


@lru_cache(maxsize=512)
def _values(basis: Basis, x: bytes, order: int) -> Array:
    return basis.evaluate(np.frombuffer(x), order)
