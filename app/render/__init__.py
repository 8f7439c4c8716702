"""Render a scene as a frame: the HTML and plot data of the page."""
