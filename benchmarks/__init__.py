"""Timings of the product, through each interface that it has."""

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before NumPy loads, as `prml-demos` does
