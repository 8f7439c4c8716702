"""The views of two classes share these parameters, plots and readouts."""
