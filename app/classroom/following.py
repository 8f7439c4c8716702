"""The lecturer's screen as students follow it, and whether a student is still on it."""

from app.questions import steps
from app.state.sharing import shareable
from app.state.state import State


def for_students(state: State, *, code: str) -> State:
    """An upload that it shows goes into the link, so the lecturer must have agreed to that.

    While a question is open they keep its case, so that no one's answer is moved under them.
    """
    shown = steps.restore(state) if steps.is_open(state) else state
    personal = {name: state.demo.defaults[name] for name in steps.PERSONAL if name in state.values}
    of_class = {"class": code, "poll": state.values["poll"]}
    return shareable(shown, with_data=state.private).updated(personal | of_class)
