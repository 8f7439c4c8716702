"""Declare the seed of a random sample, and the button that draws another sample."""

import core
from app.kit.params.kinds import Whole
from app.kit.scene.scene import Button
from app.kit.setters import button_for


def seed_setting(*, group: str, clears: tuple[str, ...] = (), carried: bool = True) -> Whole:
    """Return the parameter for a random seed. Name it `seed`, as `new_sample` sets that."""
    return Whole(
        6,
        bounds=(0, core.MAX_SEED),
        label="seed",
        doc="The number that the random draws start from: the same seed gives the same sample.",
        group=group,
        carried=carried,
        clears=clears,
    )


def new_sample(seed: int, *, group: str) -> Button:
    """Return the button "New sample", which sets the parameter `seed` to the one after this."""
    return button_for("resample", "New sample", group=group, seed=core.next_seed(seed))
