"""The live class: what is stored about it, each process's watch on it, and a visitor's seat."""
