"""The parameters that the curve-fitting views share, and the data that they stand for."""

from functools import lru_cache
from typing import ClassVar

import param

import core
from app.data.cells import LARGEST, SMALLEST
from app.data.own import ALPHA_BOUNDS, BETA_BOUNDS, MAX_NAME, MAX_SHARED, OwnData
from app.params.kinds import (
    About,
    Choice,
    Numbers,
    Real,
    RealOrOff,
    Settings,
    Subset,
    Switch,
    Text,
    Whole,
    log_stops,
)
from core.caching import cached_property

MAX_POINTS = 200
X_BOUNDS = (-0.25, 1.25)
OWN_DATA = ("upload", "x_column", "t_column", "own_points", "x_name", "t_name")
SEEDED_DATA = ("N", "noise", "seed", "data", "points")
LAYERS = {
    "truth": "True curve",
    "fit": "Fit",
    "residuals": "Residuals",
    "test": "Test points",
    "others": "Fits to 20 other samples",
}
_REPLACED = ("data", "points")
_SIZES = [*range(2, 17), 18, 20, 22, 25, 30, 35, 40, 45, 50, 60, 70, 80, 90, 100]
_SIZES += [120, 150, 170, 200, 250, 300, 350, 400, 500, 600, 700, 850, 1000]


def _valid_points(values: tuple[float, ...]) -> bool:
    x, t = values[::2], values[1::2]
    inside = all(X_BOUNDS[0] <= v <= X_BOUNDS[1] for v in x) and all(abs(v) <= 100 for v in t)
    return len(x) == len(t) <= MAX_POINTS and inside and all(not 0 < abs(v) < 1e-12 for v in x)


def _valid_own_points(values: tuple[float, ...]) -> bool:
    sized = all(v == 0 or SMALLEST <= abs(v) <= LARGEST for v in values)
    return sized and len(values) % 2 == 0 and 2 <= len(values) // 2 <= MAX_SHARED


class Training(Settings):
    """The order, and a training set: seeded, the book's, edited, or a person's own."""

    M = Whole(3, About("order", "M", "Model"), (0, core.MAX_ORDER), step=1)
    N = Whole(10, About("points", "N", "Data", True, _REPLACED), (2, 1000), stops=_SIZES)
    noise = Real(0.3, About("noise", "σ", "Data", True), (0, 1), step=0.01)
    seed = Whole(6, About("Seed", "", "Data", True, _REPLACED), (0, core.MAX_SEED))
    data = Choice(
        "sine",
        About("Training set", "", "Data", True, ("points",)),
        {"sine": "Seeded", "bishop": "The book’s"},
    )
    show = Subset(("truth", "fit"), About("what is drawn beside the points", "", "Show"), LAYERS)
    points = Numbers(
        None,
        About("edited training points", carried=True),
        f"up to {MAX_POINTS} pairs x,t with x from -0.25 to 1.25 and t from -100 to 100; or none",
        _valid_points,
    )
    upload = Text(
        About("the tag of a file that this browser holds", "", "", True, (*OWN_DATA, "pin")), 32
    )
    x_column = Text(About("the file's column for x, by name or number", carried=True), MAX_NAME)
    t_column = Text(About("the file's column for t, by name or number", carried=True), MAX_NAME)
    own_points = Numbers(
        None,
        About("shared data, in their own units", carried=True),
        f"2 to {MAX_SHARED} pairs x,t of sizes from 1e-100 to 1e100, or 0",
        _valid_own_points,
    )
    x_name = Text(About("the label of x for own_points", carried=True), MAX_NAME)
    t_name = Text(About("the label of t for own_points", carried=True), MAX_NAME)
    own: OwnData | None = param.Parameter(None, constant=True)  # type: ignore[assignment]

    _HELD_OUT: ClassVar = {"test": core.TEST_SEED, "validation": core.VALIDATION_SEED}

    @cached_property
    def train(self) -> core.Dataset:
        if self.own:
            return self.own.data
        if self.points is not None:
            return core.Dataset(self.points[::2], self.points[1::2])
        return (
            core.bishop_data() if self.data == "bishop" else seeded(self.N, self.seed, self.noise)
        )

    @property
    def is_seeded(self) -> bool:
        return not self.own and self.points is None and self.data == "sine"

    @property
    def test(self) -> core.Dataset | None:
        return None if self.own else seeded(100, core.TEST_SEED, self.noise)

    @property
    def validation(self) -> core.Dataset | None:
        return None if self.own else seeded(100, core.VALIDATION_SEED, self.noise)

    def unused(self) -> frozenset[str]:
        return frozenset([*SEEDED_DATA, "show.truth", "show.test", "show.others"] * bool(self.own))

    def source(self, name: str) -> str:
        if name in self._HELD_OUT and not self.own:
            return f"core.sine_data(n=100, seed={self._HELD_OUT[name]}, noise={self.noise})"
        if name != "train":
            return super().source(name)
        if self.is_seeded:
            return f"core.sine_data(n={self.N}, seed={self.seed}, noise={self.noise})"
        if not self.own and self.points is None:
            return "core.bishop_data()"
        listed = f"core.Dataset(x={self.train.x.tolist()}, t={self.train.t.tolist()})"
        return listed + ".standardised()" * bool(self.own)


class Penalised(Training):
    """Least squares, with the penalty of (1.4)."""

    ln_lambda = RealOrOff(None, About("penalty", "ln λ", "Model"), (-40, 5), step=0.5)
    penalise_intercept = Switch(True, About("Penalise the intercept", "", "Model"))

    def fit(self, data: core.Dataset | None = None) -> core.Fit:
        """The fit to `data`, or to the training set."""
        return core.least_squares(
            self.train if data is None else data,
            order=self.M,
            ln_lambda=self.ln_lambda,
            penalise_intercept=self.penalise_intercept,
        )


class Precisions(Training):
    """The prior and the noise of §1.2.5."""

    alpha = Real(
        0.005, About("prior precision", "α", "Model"), ALPHA_BOUNDS, stops=log_stops(-8, 4)
    )
    beta = Real(
        11.1,
        About("noise precision", "β", "Model"),
        BETA_BOUNDS,
        stops=[11.1 if stop == 10 else stop for stop in log_stops(-2, 4, (1, 1.5, 2, 3, 5, 7))],
    )


@lru_cache(maxsize=1024)
def seeded(n: int, seed: int, noise: float) -> core.Dataset:
    return core.sine_data(n=n, seed=seed, noise=noise)
