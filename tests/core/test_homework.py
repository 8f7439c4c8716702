"""The book's own names, and the inputs and mistakes that an exercise brings."""

import doctest
import inspect
import math

import mpmath
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from sklearn.linear_model import BayesianRidge, Ridge
from sklearn.model_selection import LeaveOneOut, cross_val_predict

import core
from benchmarks import core as benchmark

DATA = core.sine_data(n=30)
seeds = st.integers(0, core.MAX_SEED)


@pytest.mark.parametrize("name", benchmark.SWEEPS | benchmark.SINGLE | benchmark.CONSTANT)
def test_each_timing_compares_two_ways_to_one_result(name):
    sample = benchmark.sample(60, np.random.default_rng(1))
    ours, theirs = (np.ravel(way(sample)) for way in benchmark.CASES[name])
    # Past the lowest orders, the other ways lose their digits.
    count = 6 if len(ours) == core.MAX_ORDER + 1 else None
    assert ours[:count] == pytest.approx(theirs[:count], rel=1e-3 if "alpha" in name else 1e-7)


@given(seeds, st.integers(0, 15), st.sampled_from([3, 10, 40]))
def test_the_posterior_is_that_of_the_books_formulas(seed, order, n):
    data = core.sine_data(n=n, seed=seed)
    fit = core.bayesian_fit(data, order=order, alpha=5e-3, beta=11.1)
    phi = np.vander(data.x, order + 1, increasing=True)
    covariance = np.linalg.inv(5e-3 * np.eye(order + 1) + 11.1 * phi.T @ phi)
    assert pytest.approx(covariance, abs=1e-6) == fit.S
    assert fit.m == pytest.approx(11.1 * covariance @ phi.T @ data.t, abs=1e-6)


def test_the_posterior_of_standardised_data_is_in_their_own_units():
    data = core.Dataset(3 + 5 * DATA.x, 40 + 7 * DATA.t).standardised()
    fit, x = core.bayesian_fit(data, order=3, alpha=0.1, beta=9), [2.0, 4.5, 9.0]
    phi = core.design_matrix(x, order=3)
    assert phi @ fit.m == pytest.approx(fit.predict(x)[0])
    assert np.diag(phi @ fit.S @ phi.T) == pytest.approx(fit.parameter_sd(x) ** 2)


def test_the_names_map_to_scikit_learns_as_the_reference_says():
    phi = core.design_matrix(DATA.x, order=3)
    theirs = BayesianRidge(fit_intercept=False).fit(phi, DATA.t)
    ours = core.bayesian_fit(DATA, order=3, alpha=theirs.lambda_, beta=theirs.alpha_)
    assert (ours.m, ours.S) == (pytest.approx(theirs.coef_), pytest.approx(theirs.sigma_))


@pytest.mark.parametrize("penalised", [True, False])
@pytest.mark.parametrize("order", [0, 4])
def test_leaving_one_out_equals_refitting_even_with_an_outlier(order, penalised):
    x, t = np.append(DATA.x, [0.5, 4]), np.append(DATA.t, [0, 1])
    model = Ridge(math.exp(-3), fit_intercept=not penalised, solver="svd")
    predicted = cross_val_predict(model, core.design_matrix(x, order=order), t, cv=LeaveOneOut())
    split = core.cross_validation((x, t), folds=32)
    ours = split.rms(order=order, ln_lambda=-3, penalise_intercept=penalised)
    assert ours == pytest.approx(math.sqrt(np.mean((predicted - t) ** 2)), rel=1e-9)


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=6))
def test_discrete_divergences_follow_their_sums(pairs):
    p, q = np.transpose([(1, 2), *pairs]).tolist()
    shares = [(mpmath.mpf(a) / sum(p), mpmath.mpf(b) / sum(q)) for a, b in zip(p, q, strict=True)]
    cross = float(-sum(a * mpmath.log(b) for a, b in shares if a))
    assert core.cross_entropy(p, q) == pytest.approx(cross, abs=1e-13)
    assert core.kl_divergence(p, q) == pytest.approx(stats.entropy(p, q), abs=1e-13)


def test_a_gaussians_entropies_are_their_integrals():
    p, q = stats.norm(1, 0.1), stats.norm(0, 2)
    cross, _ = integrate.quad(lambda x: -p.pdf(x) * q.logpdf(x), -1, 3)
    assert core.entropy(core.Gaussian(1, 0.1)) == pytest.approx(p.entropy())
    assert core.cross_entropy(core.Gaussian(1, 0.1), core.Gaussian(0, 2)) == pytest.approx(cross)


def test_lists_arrays_and_columns_give_one_fit_and_stay_the_callers():
    x, t = [1, 2, 4, 7], np.array([2.0, 1, 5, 6])
    table = pd.DataFrame({"x": pd.array(x, dtype="Int64"), "t": t}, index=[9, 3, 5, 1])
    for pair in (x, t), (table.x, table.t), (table[["x"]], table.t.astype(object)):
        assert core.least_squares(pair, order=1).w == pytest.approx(np.polyfit(x, t, 1)[::-1])
    data = core.Dataset(x, t)
    assert core.entropy(t) > 0
    t[0] = 99
    assert (data.t.tolist(), t.tolist()) == ([2, 1, 5, 6], [99, 1, 5, 6])


def test_a_tables_columns_are_its_samples():
    table = pd.DataFrame({"height": [170, 180, 175], "mass": [60, 90, 72]})
    assert np.allclose(core.maximum_likelihood(table), [table.mean(), table.var(ddof=0)])
    for column in (table[["height"]], table[["height"]].to_numpy()):
        assert core.maximum_likelihood(column) == pytest.approx((175, 50 / 3))


def test_the_entropy_of_each_density_is_scipys():
    assert core.entropy(core.Laplace(0, 2)) == pytest.approx(stats.laplace(0, 2**0.5).entropy())
    assert core.entropy(core.Uniform(0, 1)) == pytest.approx(stats.uniform(0, 12**0.5).entropy())
    with pytest.raises(TypeError, match="takes a slice"):
        DATA[0]


def test_results_print_on_one_line_however_many_the_points():
    data = core.sine_data(n=5000)
    posterior = core.bayesian_fit(data, order=15, alpha=1, beta=1)
    for result in data, posterior, posterior.mean, core.cross_validation(data):
        assert "N=5000" in repr(result)
        assert len(repr(result)) < 110


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: core.least_squares(DATA.x, order=1), r"data must be .* \(x, t\), not ndarray"),
        (lambda: core.least_squares(DATA, order="3"), "order must be a whole number, not str '3'"),
        (lambda: core.kl_divergence([1, 1], core.Gaussian()), "p must be a core.Gaussian.*list"),
        (lambda: core.kl_divergence([1, 1], [1, 1, 1]), r"p has shape \(2,\) but q has"),
        (lambda: core.Dataset([1, "two"], [1, 2]), "x must be all numbers, not str 'two'"),
        (lambda: core.Dataset([1, 2], pd.Series([1, None])), "not nan at position 1"),
        (lambda: core.Dataset(pd.date_range("2020", periods=2), [1, 2]), "x must .* not dates"),
        (lambda: core.Dataset(np.ma.array([1, 2], mask=[0, 1]), [1, 2]), "x must have no masked"),
        (lambda: core.least_squares(DATA, order=1, ln_lambda=False), "a number, not bool"),
        (lambda: core.cross_validation(DATA).rms(order=1, ln_lambda=False), "a number, not bool"),
        (lambda: core.least_squares(DATA, order=1, penalise_intercept="off"), "True or False"),
        (lambda: core.Gaussian().log_mass([0, 1], 2), "low must be a number, not list"),
        (lambda: core.sine([1j]), "not complex numbers"),
        (lambda: core.Joint([[1, 2], [3]]), "table must have rows of equal length"),
    ],
)
def test_a_mistake_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_wrong_type_in_any_argument_is_named(monkeypatch):
    """Each function's own example gives a good call, in which each argument is spoilt in turn."""
    for name in core.__all__:
        if not inspect.isfunction(function := getattr(core, name)):
            continue
        calls = []

        def recorded(*args, function=function, calls=calls, **kwargs):
            calls.append(inspect.signature(function).bind(*args, **kwargs).arguments)
            return function(*args, **kwargs)

        monkeypatch.setattr(core, name, recorded)
        examples = doctest.DocTestParser().get_examples(function.__doc__)
        exec("".join(example.source for example in examples), {})
        for argument in calls[0]:
            with pytest.raises(TypeError, match=rf"^{argument} must be .*, not dict"):
                function(**calls[0] | {argument: {"a": 1}})
