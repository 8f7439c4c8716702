"""The kinds of parameter, on param’s own, and their link text."""
