"""Sets of inputs x and targets t, and the chapter's own."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from core.basis import SIZE, Basis, orthonormalise
from core.checks import Array, WrongTypeError, finite_array, frozen, real_array, whole, within
from core.precise import PowerSums, power_sums
from core.seeded import normals

TEST_SEED, VALIDATION_SEED = 1001, 1002


@dataclass(frozen=True)
class Scale:
    """The map from a variable's own units to those in which λ, α and β act."""

    origin: float = 0.0
    unit: float = 1.0

    def inward(self, values: Array) -> Array:
        return values if self is _AS_GIVEN else (values - self.origin) / self.unit

    def outward(self, values: Array) -> Array:
        return values if self is _AS_GIVEN else values * self.unit + self.origin


_AS_GIVEN = Scale()


class Projection(NamedTuple):
    """All that a fit needs from the data, in the scaled units."""

    basis: Basis
    n: int
    z: Array
    """Qᵀt, for each polynomial of the basis."""
    misfit: Array
    """The least sum of squared residuals that each of its orders can reach."""


class Dataset:
    """N pairs (xₙ, tₙ), as in §1.1, copied and read-only. `len` gives N, and a slice gives rows.

    A function that takes a `Dataset` also takes a pair `(x, t)`. A `Dataset` keeps its
    factorisation for every order, so further fits to the same one cost almost nothing.

    Args:
        x: The inputs, of shape (N,) or (N, 1).
        t: The targets, in the same form.
        scales: Set by `standardised`; leave it out.

    Attributes:
        x: The inputs, of shape (N,).
        t: The targets, of shape (N,).

    >>> import core
    >>> data = core.Dataset([1990, 2000, 2010], [354, 370, 390])
    >>> data[:2]
    <Dataset: N=2, x from 1990 to 2000, t from 354 to 370>
    >>> data.standardised()
    <Dataset: N=3, x from 1990 to 2010, t from 354 to 390, standardised>
    """

    def __init__(
        self, x: ArrayLike, t: ArrayLike, *, scales: tuple[Scale, Scale] | None = None
    ) -> None:
        self.x = frozen(finite_array("x", x, ndim=1))
        self.t = frozen(finite_array("t", t, ndim=1))
        if len(self.x) != len(self.t):
            raise ValueError(f"x has {len(self.x)} values but t has {len(self.t)}")
        self.scales = scales
        self.x_scale, self.t_scale = scales or (_AS_GIVEN, _AS_GIVEN)
        self.memo: dict[int, object] = {}  # results that should live as long as the data do
        self._projections: dict[int, Projection] = {}

    def __len__(self) -> int:
        return len(self.x)

    def __repr__(self) -> str:
        parts = [f"N={len(self)}"]
        if len(self):
            columns = {"x": self.x, "t": self.t}
            parts += [f"{name} from {v.min():.4g} to {v.max():.4g}" for name, v in columns.items()]
        if self.scales:
            parts.append("standardised")
        return f"<Dataset: {', '.join(parts)}>"

    def __getitem__(self, rows: slice | NDArray[np.intp] | NDArray[np.bool_]) -> Dataset:
        """Some of the rows, on the same scales."""
        if isinstance(rows, int | np.integer):
            raise TypeError("a Dataset takes a slice or an array of rows; one point is x[n], t[n]")
        return type(self)(self.x[rows], self.t[rows], scales=self.scales)

    def standardised(self) -> Dataset:
        """The same data, for which λ, α and β act on x in [0, 1] and t of mean 0 and variance 1.

        Predictions, errors and `w` stay in the data's own units, and a least-squares `w` is
        refined against the original numbers.
        """
        whole("the number of points to standardise", len(self), 1)
        x, t = self.x, self.t
        x_scale = Scale(float(x.min()), float(np.ptp(x) or abs(x[0]) or 1))
        t_scale = Scale(float(t.mean()), float(t.std() if np.ptp(t) else abs(t[0]) or 1))
        return Dataset(self.x, self.t, scales=(x_scale, t_scale))

    def basis_size(self, order: int) -> int:
        """How many polynomials a fit of this order is factorised for.

        :meta private:
        """
        return SIZE

    def orthonormal(self, order: int) -> tuple[Basis, Array, Array]:
        """A basis of the scaled inputs that reaches `order`, its Q, and the scaled targets.

        :meta private:
        """
        basis, q = orthonormalise(self.x_scale.inward(self.x), self.basis_size(order))
        t = self.t_scale.inward(self.t)
        if basis.size not in self._projections:
            z = t.dot(q)
            rest, misfit = t - q.dot(z), np.zeros(basis.size)
            np.add.accumulate(z[:0:-1] ** 2, out=misfit[-2::-1])
            if basis.rank < len(t):
                misfit += rest.dot(rest)
            self._projections[basis.size] = Projection(basis, len(t), z, misfit)
        return basis, q, t

    def projection(self, order: int) -> Projection:
        """What is kept of `orthonormal`, whose Q is as large as sixteen copies of the data.

        :meta private:
        """
        if (size := self.basis_size(order)) not in self._projections:
            self.orthonormal(order)
        return self._projections[size]

    @cached_property
    def power_sums(self) -> PowerSums:
        """:meta private:"""
        return power_sums(self.x, self.t)


class _Pair(Dataset):
    """Given as (x, t), for one use, so it is factorised only as far as that needs."""

    def basis_size(self, order: int) -> int:
        return order + 1


type Data = Dataset | tuple[ArrayLike, ArrayLike]


def as_dataset(name: str, data: Data) -> Dataset:
    if isinstance(data, Dataset):
        return data
    if isinstance(data, tuple) and len(data) == 2:
        return _Pair(*data)
    raise WrongTypeError.of(name, "a core.Dataset or a tuple (x, t)", data)


def sine(x: ArrayLike) -> Array:
    """The function behind the chapter's data, sin 2πx (Figure 1.2).

    Args:
        x: Inputs of any shape.

    Returns:
        The values, in the shape of `x`.

    >>> import core
    >>> core.sine([0, 0.25, 0.75])
    array([ 0.,  1., -1.])
    """
    return np.asarray(np.sin(2 * np.pi * real_array("x", x)))


def sine_data(*, n: int = 10, seed: int = 6, noise: float = 0.3) -> Dataset:
    """Equally spaced points of sin 2πx on [0, 1], with Gaussian noise (Figure 1.2).

    Args:
        n: The number of points, at least 2.
        seed: Chooses the noise. The demos' test set has `n=100, seed=core.TEST_SEED`.
        noise: The standard deviation of the noise.

    Returns:
        A `Dataset` of `n` points.

    >>> import core
    >>> core.sine_data(n=10, seed=6).t[:3].round(6)
    array([0.340152, 0.647797, 1.065308])
    """
    whole("n", n, 2)
    within("noise", noise, 0)
    x, truth = _grid(n)
    return Dataset(x, truth + noise * normals(n, seed=seed))


@lru_cache(maxsize=128)
def _grid(n: int) -> tuple[Array, Array]:
    x = np.arange(n, dtype=float) / (n - 1)
    return x, sine(x)


def bishop_data() -> Dataset:
    """The ten points in the book's Figure 1.2.

    Returns:
        A `Dataset` of 10 points.

    >>> import core
    >>> core.least_squares(core.bishop_data(), order=1).w.round(2)  # Table 1.1
    array([ 0.82, -1.27])
    """
    first = [0.349486, 0.830839, 1.007332, 0.971507, 0.133066]
    last = [0.166823, -0.848307, -0.445686, -0.563567, 0.261502]
    return Dataset(_grid(10)[0], first + last)
