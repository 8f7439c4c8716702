"""Entropy, relative entropy and mutual information (§1.6), in nats."""

import math
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from core.checks import Array, WrongTypeError, finite_array, instance, weights, whole
from core.gaussian import Gaussian
from core.probability import Joint
from core.shapes import Laplace, Uniform

NATS_PER_BIT = math.log(2)


def entropy(p: ArrayLike | Gaussian | Uniform | Laplace) -> float:
    """H[p] of (1.98), or a density's differential entropy, such as (1.110).

    Args:
        p: Probabilities or counts of any shape, which are normalised first; or a `Gaussian`,
            `Uniform` or `Laplace`.

    Returns:
        The entropy in nats. Divide by `core.NATS_PER_BIT` for bits.

    >>> import core
    >>> round(core.entropy([32, 16, 8, 4, 1, 1, 1, 1]) / core.NATS_PER_BIT, 12)
    2.0
    >>> round(core.entropy(core.Gaussian(0, 1)), 4)
    1.4189
    """
    if isinstance(p, Gaussian | Uniform | Laplace):
        return p.entropy
    # Measured from the likeliest state, so that a nearly certain outcome keeps its digits.
    others = weights("p", p).ravel()
    others[others.argmax()] = 0
    rest = float(others.sum())
    return math.log1p(rest) + float(scipy.special.entr(others).sum()) / (1 + rest)


def cross_entropy(p: ArrayLike | Gaussian, q: ArrayLike | Gaussian) -> float:
    """−Σ p ln q, the first term of (1.113): the mean length of a code for q, used on p.

    Args:
        p: The true distribution: probabilities or counts of any shape, or a `Gaussian`.
        q: The model, in the same form and shape.

    Returns:
        H[p] + KL(p‖q) in nats, which is infinite if q rules out a state that p allows.

    >>> import core
    >>> round(core.cross_entropy([0.5, 0.5], [0.9, 0.1]), 4)
    1.204
    """
    return kl_divergence(p, q) + entropy(p)


def kl_divergence(p: ArrayLike | Gaussian, q: ArrayLike | Gaussian) -> float:
    """The relative entropy KL(p‖q) of (1.113).

    Args:
        p: The true distribution: probabilities or counts of any shape, or a `Gaussian`.
        q: The model, in the same form and shape.

    Returns:
        The divergence in nats, which is infinite if q rules out a state that p allows.

    >>> import core
    >>> round(core.kl_divergence([0.5, 0.5], [0.9, 0.1]), 4)
    0.5108
    >>> round(core.kl_divergence(core.Gaussian(0, 1), core.Gaussian(1, 2)), 4)
    0.4431
    """
    if isinstance(p, Gaussian):
        if not isinstance(q, Gaussian):
            raise WrongTypeError.of("q", "a core.Gaussian, as p is", q)
        return _between_gaussians(p, q)
    if isinstance(q, Gaussian):
        raise WrongTypeError.of("p", "a core.Gaussian, as q is", p)
    return _between_tables(weights("p", p), weights("q", q))


def _between_tables(p: Array, q: Array) -> float:
    if p.shape != q.shape:
        raise ValueError(f"p has shape {p.shape} but q has shape {q.shape}")
    possible = p > 0
    p, q = p[possible] / p.sum(), q[possible] / q.sum()
    if not q.all():
        return math.inf
    return max(0.0, float(p @ (np.log(p) - np.log(q))))


def _between_gaussians(p: Gaussian, q: Gaussian) -> float:
    r = (p.sigma - q.sigma) / q.sigma
    # r − ln(1 + r) cancels for nearly equal widths, where its series takes over.
    widths = r * r * (1 / 2 - r / 3 + r * r / 4) if abs(r) < 1e-4 else r - math.log1p(r)
    return widths + (r * r + ((p.mu - q.mu) / q.sigma) ** 2) / 2


def kl_integrand(p: Gaussian, q: Gaussian, x: ArrayLike) -> Array:
    """p(x) ln{p(x)/q(x)}, whose integral is KL(p‖q) of (1.113).

    Args:
        p: The true `Gaussian`.
        q: The model `Gaussian`.
        x: Values of any shape.

    Returns:
        The integrand, in the shape of `x`.

    >>> import core
    >>> core.kl_integrand(core.Gaussian(0, 1), core.Gaussian(1, 2), [0, 2]).round(4)
    array([ 0.3264, -0.0638])
    """
    instance("p", p, Gaussian)
    instance("q", q, Gaussian)
    return p.pdf(x) * (p.log_pdf(x) - q.log_pdf(x))


def kl_estimate(p: Gaussian, q: Gaussian, x: ArrayLike) -> float:
    """KL(p‖q) as the sample average (1.119), which is least for the q of greatest likelihood.

    Args:
        p: The true `Gaussian`.
        q: The model `Gaussian`.
        x: Draws from p, of shape (N,).

    Returns:
        The mean of ln p(xₙ) − ln q(xₙ) in nats. Unlike the divergence, it can be negative.

    >>> import core
    >>> p = core.Gaussian(0, 1)
    >>> round(core.kl_estimate(p, core.Gaussian(1, 2), p.sample(10_000, seed=6)), 1)
    0.4
    """
    instance("p", p, Gaussian)
    instance("q", q, Gaussian)
    sample = finite_array("x", x, ndim=1)
    whole("the size of a sample", len(sample), 1)
    return float((p.log_pdf(sample) - q.log_pdf(sample)).sum()) / len(sample)


class Entropies(NamedTuple):
    """The quantities of (1.112) and (1.121) in nats, as `entropies` returns them.

    Attributes:
        entropy_x: H[x].
        entropy_y: H[y].
        joint_entropy: H[x, y].
        entropy_x_given_y: H[x | y].
        entropy_y_given_x: H[y | x].
        mutual_information: I[x, y].

    >>> import core
    >>> h = core.entropies([[1, 1], [0, 1]])
    >>> print(f"{h.entropy_x + h.entropy_y_given_x:.4f} {h.joint_entropy:.4f}")
    1.0986 1.0986
    """

    entropy_x: float
    entropy_y: float
    joint_entropy: float
    entropy_x_given_y: float
    entropy_y_given_x: float
    mutual_information: float


def entropies(joint: Joint | ArrayLike) -> Entropies:
    """Every entropy of two discrete variables, and their mutual information (1.120).

    Args:
        joint: A `Joint`, or its table of shape (values of x, values of y).

    Returns:
        The six numbers, as `Entropies`.

    >>> import core
    >>> round(core.entropies([[1, 1], [0, 1]]).mutual_information, 4)  # Table 1.3
    0.1744
    """
    if not isinstance(joint, Joint):
        joint = Joint(weights("joint", joint, ndim=2))
    x, y, both = entropy(joint.p_x), entropy(joint.p_y), entropy(joint.p)
    differences = both - y, both - x, x + y - both
    return Entropies(x, y, both, *(d if d > 4e-15 * both else 0.0 for d in differences))
