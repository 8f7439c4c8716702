"""The ▶ Demo boxes, as TOML, and the loader that checks their form."""

from presets.loader import BUILT_IN, FIGURES, DataFile, DataPoints, Preset, PresetFile, load
from presets.steps import KEYS, Asking, Step
from presets.toml_reader import PresetError

__all__ = [
    "BUILT_IN",
    "FIGURES",
    "KEYS",
    "Asking",
    "DataFile",
    "DataPoints",
    "Preset",
    "PresetError",
    "PresetFile",
    "Step",
    "load",
]
