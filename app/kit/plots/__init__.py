"""Plots that views of several sections are built from."""
