"""The coin, the cloud and the rival shapes, against SciPy, NumPy and counting."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

import core

seeds = st.integers(0, core.MAX_SEED)


@given(st.floats(1, 50), st.floats(1, 50), st.integers(0, 500), st.integers(0, 500))
def test_a_posterior_is_scipys_beta(a, b, heads, tails):
    ours, theirs = core.Beta(a, b).after(heads=heads, tails=tails), stats.beta(a + heads, b + tails)
    mu = np.arange(-2, 23) / 20
    assert (ours.mean, ours.sd) == pytest.approx((theirs.mean(), theirs.std()), rel=1e-12)
    assert ours.pdf(mu) == pytest.approx(theirs.pdf(mu), rel=1e-9)


def test_a_posterior_is_the_prior_times_the_likelihood():
    prior = core.Beta(0.5, 3)
    evidence, _ = integrate.quad(lambda mu: prior.pdf(mu) * mu**3 * (1 - mu), 0, 1)
    expected = prior.pdf(0.3) * 0.3**3 * 0.7 / evidence
    assert prior.after(heads=3, tails=1).pdf(0.3) == pytest.approx(expected)


@pytest.mark.parametrize("tosses", [[1], [0, 0], [1, 1, 1], [1, 0, 0, 1, 1]])
def test_the_bootstrap_counts_every_resample(tosses):
    n, heads = len(tosses), sum(tosses)
    counts = np.bincount([*map(sum, itertools.product(tosses, repeat=n))], minlength=n + 1)
    assert core.bootstrap_heads(heads=heads, tails=n - heads) == pytest.approx(counts / n**n)


@given(seeds, st.integers(3, 40), st.sampled_from([0, 1e6]))
def test_moments_are_numpys(seed, n, offset):
    x, y = core.normals(2 * n, seed=seed).reshape(2, n) + offset
    found = core.moments(x, y)
    assert found.mean == pytest.approx([x.mean(), y.mean()])
    assert found.covariance == pytest.approx(np.cov(x, y, bias=True))
    assert found.correlation == pytest.approx(stats.pearsonr(x, y).statistic)
    assert found.variance_of_sum == pytest.approx(np.var(x + y))


def test_a_constant_has_no_correlation_and_opposites_sum_to_a_constant():
    x = np.array([0.1, 0.7, 0.3])
    assert math.isnan(core.moments([0.1] * 3, x).correlation)
    assert core.moments(x, -x).variance_of_sum == 0


@given(st.floats(-0.99, 0.99))
def test_an_ellipse_is_a_contour_of_the_gaussian(rho):
    covariance = [[4, 2 * rho], [2 * rho, 1]]
    gaussian = stats.multivariate_normal([1, -2], covariance)
    rings = core.ellipse([1, -2], covariance, radius=[1, 3])
    drops = gaussian.logpdf([1, -2]) - gaussian.logpdf(rings.transpose(1, 2, 0))
    assert drops == pytest.approx(np.repeat([[0.5], [4.5]], 97, axis=1))


@given(st.floats(-5, 5), st.floats(0.01, 10))
def test_the_rival_shapes_are_scipys_and_have_the_variance_asked_for(mu, sigma):
    half, x = math.sqrt(3) * sigma, mu + sigma * np.arange(-3, 3, 0.5)
    for ours, theirs in (
        (core.Uniform(mu, sigma), stats.uniform(mu - half, 2 * half)),
        (core.Laplace(mu, sigma), stats.laplace(mu, sigma / math.sqrt(2))),
    ):
        assert (theirs.mean(), theirs.std()) == pytest.approx((mu, sigma))
        assert ours.entropy == pytest.approx(theirs.entropy())
        assert ours.pdf(x) == pytest.approx(theirs.pdf(x))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: core.Beta(0, 1), "a must be above 0"),
        (lambda: core.Laplace(0, -1), "sigma must be above 0"),
        (lambda: core.bootstrap_heads(heads=0, tails=0), "number of tosses"),
        (lambda: core.moments([1, 2], [1]), "x has 2 values but y has 1"),
        (lambda: core.moments([], []), "number of pairs"),
        (lambda: core.ellipse([0, 0], [[1, 2], [2, 1]]), "no negative variance"),
        (lambda: core.ellipse([0, 0, 0], np.eye(3)), r"shapes \(2,\) and \(2, 2\)"),
        (lambda: core.sum_of_squares(([0], [0]), []), "number of coefficients"),
        (lambda: core.kl_estimate(core.Gaussian(), core.Gaussian(), []), "size of a sample"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
