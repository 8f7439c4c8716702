"""A lecturer's view that, at some values, uses parts of NumPy and Python that ours never do."""

import numpy as np

from app.kit import Axis, Display, Line, Plot, Scene, Settings, View, Whole


class Params(Settings):
    rolls = Whole(0, bounds=(0, 9), label="rolls", doc="How many dice are rolled.", group="Dice")


def measure(rolls):
    if not rolls:
        return {"median": 0.0}
    import statistics

    faces = np.random.default_rng(7).integers(1, 7, rolls)
    return {"median": statistics.median(np.fft.irfft(np.fft.rfft(faces), rolls).tolist())}


def draw(p, readouts):
    line = Line([0, 1], [1, readouts["median"]], style="first", name="median")
    return Scene(rows=[[Plot("dice", x=Axis("x", 0, 1), y=Axis("face", 0, 7), marks=[line])]])


VIEW = View(
    app="decision_theory",
    params=Params,
    measure=measure,
    displays={"median": Display("Median", doc="The middle face.")},
    draw=draw,
    main=("rolls",),
)
