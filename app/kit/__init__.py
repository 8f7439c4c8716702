"""The kit is everything that a view imports, apart from `core` and NumPy.

docs/views.md explains how to write a view, and docs/kit.md is the reference.
"""

from app.errors import InputError
from app.kit.own_data import OwnData
from app.kit.own_data_settings import TakesData
from app.kit.params.kinds import (
    Choice,
    Grid,
    Numbers,
    Real,
    RealOrOff,
    Subset,
    Switch,
    Whole,
    log_stops,
)
from app.kit.params.settings import Settings, Shown, Values
from app.kit.plots.bars import bar_plot, bars, with_share
from app.kit.plots.gaussians import fitted_gaussian, gaussian_grid, gaussian_handles, sideways
from app.kit.plots.sweeps import Cursor, series, sweep_plot
from app.kit.scene.axes import Axis
from app.kit.scene.formatting import UNDEFINED, compact, count, number, percent, plain, subscript
from app.kit.scene.marks import (
    Area,
    Boxes,
    Label,
    Line,
    Mark,
    Points,
    horizontal,
    stems,
    strip,
    vertical,
)
from app.kit.scene.scene import Button, Display, Equation, Handle, Plot, Scene, Table, Thumbnail
from app.kit.seeds import new_sample, seed_setting
from app.kit.setters import button_for, handle_for
from app.kit.units import InUnits
from app.kit.view import Play, View

__all__ = [
    "UNDEFINED",
    "Area",
    "Axis",
    "Boxes",
    "Button",
    "Choice",
    "Cursor",
    "Display",
    "Equation",
    "Grid",
    "Handle",
    "InUnits",
    "InputError",
    "Label",
    "Line",
    "Mark",
    "Numbers",
    "OwnData",
    "Play",
    "Plot",
    "Points",
    "Real",
    "RealOrOff",
    "Scene",
    "Settings",
    "Shown",
    "Subset",
    "Switch",
    "Table",
    "TakesData",
    "Thumbnail",
    "Values",
    "View",
    "Whole",
    "bar_plot",
    "bars",
    "button_for",
    "compact",
    "count",
    "fitted_gaussian",
    "gaussian_grid",
    "gaussian_handles",
    "handle_for",
    "horizontal",
    "log_stops",
    "new_sample",
    "number",
    "percent",
    "plain",
    "seed_setting",
    "series",
    "sideways",
    "stems",
    "strip",
    "subscript",
    "sweep_plot",
    "vertical",
    "with_share",
]
