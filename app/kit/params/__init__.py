"""Declare a view's parameters, as subclasses of param's that a link can also hold as text."""
