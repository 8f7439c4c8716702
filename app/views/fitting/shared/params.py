"""Declare the parameters that the curve-fitting views share."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

import core
from app import kit
from app.views.fitting.shared.editing import MAX_DELETED, MAX_POINTS, valid_points
from app.views.fitting.shared.sources import (
    BookSource,
    EditedSource,
    OwnSource,
    SineSource,
    Source,
    seeded,
)

ALPHA_BOUNDS, BETA_BOUNDS = (1e-8, 1e4), (1e-2, 1e4)
_EDITS = ("points", "deleted")
_SIZES = [*range(2, 17), 18, 20, 22, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100]
_SIZES += [120, 150, 170, 200, 250, 300, 350, 400, 500, 600, 700, 850, 1000]


def layers(**more: str) -> kit.Subset:
    """Return the parameter `show`, with the usual layers and `more` of a view's own."""
    return kit.Subset(
        ["truth", "fit"],
        choices={
            "truth": "True curve",
            "fit": "Fit",
            "residuals": "Residuals",
            "test": "Test points",
            "others": "Fits to 20 other samples",
            **more,
        },
        label="layers",
        doc="What is drawn beside the points; a residual is the gap from a point to the curve.",
        group="Show",
    )


class _Sample(kit.Settings):
    """The order and the training sample. As a base of its own, it is listed before `TakesData`."""

    M = kit.Whole(
        3,
        bounds=(0, core.MAX_ORDER),
        label="order",
        symbol="M",
        doc="The highest power of x in the polynomial, which has M + 1 coefficients.",
        group="Model",
    )
    N = kit.Whole(
        10,
        bounds=(2, 1000),
        stops=_SIZES,
        label="points",
        symbol="N",
        doc="How many training points the curve is fitted to.",
        group="Data",
        carried=True,
        clears=("data", *_EDITS),
    )
    noise = kit.Real(
        0.3,
        bounds=(0, 1),
        step=0.01,
        label="noise",
        symbol="σ",
        doc="The standard deviation of the random error that is added to sin 2πx.",
        group="Data",
        carried=True,
    )
    seed = kit.seed_setting(group="Data", clears=("data", *_EDITS))
    data = kit.Choice(
        "sine",
        choices={"sine": "Seeded", "bishop": "The book’s"},
        label="training set",
        doc="Points drawn from the seed, or the ten points in the book’s own figures.",
        group="Data",
        carried=True,
        clears=_EDITS,
    )
    show = layers()
    points = kit.Numbers(
        None,
        accepts=f"up to {MAX_POINTS} pairs x,t with x from -0.25 to 1.25 and t from -100 to 100; "
        "or none",
        valid=valid_points,
        label="edited points",
        doc="Training points in place of the seeded ones.",
        carried=True,
        is_work=True,
    )
    deleted = kit.Numbers(
        (),
        accepts=f"up to {MAX_DELETED} numbers",
        valid=lambda numbers: len(numbers) <= MAX_DELETED,
        label="deleted points",
        carried=True,
        in_address=False,
    )


class Training(kit.TakesData, _Sample):
    """The parameters of every polynomial fit: its order, and where its points come from."""

    @cached_property
    def source(self) -> Source:
        if self.own:
            return OwnSource(self.own)
        if self.points is not None:
            edited = core.Dataset(self.points[::2], self.points[1::2])
            return EditedSource(edited, seed=self.seed, noise=self.noise, deleted=self.deleted)
        if self.data == "bishop":
            return BookSource(core.bishop_data(), seed=self.seed, noise=self.noise)
        return SineSource(seeded(self.N, self.seed, self.noise), seed=self.seed, noise=self.noise)

    @property
    def train(self) -> core.Dataset:
        return self.source.train

    @property
    def test(self) -> core.Dataset | None:
        return self.source.test

    @property
    def validation(self) -> core.Dataset | None:
        return self.source.validation

    def fit(self, data: core.Dataset) -> core.Fit:
        """Fit the view's model to `data`. Unless a subclass says otherwise, it has no penalty."""
        return core.least_squares(data, order=self.M)

    def unused(self) -> frozenset[str]:
        return self.source.unused

    def shown(self) -> Mapping[str, kit.Shown]:
        return self.source.shown()

    def as_python(self, name: str) -> str:
        is_data = name in ("train", "test", "validation")
        return self.source.as_python(name) if is_data else super().as_python(name)


class Penalised(Training):
    """The parameters of a least-squares fit, which may have the penalty of (1.4)."""

    ln_lambda = kit.RealOrOff(
        None,
        bounds=(-40, 5),
        step=0.5,
        label="penalty",
        symbol="ln λ",
        doc="How much large coefficients cost, on a log scale: more gives a smoother curve.",
        group="Model",
    )
    penalise_intercept = kit.Switch(
        True,
        label="penalise the intercept",
        doc="Whether the constant term w₀ is charged for like the other coefficients.",
        group="Model",
    )

    def fit(self, data: core.Dataset | None = None) -> core.Fit:
        """Return the fit to `data`, or by default to the training set."""
        return core.least_squares(
            self.train if data is None else data,
            order=self.M,
            ln_lambda=self.ln_lambda,
            penalise_intercept=self.penalise_intercept,
        )


_STARTS: WeakKeyDictionary[kit.OwnData, dict[int, dict[str, Any]]] = WeakKeyDictionary()


class Precisions(Training):
    """The parameters of a Bayesian fit, which adds the precisions α and β of §1.2.5."""

    alpha = kit.Real(
        0.005,
        bounds=ALPHA_BOUNDS,
        stops=kit.log_stops(-8, 4),
        label="prior precision",
        symbol="α",
        doc="How firmly the coefficients are expected to be near zero, before any data are seen.",
        group="Model",
    )
    beta = kit.Real(
        11.1,
        bounds=BETA_BOUNDS,
        stops=[11.1 if s == 10 else s for s in kit.log_stops(-2, 4, steps=(1, 1.5, 2, 3, 5, 7))],
        label="noise precision",
        symbol="β",
        doc="One over the variance that the model assumes for the noise.",
        group="Model",
    )

    @classmethod
    def starting_values(cls, own: kit.OwnData, defaults: kit.Values) -> dict[str, Any]:
        """Take β from the cross-validated fit's residuals, and α from the evidence's maximum.

        The result is cached, because every frame asks for it.
        """
        known, order = _STARTS.setdefault(own, {}), defaults["M"]
        if order not in known:
            variance = (own.best_fit.rms() / own.data.t_scale.unit) ** 2
            beta = float(np.clip(1 / max(variance, 1e-300), *BETA_BOUNDS))
            alpha = core.best_alpha(own.data, order=order, beta=beta, bounds=ALPHA_BOUNDS)
            # Rounded, so that they read well and are the same on every machine.
            known[order] = {"alpha": float(f"{alpha:.4g}"), "beta": float(f"{beta:.4g}")}
        return known[order]
