"""Pieces that views of several sections are built from. `app.kit` offers them."""
