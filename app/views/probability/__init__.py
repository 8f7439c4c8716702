"""These views show probability theory (§1.2)."""
