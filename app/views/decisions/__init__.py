"""These views show decision theory (§1.5)."""
