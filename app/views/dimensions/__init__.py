"""These views show the curse of dimensionality (§1.4)."""
