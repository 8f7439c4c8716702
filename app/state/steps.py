"""The Try this steps. A step is revealed exactly when the picture is the one that it asks for."""

from app.state import catalogue
from app.state.state import State
from presets import Step


def show_me(state: State, step: int) -> State:
    """Step `step` revealed; step 0 is the preset itself."""
    values = state.demo.steps[step - 1] if step else {}
    return state.restarted({**values, "step": max(step, 1)})


def steps(state: State) -> list[Step]:
    """None over a person's own data, which the steps' claims are not about."""
    return state.demo.preset.steps if state.own is state.demo.own else []


def revealed(state: State) -> bool:
    asked = show_me(state, state.values["step"]) if steps(state) else None
    return asked is not None and asked.picture == state.picture


def following(demo: catalogue.Demo) -> catalogue.Demo | None:
    demos = catalogue.demos(demo.app)
    return next(iter(demos[demos.index(demo) + 1 :]), None)


def forward(state: State) -> State:
    """Reveal this step, or else ask the next question, or else open the next preset."""
    step, count = state.values["step"], len(steps(state))
    if count and not revealed(state):
        return show_me(state, step)
    if step < count:
        return state.updated({"step": step + 1})
    demo = following(state.demo)
    return (show_me(state, 0) if count else state).carried_to(demo) if demo else state


def back(state: State) -> State:
    """The inverse of `forward`, within a preset."""
    if not steps(state):
        return state
    step = state.values["step"]
    earlier = show_me(state, step - 1)
    return earlier.updated({"step": step}) if revealed(state) else earlier
