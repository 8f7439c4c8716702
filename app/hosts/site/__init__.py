"""The demos as a folder of files, where the same Python runs in the visitor's browser."""
