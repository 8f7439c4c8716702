"""Describe what a view draws: plots of marks on axes, handles, equations and tables."""
