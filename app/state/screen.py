"""The scene on a person's screen: the view's, with what a question holds back and adds."""

from app.errors import InputError
from app.scene.scene import Scene
from app.state import catalogue, guesses, scenes, steps
from app.state.holding_back import held_back
from app.state.pooling import Pool, alone, pooled
from app.state.question import Question
from app.state.scenes import Draw
from app.state.state import State


def on_screen(state: State, *, draw: Draw = scenes.draw, pool: Pool = ()) -> Scene:
    scene = scenes.scene_of(state, draw=draw)
    if not (question := Question.of(state, draw)):
        return scene
    if is_holding_back(state):
        scene = held_back(scene, question)
        if takes_answers(state):
            return guesses.taking(scene, question)
    if not steps.is_on_its_case(state):
        return scene
    scene = guesses.showing(scene, question)
    if state.values["lead"] and state.is_polling and question.drawn_on:
        scene = alone(scene, question.drawn_on)
    return pooled(scene, question, pool) if pool else scene


def dragged(state: State, plot: str, *, draw: Draw) -> Scene:
    """As little of the scene as holds the `plot` that is being dragged, and the readouts."""
    if state.values["pin"] or steps.way_of_asking(state):
        return on_screen(state, draw=draw)
    return state.entry.view.scene(state.params, dragged=plot)


def is_holding_back(state: State) -> bool:
    """A lecturer who moves away from the question before asking it has the whole picture."""
    is_exploring = steps.is_lecturing(state) and not steps.is_on_its_case(state)
    return bool(steps.way_of_asking(state)) and not (state.values["answer"] or is_exploring)


def hidden_controls(state: State) -> frozenset[str]:
    """Those whose values would give the answer away."""
    asking = steps.way_of_asking(state)
    return frozenset(asking.hide if asking and is_holding_back(state) else ())


def takes_answers(state: State) -> bool:
    """Whether this is a student's page, and its question has yet to close."""
    in_class = state.values["class"] or state.is_polling
    is_closed = in_class and not steps.is_open(state)
    return not (state.values["lead"] or state.values["answer"] or is_closed)


def check_course() -> None:
    """Load every preset, and raise PresetError if a course's step asks for what is not drawn."""
    for entry in (entry for entry in catalogue.entries() if not entry.built_in):
        for number in range(1, len(entry.steps) + 1):
            state = steps.asked(State.of(entry, {}, {}).updated({"ask": True}), number)
            try:
                if question := Question.of(state, scenes.draw):
                    question.check_target()
            except InputError as error:
                raise entry.preset.error(f"steps[{number}]", str(error)) from None
