"""The lecturer's screen as students follow it, and whether a student is still on it."""

from app.state import steps
from app.state.sharing import shareable
from app.state.state import State

_PERSONAL = ("present", "embed", "guess", "lead", "class", "deleted")


def for_students(state: State, *, code: str) -> State:
    """An upload that it shows goes into the link, so the lecturer must have agreed to that.

    While a question is open they keep its case, so that no one's answer is moved under them.
    """
    shown = steps.restore(state) if steps.is_open(state) else state
    personal = {name: state.entry.defaults[name] for name in _PERSONAL if name in state.values}
    of_class = {"class": code, "poll": state.values["poll"]}
    return shareable(shown, with_data=state.private).updated(personal | of_class)


def signature(state: State) -> str:
    """The same for all who follow one screen, whatever their own answers."""
    asking = steps.way_of_asking(state)
    own = [*_PERSONAL, *(asking.vary if asking and steps.is_open(state) else ())]
    pairs = (pair for pair in state.query.split("&") if pair.partition("=")[0] not in own)
    return f"{state.entry.app}?{'&'.join(pairs)}"
