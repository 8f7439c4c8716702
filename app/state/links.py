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
    """The result of reading a link: its state, and a message for each part that was ignored."""

    state: State
    problems: list[str]
    needs: str = ""
    """The tag of an upload that the link names but the visitor has not sent yet."""


def read(link: str, uploads: Uploads, catalogue: Catalogue | None = None) -> Opened:
    """Read a link, ignoring its faulty parts. Raises InputError only if it names no app."""
    return read_query(*split(link), uploads, catalogue)


def read_strictly(
    link: str, uploads: Uploads | None = None, catalogue: Catalogue | None = None
) -> State:
    """Return the state of a link, or raise InputError if anything in the link is wrong."""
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
    """Read the query of a link to `app`, ignoring and reporting its faulty parts.

    The preset is looked up in `catalogue`, which defaults to the current catalogue.
    """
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
    """Return the state that is pinned for comparison with `state`, if there is one."""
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
    """Raise InputError if the data in the `carry` parameter are missing or faulty.

    Unless that is reported now, it would stop the person from opening the next demo.
    """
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
