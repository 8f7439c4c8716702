"""§1.2: probability theory."""
