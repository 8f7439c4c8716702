"""§1.5: decision theory."""
