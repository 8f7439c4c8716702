"""Each public function of `core`, beside the way that NumPy, SciPy or scikit-learn would do it.

Every call starts from plain arrays that nothing has seen, so no cache of ours is measured.
"""

# ruff: noqa: E501
import inspect
import time
import warnings
from types import SimpleNamespace

import numpy as np
from numpy.polynomial import polynomial
from scipy import optimize, special, stats
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.metrics import mutual_info_score, root_mean_squared_error
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import core

M, ALPHA, BETA = 3, 5e-3, 11.1
LN_LAMBDAS = np.linspace(-12, 0, 25)
ORDERS = range(core.MAX_ORDER + 1)
G, H = core.Gaussian(0, 1), core.Gaussian(1, 2)
RNG = np.random.default_rng(1)


def sample(n, rng=RNG):
    x, u = rng.uniform(size=(2, n))
    t, v = core.sine([x, u]) + 0.3 * rng.normal(size=(2, n))
    pairs = np.column_stack([x, 1 - x])
    labels = rng.integers(3, size=n)
    arrays = {"x": x, "t": t, "u": u, "xt": (x, t), "uv": (u, v), "pairs": pairs, "labels": labels}
    return SimpleNamespace(n=n, seed=int(rng.integers(2**32)), **arrays)


def phi(x, order=M):
    return np.vander(x, order + 1, increasing=True)


def plain(order):
    return make_pipeline(PolynomialFeatures(order), LinearRegression(fit_intercept=False))


def ridge(ln_lambda):
    return make_pipeline(PolynomialFeatures(M), Ridge(np.exp(ln_lambda), fit_intercept=False))


def on_test_set(model, d):
    return root_mean_squared_error(d.uv[1], model.fit(d.x[:, None], d.t).predict(d.u[:, None]))


def on_folds(model, d):
    folds = PredefinedSplit(d.x.argsort().argsort() % 10)
    return root_mean_squared_error(d.t, cross_val_predict(model, d.x[:, None], d.t, cv=folds))


def left_out(d):
    model = RidgeCV(np.exp(LN_LAMBDAS), fit_intercept=False, store_cv_results=True)
    return np.sqrt(model.fit(phi(d.x), d.t).cv_results_.mean(axis=0))


def covariance(d):
    design = phi(d.x)
    return np.linalg.inv(ALPHA * np.eye(M + 1) + BETA * design.T @ design)


def evidence(design, t, alpha=ALPHA):
    n, size = design.shape
    precision = alpha * np.eye(size) + BETA * design.T @ design
    m = BETA * np.linalg.solve(precision, design.T @ t)
    error = BETA * np.sum((design @ m - t) ** 2) + alpha * m @ m
    constants = size * np.log(alpha) + n * np.log(BETA / (2 * np.pi))
    return (constants - error - np.linalg.slogdet(precision)[1]) / 2


def likeliest_alpha(d):
    design = phi(d.x)
    found = optimize.minimize_scalar(
        lambda a: -evidence(design, d.t, np.exp(a)), bounds=np.log([1e-8, 1e4])
    )
    return np.exp(found.x)


def aic(d, order):
    residuals = d.t - polynomial.polyval(d.x, polynomial.polyfit(d.x, d.t, order))
    return -d.n * (np.log(2 * np.pi * np.mean(residuals**2)) + 1) / 2 - order - 2


def majorities(d):
    votes, _ = np.histogramdd([*d.pairs.T, d.labels], (4, 4, 3), [(0, 1), (0, 1), (0, 3)])
    return np.where(votes.any(axis=2), votes.argmax(axis=2), -1)


def rows_to_one(table):
    return table / table.sum(axis=1, keepdims=True)


def counts(d):
    return (100 * d.pairs).astype(int)


FIT = core.least_squares(core.sine_data(), order=M)
RARE = np.array([0.01, 0.99])
# fmt: off
SWEEPS = {
    "rms_by_order": (lambda d: core.rms_by_order(d.xt, d.uv), lambda d: [on_test_set(plain(m), d) for m in ORDERS]),
    "rms_by_penalty": (lambda d: core.rms_by_penalty(d.xt, d.uv, order=M, ln_lambdas=LN_LAMBDAS), lambda d: [on_test_set(ridge(v), d) for v in LN_LAMBDAS]),
    "cross_validation: 16 orders": (lambda d: core.cross_validation(d.xt).by_order, lambda d: [on_folds(plain(m), d) for m in ORDERS]),
    "cross_validation: 25 penalties": (lambda d: core.cross_validation(d.xt).by_penalty(order=M, ln_lambdas=LN_LAMBDAS), lambda d: [on_folds(ridge(v), d) for v in LN_LAMBDAS]),
    "cross_validation: one order": (lambda d: core.cross_validation(d.xt).rms(order=M), lambda d: on_folds(plain(M), d)),
    "cross_validation: 25 penalties, leave-one-out": (lambda d: core.cross_validation(d.xt, folds=d.n).by_penalty(order=M, ln_lambdas=LN_LAMBDAS), left_out),
}
SINGLE = {
    "design_matrix": (lambda d: core.design_matrix(d.x, order=M), lambda d: phi(d.x)),
    "least_squares": (lambda d: core.least_squares(d.xt, order=M).w, lambda d: polynomial.polyfit(d.x, d.t, M)),
    "sum_of_squares": (lambda d: core.sum_of_squares(d.xt, FIT.w), lambda d: np.sum((polynomial.polyval(d.x, FIT.w) - d.t) ** 2) / 2),
    "Fit.predict": (lambda d: FIT.predict(d.x), lambda d: polynomial.polyval(d.x, FIT.w)),
    "bayesian_fit": (lambda d: core.bayesian_fit(d.xt, order=M, alpha=ALPHA, beta=BETA).S, covariance),
    "log_evidence": (lambda d: core.log_evidence(d.xt, alpha=ALPHA, beta=BETA), lambda d: [evidence(phi(d.x, m), d.t) for m in ORDERS]),
    "best_alpha": (lambda d: core.best_alpha(d.xt, order=M, beta=BETA), likeliest_alpha),
    "information_criteria": (lambda d: core.information_criteria(d.xt)[0], lambda d: [aic(d, m) for m in ORDERS]),
    "sine": (lambda d: core.sine(d.x), lambda d: np.sin(2 * np.pi * d.x)),
    "maximum_likelihood": (lambda d: core.maximum_likelihood(d.t), lambda d: (d.t.mean(), d.t.var())),
    "moments": (lambda d: core.moments(d.x, d.t).covariance, lambda d: np.cov(d.x, d.t, bias=True)),
    "Beta.pdf": (lambda d: core.Beta(5, 2).pdf(d.x), lambda d: stats.beta.pdf(d.x, 5, 2)),
    "bootstrap_heads": (lambda d: core.bootstrap_heads(heads=3, tails=d.n - 3), lambda d: stats.binom.pmf(np.arange(d.n + 1), d.n, 3 / d.n)),
    "Gaussian.pdf": (lambda d: H.pdf(d.t), lambda d: stats.norm.pdf(d.t, 1, 2)),
    "log_normal_pdf": (lambda d: core.log_normal_pdf(d.x, G), lambda d: stats.lognorm.pdf(d.x, 1)),
    "normalise": (lambda d: core.normalise(d.x), lambda d: d.x / d.x.sum()),
    "correct_for_priors": (lambda d: core.correct_for_priors(d.pairs, trained_on=[0.5, 0.5], population=RARE), lambda d: rows_to_one(d.pairs * RARE)),
    "combine_posteriors": (lambda d: core.combine_posteriors(d.pairs, d.pairs, prior=RARE), lambda d: rows_to_one(d.pairs * d.pairs / RARE)),
    "entropy": (lambda d: core.entropy(d.x), lambda d: stats.entropy(d.x)),
    "kl_divergence": (lambda d: core.kl_divergence(d.x, d.u), lambda d: stats.entropy(d.x, d.u)),
    "cross_entropy": (lambda d: core.cross_entropy(d.x, d.u), lambda d: -special.xlogy(d.x / d.x.sum(), d.u / d.u.sum()).sum()),
    "kl_integrand": (lambda d: core.kl_integrand(G, H, d.t), lambda d: special.rel_entr(stats.norm.pdf(d.t), stats.norm.pdf(d.t, 1, 2))),
    "kl_estimate": (lambda d: core.kl_estimate(G, H, d.t), lambda d: np.mean(stats.norm.logpdf(d.t) - stats.norm.logpdf(d.t, 1, 2))),
    "entropies": (lambda d: core.entropies(core.Joint(counts(d))).mutual_information, lambda d: mutual_info_score(None, None, contingency=counts(d))),
    "shell_fraction": (lambda d: core.shell_fraction(d.x, dimensions=20), lambda d: 1 - (1 - d.x) ** 20),
    "radial_density": (lambda d: core.radial_density(d.x, dimensions=20), lambda d: stats.chi.pdf(d.x, 20)),
    "cell_of": (lambda d: core.cell_of(d.pairs, divisions=4), lambda d: np.digitize(d.pairs, [0.25, 0.5, 0.75])),
    "cell_majorities": (lambda d: core.cell_majorities(d.pairs, d.labels, divisions=4), majorities),
}
# Another generator gives other numbers, so these agree in distribution only.
RANDOM = {
    "uniforms": (lambda d: core.uniforms(d.n, seed=6), lambda d: np.random.default_rng(6).uniform(size=d.n)),
    "normals": (lambda d: core.normals(d.n, seed=d.seed), lambda d: np.random.default_rng(6).normal(size=d.n)),
    "sine_data": (lambda d: core.sine_data(n=d.n, seed=d.seed), lambda d: np.sin(np.linspace(0, 2 * np.pi, d.n)) + np.random.default_rng(6).normal(0, 0.3, d.n)),
    "three_classes": (lambda d: core.three_classes(n=d.n, seed=d.seed), lambda d: np.random.default_rng(6).normal(np.eye(3, 2)[np.arange(d.n) % 3], 0.1)),
}
# These take no data, so N does not bear on them.
CONSTANT = {
    "bishop_data": (lambda _: core.bishop_data().x, lambda _: np.linspace(0, 1, 10)),
    "cell_count": (lambda _: core.cell_count(dimensions=9, divisions=3), lambda _: np.power(3, 9)),
    "coefficient_count": (lambda _: core.coefficient_count(dimensions=100, order=3), lambda _: special.comb(103, 3)),
    "ellipse": (lambda _: core.ellipse([0, 0], [[1, 0], [0, 4]]), lambda _: np.linalg.cholesky([[1, 0], [0, 4]]) @ [wave(np.linspace(0, 2 * np.pi, 97)) for wave in (np.cos, np.sin)]),
    "log_normal_mode": (lambda _: core.log_normal_mode(H), lambda _: np.exp(H.mu - H.sigma**2)),
    "next_seed": (lambda _: core.next_seed(6), lambda _: np.uint32(6) + 1),
    "radial_mode": (lambda _: core.radial_mode(20), lambda _: np.sqrt(19)),
    "variance_bias": (lambda _: core.variance_bias(10), lambda _: np.divide(9, 10)),
}
# fmt: on
CASES = SWEEPS | SINGLE | RANDOM | CONSTANT


def seconds(way, n):
    """The least processor time of a few calls, which other work on the machine disturbs least."""
    times = []
    while len(times) < (50 if n < 1000 else 5) and sum(times) < 1:
        data, start = sample(n), time.process_time()
        way(data)
        times.append(time.process_time() - start)
    return min(times)


def written(seconds):
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def run():
    print("\n### `core`; the other way; how many times faster `core` is\n")
    print("| Function | N = 10 | N = 100,000 |\n|---|---|---|")
    for name, ways in CASES.items():
        cells = []
        for n in (10, 100_000):
            with warnings.catch_warnings(action="ignore"):  # of ill conditioning, from the others
                ours, theirs = (seconds(way, n) for way in ways)
            cells.append(f"{written(ours)}; {written(theirs)}; **{theirs / ours:,.2f}**")
        function, colon, detail = name.partition(":")
        print(f"| `{function}`{colon}{detail} | {' | '.join(cells)} |", flush=True)
    timed = {name.partition(":")[0] for name in CASES}
    for name in core.__all__:
        if inspect.isfunction(getattr(core, name)) and name not in timed:
            print(f"| `{name}` | not timed | not timed |")
