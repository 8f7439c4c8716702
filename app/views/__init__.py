"""One file a view, in a folder for each section of the chapter."""
