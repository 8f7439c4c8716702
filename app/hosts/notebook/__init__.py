"""A demo as a Panel object, for a notebook or for anyone's Panel app."""
