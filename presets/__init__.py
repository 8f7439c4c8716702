"""The ▶ Demo boxes, as TOML, and the loader that checks their form."""

from presets.loader import BUILT_IN, FIGURES, DataFile, DataPoints, Preset, PresetError, Step, load

__all__ = ["BUILT_IN", "FIGURES", "DataFile", "DataPoints", "Preset", "PresetError", "Step", "load"]
