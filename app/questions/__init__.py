"""The Try this steps of a preset, and the questions among them that take an answer."""
