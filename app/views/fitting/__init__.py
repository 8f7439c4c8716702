"""§1.1, §1.2.5–6 and §1.3: polynomial curve fitting."""
