import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.linear_model import Ridge, RidgeCV

import core
from tests.core import oracle

seeds, orders = st.integers(0, core.MAX_SEED), st.integers(0, 15)
noises = st.sampled_from([0, 0.3, 1])
seeded = st.builds(core.sine_data, n=st.integers(2, 24), seed=seeds, noise=noises)
# As a person edits them: anywhere, bunched up, or above each other.
inputs = st.one_of(st.integers(0, 1000), st.integers(400, 450), st.sampled_from([0, 500, 1000]))
edited = st.lists(st.tuples(inputs, st.integers(-1750, 1750)), min_size=2, max_size=20).map(
    lambda points: core.Dataset(*np.transpose(points) / 1000)
)
datasets = st.one_of(seeded, edited)
penalties = st.one_of(st.none(), st.floats(-40, 5))
alphas, betas = st.floats(-8, 4).map(lambda e: 10**e), st.floats(-2, 4).map(lambda e: 10**e)
TEST = core.sine_data(n=100, seed=core.TEST_SEED)


def close(value, rel=1e-7):
    return pytest.approx(value, rel=rel, abs=1e-10)


def both_forms(data):
    """A pair is factorised only up to the order in use, and a Dataset for every order."""
    return data, (data.x, data.t)


def test_the_notes_printed_values():
    train = core.sine_data(n=10, seed=6)
    assert train.t[:3] == pytest.approx([0.340151985, 0.647796688, 1.06530807], abs=5e-9)
    fits = [core.least_squares(train, order=M) for M in (0, 1, 3, 9)]
    assert [round(fit.rms(), 3) for fit in fits] == [0.751, 0.569, 0.304, 0.0]
    assert [round(fit.rms(TEST), 3) for fit in fits] == [0.750, 0.535, 0.356, 1.187]


def test_the_books_table_1_1():
    cubic, ninth = (core.least_squares(core.bishop_data(), order=M).w for M in (3, 9))
    assert cubic.round(2).tolist() == [0.31, 7.99, -25.43, 17.37]
    assert ninth[[1, 2, 9]] == pytest.approx([232.37, -5321.83, 125201.43], rel=1e-5)


@given(seeds)
def test_uniforms_match_mulberry32_in_plain_integers(seed):
    state, expected = seed, []
    for _ in range(5):
        z = state = (state + 0x6D2B79F5) % 2**32
        z = (z ^ z >> 15) * (z | 1) % 2**32
        z ^= (z + (z ^ z >> 7) * (z | 61)) % 2**32
        expected.append((z ^ z >> 14) / 2**32)
    assert core.uniforms(5, seed=seed).tolist() == expected


@given(datasets, orders, penalties, st.booleans())
def test_fits_match_exact_arithmetic(data, order, ln_lambda, intercept):
    exact = oracle.weights(data.x, data.t, order, ln_lambda, intercept)
    w = np.array(exact, dtype=float).ravel()
    errors = [oracle.rms(exact, each.x, each.t) for each in (data, TEST)]
    for form in both_forms(data):
        fit = core.least_squares(
            form, order=order, ln_lambda=ln_lambda, penalise_intercept=intercept
        )
        assert np.linalg.norm(fit.w - w) <= 1e-7 * np.linalg.norm(w) + 1e-10
        assert [fit.rms(), fit.rms(TEST)] == close(errors)


@pytest.mark.parametrize("n", [16, 17, 18, 40])
def test_noiseless_coefficients_keep_their_digits(n):
    data = core.sine_data(n=n, noise=0)
    exact = np.array(oracle.weights(data.x, data.t, 15), dtype=float).ravel()
    assert core.least_squares(data, order=15).w == pytest.approx(exact, rel=1e-9, abs=1e-12)


def test_an_unpenalised_intercept_matches_scikit_learn():
    data = core.sine_data(n=30)
    model = Ridge(alpha=math.exp(-3)).fit(data.x[:, None] ** np.arange(1, 6), data.t)
    fit = core.least_squares(data, order=5, ln_lambda=-3, penalise_intercept=False)
    assert fit.w == close([model.intercept_, *model.coef_])


@given(datasets, orders, alphas, betas, st.floats(-0.25, 1.25))
def test_the_posterior_matches_exact_arithmetic(data, order, alpha, beta, x0):
    expected = oracle.bayes(data.x, data.t, order, alpha, beta, x0)
    for form in both_forms(data):
        posterior = core.bayesian_fit(form, order=order, alpha=alpha, beta=beta)
        assert (*posterior.predict(x0), posterior.log_evidence) == close(expected)


@given(datasets, orders, st.sampled_from([2, 3, 10, 1000]), penalties)
def test_cross_validation_matches_refitting(data, order, folds, ln_lambda):
    exact = oracle.cv_rms(data.x, data.t, order, folds, ln_lambda=ln_lambda)
    for form in both_forms(data):
        split = core.cross_validation(form, folds=folds)
        assert split.rms(order=order, ln_lambda=ln_lambda) == close(exact)


@pytest.mark.parametrize("intercept", [True, False])
def test_leaving_one_out_of_many_matches_scikit_learn(intercept):
    data, ln_lambdas = core.sine_data(n=5000), np.array([-9.0, -2, 3])
    model = RidgeCV(np.exp(ln_lambdas), fit_intercept=not intercept, store_cv_results=True)
    model.fit(data.x[:, None] ** np.arange(0 if intercept else 1, 5), data.t)
    for form in both_forms(data):
        split = core.cross_validation(form, folds=5000)
        found = split.by_penalty(order=4, ln_lambdas=ln_lambdas, penalise_intercept=intercept)
        assert found == close(np.sqrt(model.cv_results_.mean(axis=0)))


@pytest.mark.parametrize("folds", [7, 120])
def test_the_shortcut_for_many_points_matches_numpy(folds):
    data, fold = core.sine_data(n=120), np.arange(120) % folds
    for order in (0, 6, 15):
        errors = [
            np.polynomial.Legendre.fit(data.x[fold != f], data.t[fold != f], order)(
                data.x[fold == f]
            )
            - data.t[fold == f]
            for f in range(folds)
        ]
        expected = np.sqrt(np.mean(np.concatenate(errors) ** 2))
        assert core.cross_validation(data, folds=folds).by_order[order] == close(expected)


def test_leaving_one_out_of_repeated_inputs_predicts_the_mean_of_its_twins():
    t = core.normals(3000, seed=1).reshape(-1, 3)
    data = core.Dataset(np.tile([0, 0.4, 1], 1000), t.ravel())
    expected = (t - t.mean(axis=0)).std() * 1000 / 999
    assert core.cross_validation(data, folds=3000).by_order[2:] == close([expected] * 14)


@given(datasets)
def test_training_error_never_rises_with_the_order(data):
    assert (np.diff([core.least_squares(data, order=M).rms() for M in range(16)]) <= 1e-13).all()


@given(seeded, st.integers(0, 6), alphas, betas)
def test_the_bayesian_mean_is_the_ridge_fit(data, order, alpha, beta):
    ridge = oracle.weights(data.x, data.t, order, math.log(alpha / beta))
    mean, _ = core.bayesian_fit(data, order=order, alpha=alpha, beta=beta).predict([0.3])
    assert mean[0] == close(float((oracle.design([0.3], order) * ridge)[0]))


@given(datasets, orders, alphas, betas)
def test_the_predictive_variance_is_at_least_the_noise(data, order, alpha, beta):
    _, sd = core.bayesian_fit(data, order=order, alpha=alpha, beta=beta).predict(TEST.x)
    assert (sd**2 >= (1 - 1e-14) / beta).all()


def test_draws_have_the_posteriors_mean_and_spread():
    posterior, x = core.bayesian_fit(core.sine_data(), order=9, alpha=5e-3, beta=11.1), [0.4, 1.1]
    draws = posterior.draws(x, count=20_000, seed=1)
    assert draws.std(axis=0) == pytest.approx(posterior.parameter_sd(x), rel=0.02)
    assert draws.mean(axis=0) == pytest.approx(posterior.predict(x)[0], abs=0.03)


@given(seeded, orders, betas, alphas)
def test_no_alpha_has_more_evidence_than_the_best(data, order, beta, other):
    best = core.best_alpha(data, order=order, beta=beta)
    evidence = [core.log_evidence(data, alpha=a, beta=beta)[order] for a in (best, other)]
    assert evidence[0] >= evidence[1] - 1e-6


def test_information_criteria_match_scipy():
    data = core.sine_data(n=30)
    residuals = data.t - np.polyval(np.polyfit(data.x, data.t, 4), data.x)
    likelihood = stats.norm(0, residuals.std()).logpdf(residuals).sum()
    aic, bic = core.information_criteria(data)
    assert (aic[4], bic[4]) == close((likelihood - 6, likelihood - 3 * math.log(30)))


def test_no_points_give_the_prior():
    posterior = core.bayesian_fit(core.Dataset([], []), order=2, alpha=4, beta=2)
    assert posterior.predict(0.5) == close((0, math.sqrt(1 / 2 + (1 + 0.25 + 0.0625) / 4)))
    assert posterior.log_evidence == close(0)
    assert math.isnan(posterior.mean.rms())


@given(seeds, st.floats(-1e6, 1e6), st.sampled_from([1e-3, 1e6]), st.sampled_from([1e-20, 1e9]))
def test_standardised_fits_do_not_depend_on_units(seed, origin, x_unit, t_unit):
    data = core.sine_data(n=20, seed=seed)
    moved = core.Dataset(origin + data.x * x_unit, (data.t + 5) * t_unit)
    a, b = (core.bayesian_fit(d.standardised(), order=5, alpha=0.1, beta=3) for d in (data, moved))
    assert b.mean.rms() / t_unit == close(a.mean.rms(), 1e-5)
    assert b.log_evidence + 20 * math.log(t_unit) == close(a.log_evidence, 1e-5)


def test_standardised_ridge_coefficients_are_in_the_datas_units():
    data = core.Dataset([4, 7, 9, 15, 24], [2, 22, 10, 54, 92]).standardised()
    fit = core.least_squares(data, order=3, ln_lambda=-2)
    assert np.polynomial.Polynomial(fit.w)(data.x) == close(fit.predict(data.x))


def test_inputs_spread_over_many_decades_keep_their_digits():
    x = np.geomspace(1, 1e6, 30)
    data = core.Dataset(x, np.log(x)).standardised()
    exact = oracle.weights(x, data.t, 9)
    fit = core.least_squares(data, order=9)
    assert fit.rms() == close(oracle.rms(exact, x, data.t))
    assert fit.w == pytest.approx(np.array(exact, dtype=float).ravel(), rel=1e-6, abs=0)


@pytest.mark.parametrize(
    "name", ["Norris", "Pontius", "Filip", *(f"Wampler{i}" for i in range(1, 6))]
)
def test_nist_certified_coefficients(shared_data, values, name):
    file = shared_data / "nist" / f"{name}.dat"
    certified = [float(b) for b in re.findall(r"(?m)^\s+B\d+\s+(\S+)\s+\S+\s*$", file.read_text())]
    link = f"curve_fitting?preset=1&M={len(certified) - 1}"
    assert values(link, "--data", file, "--x", 2, "--t", 1)["w"] == pytest.approx(
        certified, rel=1e-13, abs=0
    )


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: core.sine_data(n=1), "n must"),
        (lambda: core.sine_data(seed=2**32), "seed must"),
        (lambda: core.sine_data(noise=math.nan), "noise must"),
        (lambda: core.Dataset([1, 2], [1]), "x has 2 values but t has 1"),
        (lambda: core.Dataset([1], [math.inf]), "t must hold finite"),
        (lambda: core.least_squares(TEST, order=2.5), "order must"),
        (lambda: core.least_squares(TEST, order=2, ln_lambda=math.inf), "ln_lambda must"),
        (lambda: core.bayesian_fit(TEST, order=2, alpha=0, beta=1), "alpha must"),
        (lambda: core.cross_validation(TEST, folds=1), "folds must"),
        (lambda: core.Gaussian(0, 0), "sigma must"),
        (lambda: core.entropy([0, 0]), "not all of them 0"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
