"""Find the built-in views, and load a lecturer's own from its file."""

import ast
import importlib
import importlib.util
import pkgutil
import sys
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from app.errors import InputError
from app.views.view import View

_ALLOWED = "core, numpy, app.kit and the standard library"
_SECTIONS = ("fitting", "probability", "dimensions", "decisions", "information")


@cache
def built_in() -> dict[str, View[Any]]:
    """By name: `app/views/SECTION/rms_vs_order.py` is `rms-vs-order`."""
    found = {}
    for section in _SECTIONS:
        package = importlib.import_module(f"app.views.{section}")
        for module in pkgutil.iter_modules(package.__path__):
            if not module.ispkg:
                view = importlib.import_module(f"{package.__name__}.{module.name}").VIEW
                found[module.name.replace("_", "-")] = view
    return found


@cache
def from_file(file: Path) -> View[Any]:
    """The `VIEW` of a Python file. Raises InputError, naming the line, for any fault in it."""
    spec = importlib.util.spec_from_file_location(f"prml_view_{file.stem}", file)
    assert spec
    assert spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        _check_imports(ast.parse(file.read_bytes(), file))
        spec.loader.exec_module(module)
        if not isinstance(view := getattr(module, "VIEW", None), View):
            raise ValueError("it must end with VIEW = View(…)")
        view.scene(view.params())  # so that a mistake stops the start, and not the lecture
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from None
    except SyntaxError as error:
        raise InputError(f"{file.name}, line {error.lineno}: {error.msg}") from None
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == spec.origin]
        where = file.name + "".join(lines[-1:])
        raise InputError(f"{where}: {type(error).__name__}: {error}") from None
    return view


def _check_imports(tree: ast.Module) -> None:
    """Anything else may change between releases, or be missing on another host."""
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
            if not (allowed or f"{name}.".startswith("app.kit.")):
                problem = f"a view imports only {_ALLOWED}, not {name}"
                raise SyntaxError(problem, (None, node.lineno, None, None))
