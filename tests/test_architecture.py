"""What importing does. import-linter, set up in pyproject.toml, holds the layers."""

import subprocess
import sys

import pytest

HEAVY = "{'panel', 'bokeh', 'matplotlib', 'python_calamine', 'chardet', 'tornado', 'psutil'}"


def last_line(script):
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    "work",
    [
        "from app.cli import main; main(['values', 'curve_fitting'])",
        "import app.session.session; from app.session.renderer import Renderer, Request;"
        "from app.questions.screens import StepScreens as S;"
        "assert 'points:fit' in Renderer(S(), size=1).frame(Request('curve_fitting?preset=6'))",
        "import app",
    ],
    ids=["values", "a frame", "the package"],
)
def test_no_plotting_library_server_or_workbook_reader_is_loaded(work):
    assert last_line(f"import sys; {work}; print(sorted({HEAVY} & set(sys.modules)))") == "[]"


def test_importing_changes_nothing_in_the_process():
    script = """
import os, panel, bokeh.embed.bundle as bundle
os.environ.pop("OPENBLAS_NUM_THREADS", None)
os.environ["PRML_PRESETS"] = "absent.toml"
def snapshot():
    return dict(os.environ), dict(bundle.extension_dirs), panel.config._theme_
before = snapshot()
import app.__main__, app.cli, app.kit, app.hosts.panel.demo_app, app.hosts.panel.server.serve
print(snapshot() == before)
"""
    assert last_line(script) == "True"


def test_core_and_presets_need_only_numpy_and_scipy():
    script = (
        "import sys, numpy, scipy.special, scipy.optimize; before = set(sys.modules);"
        "import core, presets;"
        "new = {name.partition('.')[0] for name in set(sys.modules) - before};"
        "print(sorted(new - sys.stdlib_module_names - {'numpy', 'scipy'}))"
    )
    assert last_line(script) == "['core', 'presets']"


def test_a_fit_does_not_wait_for_scipys_special_functions():
    script = (
        "import sys; from app.cli import main; main(['values', 'curve_fitting?preset=4']);"
        "print('scipy.special' in sys.modules)"
    )
    assert last_line(script) == "False"
