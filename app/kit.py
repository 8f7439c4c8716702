"""All that a view file imports, beside `core` and NumPy. docs/views.md is its manual."""

from app.data.choice import TakesData
from app.data.own import OwnData
from app.errors import InputError
from app.params.kinds import (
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
from app.params.settings import Settings, Shown, Values
from app.scene.axes import Axis
from app.scene.formatting import UNDEFINED, compact, count, number, percent, plain, subscript
from app.scene.marks import (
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
from app.scene.scene import Button, Display, Equation, Handle, Plot, Scene, Table, Thumbnail
from app.views.common.bars import bar_plot, bars, with_share
from app.views.common.gaussians import fitted_gaussian, gaussian_grid, gaussian_handles, sideways
from app.views.common.seeds import new_sample, seed_setting
from app.views.common.sweeps import Cursor, series, sweep_plot
from app.views.common.units import InUnits
from app.views.view import Play, View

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
    "compact",
    "count",
    "fitted_gaussian",
    "gaussian_grid",
    "gaussian_handles",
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
