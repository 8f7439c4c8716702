"""Show a demo as a Panel object, in a notebook or in anyone's Panel app."""
