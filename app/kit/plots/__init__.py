"""Build the plots and marks that views of several sections have in common."""
