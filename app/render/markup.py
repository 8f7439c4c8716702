"""The Jinja templates. Everything that goes into them is escaped."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import jinja2
from latex2mathml.converter import convert
from markupsafe import Markup

from app.scene.formatting import number, plain
from app.scene.styles import STYLES


@cache
def mathml(tex: str) -> Markup:
    tex = re.sub(r"\\ln|\\log_2", r"\\,\g<0>\\,", tex)  # browsers set no space around these
    tex = re.sub(
        r"\\mathrm(\{\w\})", r"\\text\1", tex
    )  # the converter would leave one letter italic
    # Left to themselves, browsers stretch every bracket to the tallest thing in its row.
    return Markup(
        re.sub(r"<mo(?![^>]*stretchy)", '<mo stretchy="false"', convert(tex, display="block"))
    )


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.filters.update(mathml=mathml, json=json.dumps, number=number, plain=plain)
TEMPLATES.globals["STYLES"] = STYLES


@cache
def macro(file: str, name: str) -> Callable[..., str]:
    found: Callable[..., str] = getattr(TEMPLATES.get_template(f"{file}.html").module, name)
    return found
