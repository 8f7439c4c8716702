"""Everything that the site can be seen to bundle has a licence in its `licences.txt`."""

import json
import re
import tomllib
import zipfile
from pathlib import Path

import pytest
from bokeh.settings import settings

from app.hosts.site import downloads, licence_texts

COPIES = Path(licence_texts.__file__).with_name("licences")
INDEX = tomllib.loads((COPIES / "index.toml").read_text("utf-8"))
BOKEHS_OWN = {"client", "core", "document", "embed", "models", "protocol", "styles"}


@pytest.fixture(scope="module")
def wheels():
    pins = [pin for pin in downloads.pins() if pin.is_wheel]
    return downloads.fetch(pins, downloads.cache_folder(), print)


def named_in(*files):
    return {name for file in files for name in re.findall(r"[@\w/-]+", INDEX[file]["covers"])}


def test_every_copy_is_published_whole_with_its_source():
    assert {path.relative_to(COPIES).as_posix() for path in COPIES.rglob("*.txt")} == INDEX.keys()
    published = licence_texts.all_licences([])
    for name, copy in INDEX.items():
        assert f"{copy['source']}\n{'=' * 80}\n\n{(COPIES / name).read_text('utf-8')}" in published


def test_every_package_has_a_licence(wheels):
    published = licence_texts.all_licences(wheels.values())
    for name in ("prml_demos", "bokeh", *(pin.name for pin in wheels)):
        assert re.search(rf"(?im)^=+\n{name}(-[\d.]+dist-info/.*)?$", published), name
    assert "\nmdit_py_plugins/texmath/LICENSE\n" in published


def test_the_copies_were_chosen_for_the_pinned_pyodide():
    (pyodide,) = (pin for pin in downloads.pins() if not pin.is_wheel)
    assert f"Pyodide {pyodide.version}," in INDEX["pyodide/pyodide.txt"]["covers"]


def test_every_crate_in_the_workbook_reader_has_a_licence_that_it_offers(wheels):
    (path,) = (path for pin, path in wheels.items() if pin.name == "python_calamine")
    with zipfile.ZipFile(path) as wheel:
        (bill,) = (name for name in wheel.namelist() if "/sboms/" in name)
        crates = [c for c in json.loads(wheel.read(bill))["components"] if c["scope"] == "required"]
    assert crates
    for crate in crates:
        is_apache = "Apache-2.0" in crate["licenses"][0]["expression"]
        assert crate["name"] in named_in(f"crates/{'apache' if is_apache else crate['name']}.txt")


def test_every_library_in_bokehjs_has_a_licence():
    script = (settings.bokehjs_path() / "js" / "bokeh.js").read_text("utf-8")
    bundled = set(re.findall(r"(?m)^/\* ((?:@[\w-]+/)?[\w-]+)/\S+ \*/ function _", script))
    assert "proj4" in bundled
    assert bundled - BOKEHS_OWN <= named_in(*(name for name in INDEX if "bokehjs/" in name))
