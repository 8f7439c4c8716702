"""Read a link into a state. What is wrong with it becomes a notice, and the rest still opens."""

import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, urlencode

from app.errors import InputError, quoted
from app.kit.own_data_settings import OWN_DATA
from app.kit.view import APPS
from app.state import parts
from app.state.catalogue import Catalogue, current_catalogue
from app.state.demo import LoadedDemo
from app.state.state import State
from app.state.uploads import MissingUploadError, Uploads

MAX_LENGTH = 32_000
_NOT_OURS = re.compile(r"utm_.*|fbclid|gclid|bokeh-.*", re.DOTALL)


@dataclass(frozen=True, kw_only=True)
class Opened:
    state: State
    problems: list[str]
    needs: str = ""
    """An upload that the link names and the visitor has yet to send."""


def read(link: str, uploads: Uploads, catalogue: Catalogue | None = None) -> Opened:
    """Raises InputError only if the link names neither app."""
    return read_query(*split(link), uploads, catalogue)


def read_strictly(
    link: str, uploads: Uploads | None = None, catalogue: Catalogue | None = None
) -> State:
    """The state of a link that has nothing wrong with it."""
    opened = read(link, uploads or {}, catalogue)
    if opened.problems:
        raise InputError(opened.problems[0])
    return opened.state


def split(link: str) -> tuple[str, str]:
    """The app and the query of a whole URL, or of just `curve_fitting?preset=1`."""
    path, _, query = link.strip().partition("#")[0].partition("?")
    app = path.rstrip("/").rpartition("/")[2]
    if app not in APPS:
        raise InputError(f"a link must name the app {' or '.join(APPS)}, not {quoted(path)}")
    return app, query


def read_query(
    app: str, query: str, uploads: Uploads, catalogue: Catalogue | None = None
) -> Opened:
    """The link's preset is one of `catalogue`, by default the current catalogue."""
    problems, needs, catalogue = [], "", catalogue or current_catalogue()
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
            value = demo.read(name, text)
            if name == "carry":
                _check_carry(value, uploads)
            values[name] = _checked_pin(demo, value, uploads) if name == "pin" else value
        except InputError as error:
            problems.append(str(error))
            needs = error.tag if isinstance(error, MissingUploadError) else needs
    try:
        state = State.of(demo, values, uploads, chosen=values)
    except InputError as error:
        problems.append(str(error))
        needs = error.tag if isinstance(error, MissingUploadError) else needs
        values = {name: value for name, value in values.items() if name not in OWN_DATA}
        state = State.of(demo, values, uploads, chosen=values)
    if problem := _unknown_parts(state):
        problems.append(f"only takes the names of parts, and {problem}")
        state = state.updated({"only": demo.defaults["only"]})
    return Opened(state=state, problems=list(dict.fromkeys(problems)), needs=needs)


def pinned(state: State) -> State | None:
    """What `state` is compared against."""
    if not (pin := state.values["pin"]):
        return None
    return read_query(state.demo.app, pin, state.uploads, state.demo.catalogue).state.picture


def _checked_pin(demo: LoadedDemo, query: str, uploads: Uploads) -> str:
    if query in ("", "off"):
        return ""
    if "pin" in (name.strip() for name, _ in parse_qsl(query.replace("?", "&"))):
        raise InputError("pin takes the query of a link that has no pin of its own")
    opened = read_query(demo.app, query, uploads, demo.catalogue)
    if opened.needs:
        raise MissingUploadError(opened.needs)
    if opened.problems:
        raise InputError(f"pin takes the query of another link, and there {opened.problems[0]}")
    return opened.state.picture.query


def _check_carry(query: str, uploads: Uploads) -> None:
    """Data that are missing must show now, or they would bar the way to the next demo."""
    pairs = [(name, text) for name, text in parse_qsl(query) if name in OWN_DATA]
    opened = read_query("curve_fitting", urlencode(pairs), uploads)
    if opened.needs:
        raise MissingUploadError(opened.needs)
    if opened.problems:
        raise InputError(f"carry takes the query of own data, and there {opened.problems[0]}")


def _unknown_parts(state: State) -> str:
    names = [name for name in state.changed.get("only", "").split(",") if name]
    if not names or names == [parts.EVERYTHING]:
        return ""
    cases = (state, State.of(state.demo, {}, {}))
    return parts.unknown(names, state, (case.demo.view.scene(case.params) for case in cases))
