"""Polynomials that are orthonormal over a set of inputs.

The design matrix of raw powers factorises as Φ = Q B: column k of Q holds the polynomial pₖ at the
inputs, and B writes each power xʲ in the pₖ. All of Φ's ill conditioning is in the small matrix B,
so a fit that is made and evaluated in the pₖ keeps its digits wherever the inputs lie.
"""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.caching import cached_property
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

    def at(self, x: Array, order: int) -> Array:
        """p₀ … p_order at `x` of shape (n,), as an array (n, order + 1)."""
        if len(x) <= _REMEMBERED_LENGTH:
            return _values(self, x.tobytes())[:, : order + 1]
        return self.evaluate(x, order)

    def evaluate(self, x: Array, order: int) -> Array:
        """`at`, without remembering the result."""
        p = np.empty((order + 2, len(x)))
        p[0], p[1] = 0, 1 / self.off[0]
        # Each row starts as its step's factor. Working in place spares long inputs the copies.
        np.subtract(x - self.centre, self.diag[:order, None], out=p[2:])
        p[2:] /= self.off[1 : order + 1, None]
        for k, ratio in enumerate(self.back[:order] / self.off[1 : order + 1]):
            p[k + 2] *= p[k + 1]
            p[k + 2] -= ratio * p[k]
        return p[1:].T

    @cached_property
    def back(self) -> Array:
        """The weight of pₖ₋₁ in each step of the recurrence."""
        return np.where(np.arange(SIZE) == self.rank, 0, self.off)

    @cached_property
    def powers(self) -> Array:
        """B, upper triangular (16, 16): xʲ = Σₖ Bₖⱼ pₖ(x)."""
        times_x = np.diag(self.diag + self.centre)
        times_x += np.diag(self.off[1:], -1) + np.diag(self.back[1:], 1)
        columns = [np.eye(SIZE)[0] * self.off[0]]
        for _ in range(MAX_ORDER):
            columns.append(times_x @ columns[-1])
        return np.column_stack(columns)

    def spectrum(self, order: int, first: int = 0) -> Spectrum:
        """The SVD for the powers `first` … `order`, with the lower ones projected out."""
        if (order, first) not in self._spectra:
            self._spectra[order, first] = self._decompose(order, first)
        return self._spectra[order, first]

    def _decompose(self, order: int, first: int) -> Spectrum:
        b = self.powers[first : order + 1, first : order + 1]
        seen = max(0, min(self.rank, order + 1) - first)
        u, s = np.zeros_like(b), np.zeros(len(b))
        v, s[:seen], ut = np.linalg.svd(b[:seen].T)
        u[:seen, :seen] = ut.T
        # B V = U diag(s) on the rows that the data see. The left side is off by rounding in the
        # row of B and the right by rounding in s, so each entry takes the smaller error.
        row_size = np.abs(b).max(axis=1, initial=0)
        row_size[seen:] = 0
        return Spectrum(u, s, v, np.where(row_size[:, None] <= s, b @ v, u * s))


def orthonormalise(x: Array) -> tuple[Basis, Array]:
    """The basis for the inputs `x` (n,), and Q (n, 16), its values there.

    Small sets are remembered: every seed and noise level shares one set of inputs.
    """
    return _remembered(x.tobytes()) if len(x) <= _REMEMBERED_LENGTH else _arnoldi(x)


def _arnoldi(x: Array) -> tuple[Basis, Array]:
    centre = float(x.min() + x.max()) / 2 if len(x) else 0.0
    u = x - centre
    # Inputs that differ only by rounding count as one.
    reach = np.abs(u).max(initial=0) or 1
    rank = min(SIZE, len(x), 1 + int((np.diff(np.sort(u)) > 1e-14 * reach).sum()))
    diag, off, q = np.zeros(SIZE), np.full(SIZE, reach / 2), np.zeros((SIZE, len(x)))
    off[0] = math.sqrt(len(x) or 1)
    q[0] = 1 / off[0]
    for k in range(rank):
        ahead = u * q[k]
        along = q[: k + 1] @ ahead
        diag[k] = along[k]
        if k + 1 < rank:
            ahead -= along @ q[: k + 1]
            ahead -= (q[: k + 1] @ ahead) @ q[: k + 1]  # twice, to stay orthogonal to rounding
            off[k + 1] = reach * np.linalg.norm(ahead / reach)
            q[k + 1] = ahead / off[k + 1]
    return Basis(centre, diag, off, rank), q.T


@lru_cache(maxsize=256)
def _remembered(x: bytes) -> tuple[Basis, Array]:
    return _arnoldi(np.frombuffer(x))


@lru_cache(maxsize=512)
def _values(basis: Basis, x: bytes) -> Array:
    return basis.evaluate(np.frombuffer(x), MAX_ORDER)
