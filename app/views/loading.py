"""Find the built-in views, and load a lecturer's own from its file."""

import ast
import importlib
import importlib.util
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from app.errors import InputError
from app.kit.view import View

_ALLOWED = "core, numpy, app.kit and the standard library"


@cache
def built_in() -> dict[str, View[Any]]:
    """Return the built-in views by name. `app/views/SECTION/rms_vs_order.py` is `rms-vs-order`."""
    found = {}
    for file in sorted(Path(__file__).parent.glob("*/[!_]*.py")):
        if (name := file.stem.replace("_", "-")) in found:
            raise InputError(f"two views in app/views are called {file.name}; rename one")
        found[name] = importlib.import_module(f"app.views.{file.parent.name}.{file.stem}").VIEW
    return found


def from_file(file: Path) -> View[Any]:
    """Load the `VIEW` of a Python file, or raise an InputError that names the line at fault."""
    try:
        return _loaded(file, file.read_bytes())
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None


@cache
def _loaded(file: Path, source: bytes) -> View[Any]:
    """Run the source as a new module, so that no other file or earlier edit shares its names."""
    spec = importlib.util.spec_from_file_location(f"prml_view_{len(sys.modules)}", file)
    assert spec
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        _check_imports(tree := ast.parse(source, file))
        exec(compile(tree, file, "exec"), vars(module))
        if not isinstance(view := getattr(module, "VIEW", None), View):
            raise ValueError("it must end with VIEW = View(…)")
        view.scene(view.params())  # so that a mistake stops the start, and not the lecture
    except SyntaxError as error:
        raise InputError(f"{file.name}, line {error.lineno}: {error.msg}") from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == spec.origin]
        where = file.name + "".join(lines[-1:])
        raise InputError(f"{where}: {type(error).__name__}: {error}") from None
    return view


def _check_imports(tree: ast.Module) -> None:
    """Refuse any import that may change between releases, or be missing on another host."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            names = [f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names]
        else:
            continue
        for name in names:
            package = name.partition(".")[0]
            allowed = package in ("core", "numpy") or package in sys.stdlib_module_names
            if not (allowed or "app.kit" in (name, name.rpartition(".")[0])):
                problem = f"a view imports only {_ALLOWED}, not {name}"
                raise SyntaxError(problem, (None, node.lineno, None, None))
