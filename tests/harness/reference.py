"""Links with their readouts, computed with 80 digits."""

import json
from pathlib import Path

import numpy as np

REFERENCE = json.loads((Path(__file__).parents[1] / "reference_values.json").read_text())


# Readouts that the reference has no value for; tests/app/views/test_decisions.py holds them.
UNLISTED = {"loss_with_rejection"}


def assert_readouts(found, expected, *, rel=1e-9, near_zero=1e-12):
    assert found.keys() - UNLISTED == expected.keys() - UNLISTED
    for name, value in expected.items():
        if value is None:
            assert found[name] is None, name
        elif name == "w":
            assert np.linalg.norm(np.subtract(found[name], value)) <= rel * np.linalg.norm(value)
        else:
            tail = name in ("error_rate", "expected_loss")
            assert np.shape(found[name]) == np.shape(value), name
            np.testing.assert_allclose(
                np.array(found[name], float),
                np.array(value, float),
                rel,
                0 if tail else near_zero,
                err_msg=name,
            )
