"""The curve-fitting app. Run it with `panel serve app/curve_fitting.py` or `prml-demos serve`.

This is an ordinary Panel script. Whatever else it serves appears below the demo, and can read or
set `demo.link`, follow `demo.readouts`, and call `demo.update`. See docs/panel.md.
"""

import panel as pn  # noqa: F401  (for your additions)

from app import DemoApp

demo = DemoApp("curve_fitting")
demo.servable()
