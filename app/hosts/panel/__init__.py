"""The demos as Panel apps and components."""
