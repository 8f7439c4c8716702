"""These are the built-in views, one in each file, in a folder for each section of the chapter."""
