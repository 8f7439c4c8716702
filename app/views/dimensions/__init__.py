"""§1.4: the curse of dimensionality."""
