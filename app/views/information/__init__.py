"""§1.6: information theory."""
