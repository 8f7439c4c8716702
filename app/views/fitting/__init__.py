"""These views show polynomial curve fitting (§1.1, §1.2.5–6 and §1.3)."""
