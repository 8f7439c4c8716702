"""Builds the demos as a static site, where the same Python runs in the visitor's browser.

Start reading at `build.py`. The modules in `browser/` and `standins/` run in the browser, and the
others run during the build.
"""
