"""The screen of a demo with steps: its Try this card, and what a question holds back and adds."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial

from app.errors import InputError
from app.kit.scene.scene import Scene
from app.questions import guesses, pooling, question, steps
from app.questions.card import Card, card
from app.questions.holding_back import held_back
from app.questions.pooling import Pool
from app.questions.question import Question
from app.render.markup import macro
from app.render.prose import prose
from app.state import scenes
from app.state.catalogue import Catalogue, current_catalogue
from app.state.screens import Screen, Screens
from app.state.state import State


@dataclass(frozen=True)
class StepScreens(Screens):
    pool: tuple[str, Pool] = ("", ())
    """For a lecturer: a question's id, and the class's answers to it."""

    def screen(self, state: State) -> Screen:
        plain, asked = super().screen(state), Question.of(state, self.draw)
        guide, is_asking = card(state, draw=self.draw), steps.is_holding_back(state)
        scene = self._scene(plain.scene, asked) if asked else plain.scene
        flags = {
            "quizzed": asked,
            "asking": is_asking,
            "leading": state.values["lead"],
            "polling": is_asking and steps.is_polling(state),
        }
        has_answers = any(plot.name == pooling.PLOT for plot in scene.plots)
        words = _guide(guide, markdown=state.demo.preset.markdown) if guide else ""
        return Screen(
            state=state,
            scene=scene,
            shows_numbers=steps.shows_numbers(state),
            hidden=steps.hidden_controls(state) | ({"text", "play"} if is_asking else set()),
            main_plot=pooling.PLOT if has_answers else guide.plot if guide else "",
            modes=tuple(mode for mode, holds in flags.items() if holds),
            parts={"guide": words, "step": str(state.values["step"])} | _answering(state, asked),
        )

    def dragged(self, state: State, plot: str) -> Screen:
        if steps.way_of_asking(state):
            return self.screen(state)
        return replace(super().dragged(state, plot), shows_numbers=steps.shows_numbers(state))

    def command(self, name: str, state: State) -> State:
        match name:
            case "forward":
                return steps.forward(state)
            case "back":
                return steps.back(state)
            case "restore":
                return steps.restore(state)
            case "send":
                return question.send(state, self.draw)
            case "leave":
                return state.updated({"class": "", "lead": False, "poll": "off"})
            case "numbers" if steps.shows_numbers(state):
                return state.updated({"readouts": False, "answer": False})
        return super().command(name, state)

    def _scene(self, scene: Scene, asked: Question) -> Scene:
        state = asked.state
        if steps.is_holding_back(state):
            scene = held_back(scene, asked)
            if steps.takes_answers(state):
                return guesses.taking(scene, asked)
        if not steps.is_on_its_case(state):
            return scene
        scene = guesses.showing(scene, asked)
        if state.values["lead"] and steps.is_polling(state) and asked.drawn_on:
            scene = pooling.alone(scene, asked.drawn_on)
        if self.pool[0] == asked.id and self.pool[1] and steps.shows_results(state):
            return pooling.pooled(scene, asked, self.pool[1][: steps.ROUNDS[state.values["poll"]]])
        return scene


@lru_cache(maxsize=256)
def _guide(guide: Card, *, markdown: bool) -> str:
    return macro("guide", "guide")(guide, partial(prose, markdown=markdown))


def _answering(state: State, question: Question | None) -> dict[str, str]:
    """What the client must know of a question and a class, all of which it treats as names."""
    values = state.values
    found = dict.fromkeys(("question", "draft", "done", "poll", "round", "own_query"), "")
    if question and steps.takes_answers(state):
        found |= {"question": f"{question.id} {values['poll']}", "draft": question.draft}
    if question and values["answer"] and question.accepts(values["guess"]):
        found["done"] = question.id
    if question and steps.is_polling(state):
        found["poll"] = f"{question.id} {values['poll']}"
        if found["question"]:
            found |= {"round": question.round, "own_query": question.draft_query}
    return found | {
        "scene": steps.signature(state) if values["class"] else "",
        "leads": "yes" if values["lead"] else "",
        "pooled": "yes" if values["lead"] and steps.shows_results(state) else "",
    }


def check_course(catalogue: Catalogue | None = None) -> None:
    """Load every preset, and raise PresetError if a course's step asks for what is not drawn."""
    for demo in (demo for demo in (catalogue or current_catalogue()).demos if not demo.built_in):
        for number in range(1, len(demo.steps) + 1):
            state = steps.asked(State.of(demo, {}, {}).updated({"ask": True}), number)
            try:
                if question := Question.of(state, scenes.draw):
                    question.check_target()
            except InputError as error:
                raise demo.preset.error(f"steps[{number}]", str(error)) from None
