"""The Jinja templates. Everything that goes into them is escaped."""

import json
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path

import jinja2
import orjson
from latex2mathml.converter import convert
from markupsafe import Markup

from app.scene.formatting import number, plain
from app.scene.styles import STYLES


@cache
def mathml(tex: str) -> Markup:
    tex = re.sub(r"\\ln|\\log_2", r"\\,\g<0>\\,", tex)  # browsers set no space around these
    # The converter would leave a single letter italic.
    tex = re.sub(r"\\mathrm(\{\w\})", r"\\text\1", tex)
    # Left to themselves, browsers stretch every bracket to the tallest thing in its row.
    return Markup(
        re.sub(r"<mo(?![^>]*stretchy)", '<mo stretchy="false"', convert(tex, display="block"))
    )


def _sentence(label: str) -> str:
    return label[:1].upper() + label[1:]


def script_json(value: object) -> Markup:
    """JSON that cannot close the script element that holds it, or open a comment in it."""
    return Markup(orjson.dumps(value).decode().replace("<", "\\u003c"))


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
    undefined=jinja2.StrictUndefined,
)
TEMPLATES.filters.update(
    mathml=mathml, json=json.dumps, number=number, plain=plain, sentence=_sentence
)
TEMPLATES.globals["STYLES"] = STYLES


@cache
def macro(file: str, name: str) -> Callable[..., str]:
    found: Callable[..., str] = getattr(TEMPLATES.get_template(f"{file}.html").module, name)
    return found
