"""Read a link into a state. What is wrong with it becomes a notice, and the rest still opens."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from app.data.sheet import Sheet
from app.errors import InputError, quoted
from app.state import catalogue
from app.state.state import MissingUploadError, State
from app.views.fitting.shared.training import OWN_DATA
from app.views.view import APPS

MAX_LENGTH = 32_000
_NOT_OURS = re.compile(r"utm_.*|fbclid|gclid|bokeh-.*", re.DOTALL)


class Opened(NamedTuple):
    state: State
    problems: list[str]
    needs: str = ""
    """An upload that the link names and the visitor has yet to send."""


def read_query(app: str, query: str, uploads: Mapping[str, Sheet]) -> Opened:
    problems = []
    if len(query) > MAX_LENGTH:
        query, problems = "", [f"a link may have at most {MAX_LENGTH:,} characters"]
    pairs = parse_qsl(re.sub(r"&(amp(;|%3[Bb]))+|\?", "&", query), keep_blank_values=True)
    texts = {name.strip(): text for name, text in pairs if not _NOT_OURS.fullmatch(name)}
    try:
        demo = catalogue.find(app, texts.pop("preset", "1"))
    except InputError as error:
        demo = catalogue.find(app, "1")
        problems.append(str(error))
    values: dict[str, Any] = {}
    for name, text in texts.items():
        try:
            values[name] = demo.read(name, text)
        except InputError as error:
            problems.append(str(error))
    if "pin" in values:
        values["pin"] = _checked_pin(app, values["pin"], uploads, problems)
    needs = ""
    try:
        state = State.of(demo, values, uploads)
    except InputError as error:
        needs = values.get("upload", "") if isinstance(error, MissingUploadError) else ""
        problems.append(str(error))
        state = State.of(demo, {n: v for n, v in values.items() if n not in OWN_DATA}, uploads)
    return Opened(state, problems, needs)


def _checked_pin(app: str, query: str, uploads: Mapping[str, Sheet], problems: list[str]) -> str:
    if query in ("", "off"):
        return ""
    if "pin" in dict(parse_qsl(query)):
        problems.append("pin takes the query of a link that has no pin of its own")
        return ""
    pinned = read_query(app, query, uploads)
    problems += [f"pin takes the query of another link, and there {p}" for p in pinned.problems[:1]]
    return "" if pinned.problems else pinned.state.picture.query


def split(link: str) -> tuple[str, str]:
    """The app and the query of a whole URL, or of just `curve_fitting?preset=1`."""
    path, _, query = link.strip().partition("#")[0].partition("?")
    app = path.rstrip("/").rpartition("/")[2]
    if app not in APPS:
        raise InputError(f"a link must name the app {' or '.join(APPS)}, not {quoted(path)}")
    return app, query


def read_strictly(link: str, uploads: Mapping[str, Sheet] | None = None) -> State:
    """The state of a link that has nothing wrong with it."""
    state, problems, _ = read_query(*split(link), uploads or {})
    if problems:
        raise InputError(problems[0])
    return state
