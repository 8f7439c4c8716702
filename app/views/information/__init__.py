"""These views show information theory (§1.6)."""
