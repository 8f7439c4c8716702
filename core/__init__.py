"""The mathematics of chapter 1 of Bishop's *Pattern Recognition and Machine Learning*.

Equation numbers are the book's. Everything here needs NumPy and SciPy alone.
"""

from core.basis import MAX_ORDER
from core.bayesian import BayesianFit, bayesian_fit, best_alpha, log_evidence
from core.checks import Array
from core.coin import Beta, bootstrap_heads
from core.covariance import Moments, ellipse, moments
from core.data import TEST_SEED, VALIDATION_SEED, Dataset, bishop_data, sine, sine_data
from core.decision import Rejection, Rule, TwoClasses
from core.dimensions import (
    cell_count,
    cell_majorities,
    cell_of,
    coefficient_count,
    radial_density,
    radial_mode,
    shell_fraction,
    three_classes,
)
from core.gaussian import (
    Gaussian,
    log_normal_mode,
    log_normal_pdf,
    maximum_likelihood,
    variance_bias,
)
from core.information import (
    NATS_PER_BIT,
    Entropies,
    cross_entropy,
    entropies,
    entropy,
    kl_divergence,
    kl_estimate,
    kl_integrand,
)
from core.minkowski import Gamma
from core.polynomial import (
    Fit,
    design_matrix,
    least_squares,
    rms_by_order,
    rms_by_penalty,
    sum_of_squares,
)
from core.probability import Joint, combine_posteriors, correct_for_priors, normalise
from core.regions import Region
from core.seeded import MAX_SEED, next_seed, normals, uniforms
from core.selection import CrossValidation, cross_validation, information_criteria
from core.shapes import Laplace, Uniform

__all__ = [
    "MAX_ORDER",
    "MAX_SEED",
    "NATS_PER_BIT",
    "TEST_SEED",
    "VALIDATION_SEED",
    "Array",
    "BayesianFit",
    "Beta",
    "CrossValidation",
    "Dataset",
    "Entropies",
    "Fit",
    "Gamma",
    "Gaussian",
    "Joint",
    "Laplace",
    "Moments",
    "Region",
    "Rejection",
    "Rule",
    "TwoClasses",
    "Uniform",
    "bayesian_fit",
    "best_alpha",
    "bishop_data",
    "bootstrap_heads",
    "cell_count",
    "cell_majorities",
    "cell_of",
    "coefficient_count",
    "combine_posteriors",
    "correct_for_priors",
    "cross_entropy",
    "cross_validation",
    "design_matrix",
    "ellipse",
    "entropies",
    "entropy",
    "information_criteria",
    "kl_divergence",
    "kl_estimate",
    "kl_integrand",
    "least_squares",
    "log_evidence",
    "log_normal_mode",
    "log_normal_pdf",
    "maximum_likelihood",
    "moments",
    "next_seed",
    "normalise",
    "normals",
    "radial_density",
    "radial_mode",
    "rms_by_order",
    "rms_by_penalty",
    "shell_fraction",
    "sine",
    "sine_data",
    "sum_of_squares",
    "three_classes",
    "uniforms",
    "variance_bias",
]
