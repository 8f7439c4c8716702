"""The curve-fitting views share these parameters, data, plots and readouts."""
