"""The sum and product rules on tables (§1.2), and what they do for posteriors (§1.5.4)."""

import numpy as np
from numpy.typing import ArrayLike

from core.checks import Array, finite_array, weights


def normalise(p: ArrayLike) -> Array:
    """Counts or weights as probabilities, as in (1.5).

    Args:
        p: Numbers of at least 0, of any shape, and not all 0.

    Returns:
        An array in the shape of `p` that sums to 1.

    >>> import core
    >>> core.normalise([1, 3])
    array([0.25, 0.75])
    """
    scaled = weights("p", p)
    return np.asarray(scaled / scaled.sum())


class Joint:
    """The joint distribution (1.5) of two discrete variables.

    Args:
        table: Counts or weights, of shape (values of x, values of y).

    Attributes:
        p: p(x, y), in the shape of the table.
        p_x: The marginal p(x), by the sum rule (1.10).
        p_y: The marginal p(y).

    >>> import core
    >>> fruit = core.Joint.from_conditional(prior=[0.4, 0.6], counts=[[2, 6], [3, 1]])
    >>> fruit.p_y, fruit.x_given_y[:, 1].round(4), fruit.y_given_x[0]
    (array([0.55, 0.45]), array([0.6667, 0.3333]), array([0.25, 0.75]))
    """

    def __init__(self, table: ArrayLike) -> None:
        self.p = normalise(weights("table", table, ndim=2))
        self.p_x: Array = self.p.sum(axis=1)  # (1.10)
        self.p_y: Array = self.p.sum(axis=0)

    def __repr__(self) -> str:
        return "<Joint: {} values of x by {} of y>".format(*self.p.shape)

    @classmethod
    def from_conditional(cls, *, prior: ArrayLike, counts: ArrayLike) -> Joint:
        """The product rule (1.11) on the `prior` p(x) and a row of `counts` for each p(y | x)."""
        table, p_x = finite_array("counts", counts, ndim=2), weights("prior", prior, ndim=1)
        if len(p_x) != len(table):
            raise ValueError(f"prior has {len(p_x)} values but counts has {len(table)} rows")
        return cls(p_x[:, None] * [normalise(weights("a row of counts", row)) for row in table])

    @property
    def x_given_y(self) -> Array:
        """Bayes' theorem (1.12), indexed [x, y]. NaN in a column whose y never occurs."""
        return self.p / np.where(self.p_y > 0, self.p_y, np.nan)

    @property
    def y_given_x(self) -> Array:
        """p(y | x) of (1.8), indexed [x, y]. NaN in a row whose x never occurs."""
        return self.p / np.where(self.p_x > 0, self.p_x, np.nan)[:, None]


def correct_for_priors(
    posterior: ArrayLike, *, trained_on: ArrayLike, population: ArrayLike
) -> Array:
    """Posteriors learnt at one set of class fractions, carried over to another (§1.5.4).

    Args:
        posterior: p(Cₖ | x) for K classes, of shape (K,) or (…, K).
        trained_on: The class fractions of the training set, of shape (K,).
        population: The class fractions where the model is used, of shape (K,).

    Returns:
        The corrected posteriors, in the shape of `posterior`.

    >>> import core
    >>> rare = [0.001, 0.999]
    >>> core.correct_for_priors([0.9, 0.1], trained_on=[0.5, 0.5], population=rare).round(4)
    array([0.0089, 0.9911])
    """
    return _reweighted(
        weights("posterior", posterior), weights("population", population), trained_on, "trained_on"
    )


def combine_posteriors(first: ArrayLike, second: ArrayLike, *, prior: ArrayLike) -> Array:
    """The posterior (1.85) given two tests that are independent within each class.

    Args:
        first: The posterior of K classes given one test, of shape (K,) or (…, K).
        second: The posterior given the other, in the same shape.
        prior: p(Cₖ), of shape (K,).

    Returns:
        The posterior given both, in the shape of `first`.

    >>> import core
    >>> core.combine_posteriors([0.2, 0.8], [0.3, 0.7], prior=[0.01, 0.99]).round(4)
    array([0.9138, 0.0862])
    """
    return _reweighted(weights("first", first), weights("second", second), prior, "prior")


def _reweighted(posterior: Array, factor: Array, fractions: ArrayLike, name: str) -> Array:
    divisor = finite_array(name, fractions, ndim=1)
    if not posterior.shape[-1:] == factor.shape[-1:] == divisor.shape:
        shapes = f"{posterior.shape}, {factor.shape} and {divisor.shape}"
        raise ValueError(f"the last axes must each have one value for a class, not shapes {shapes}")
    if (divisor <= 0).any():
        raise ValueError("every class fraction to divide by must be above 0")
    product = posterior * factor / divisor
    total = product.sum(axis=-1, keepdims=True)
    if not total.all():
        raise ValueError("the two distributions leave no class possible")
    return np.asarray(product / total)
