"""One visitor's place in a class, as its lecturer or as a student."""

import time
from collections.abc import Callable

from app.classroom import answers_csv, card
from app.classroom.following import for_students
from app.classroom.poller import Classes, ClassPoller, Listener
from app.classroom.records import Records, Screen
from app.errors import InputError, quoted
from app.questions import steps
from app.questions.pooling import Pool
from app.questions.question import Question
from app.session.protocol import Message, typed
from app.state import scenes
from app.state.sharing import fits_in_a_link
from app.state.state import State


class Membership:
    """`send` takes a message to the browser, and `follow` takes news with a link's frame."""

    def __init__(
        self,
        classes: Classes,
        *,
        send: Callable[[Message], None],
        follow: Callable[[str, Message], None],
    ) -> None:
        self._classes, self._send, self._follow = classes, send, follow
        self._place: tuple[ClassPoller, Listener] | None = None
        self._page: str | None = None
        self._can_share = False

    async def start(self, _: Message) -> Message:
        records, secret = await Records.create(self._classes.store)
        return {"code": records.code, "secret": secret}

    async def join(self, message: Message, *, page: str | None) -> Message:
        """`page` is where the room can reach this app. The right secret makes one the lecturer."""
        self.leave()
        classes, typed_code = self._classes, typed(message.get("code"), str)
        records = Records(classes.store, "".join(typed_code.split()).upper()[:12])
        if not (screen := await records.screen()):
            return {"refused": f"There is no class {quoted(typed_code)}. It may have ended"}
        leads = await records.is_steered_by(typed(message.get("secret", ""), str))
        member = "" if leads else typed(message.get("member"), str)
        if not leads:
            await records.admit(member)
        listener = Listener(member, self._tell)
        self._page, self._place = page, (classes.listen(records, screen, listener), listener)
        self._tell()
        return {"code": records.code, "leads": leads, "link": screen.link}

    @property
    def leads(self) -> bool:
        return self._place is not None and not self._place[1].member

    def leave(self) -> None:
        if self._place:
            watch, listener = self._place
            watch.listeners.discard(listener)
        self._place = None

    async def show(self, state: State, *, agreed: str) -> None:
        """Make `state` the class's screen. An upload goes too only if it is the one `agreed` to."""
        records, self._can_share = self._steered(), fits_in_a_link(state)
        if state.private and not (state.values["upload"] == agreed and self._can_share):
            await records.show(private=state.values["upload"], question="", open="")
            return
        question = Question.of(state, scenes.draw) if steps.is_polling(state) else None
        await records.show(
            link=for_students(state, code=records.code).link,
            private="",
            question=question.id if question else "",
            round=str(steps.ROUNDS.get(state.values["poll"], "")),
            open="yes" if question and steps.is_open(state) else "",
        )

    async def recall(self, _: Message) -> Message:
        await self._steered().show(recall=str(time.time()))
        return {}

    async def end(self, _: Message) -> Message:
        await self._steered().end()
        return {}

    async def answer(self, state: State) -> Message:
        question = Question.of(state, scenes.draw)
        if not (self._place and self._place[1].member and question and steps.is_open(state)):
            raise InputError("there is no open question to answer")
        question.check(text := question.draft)
        watch, listener = self._place
        number = str(steps.ROUNDS[state.values["poll"]])
        await watch.records.answer(listener.member, question=question.id, round=number, text=text)
        return {"asked": question.round, "guess": text, "query": question.draft_query}

    async def answers_as_csv(self) -> bytes:
        records, rounds = self._steered(), []
        for name in await records.rounds():
            question, _, number = name.rpartition(":")
            given = await records.answers(question, number)
            rounds.append((question, number, sorted(given.values())))
        return answers_csv.write(rounds)

    def pool(self) -> tuple[str, Pool]:
        """The id of the question on the lecturer's screen, and the answers of each round."""
        poller = self._place and self._place[0]
        return (
            (poller.screen.question, poller.tally.rounds) if poller and poller.screen else ("", ())
        )

    def _steered(self) -> Records:
        if not (self._place and self.leads):
            raise InputError("only the browser that started the class can do that")
        return self._place[0].records

    def _tell(self) -> None:
        assert self._place
        watch, listener = self._place
        if watch.screen is None:
            self.leave()
            self._send({"class": {"ended": True}})
        elif listener.member:
            self._tell_student(watch.screen)
        else:
            self._send({"class": self._for_lecturer(watch, watch.screen)})

    def _tell_student(self, screen: Screen) -> None:
        news = {
            "link": screen.link,
            "asked": f"{screen.question}:{screen.round}" if screen.question else "",
            "open": bool(screen.open),
            "recall": screen.recall,
            "private": bool(screen.private),
        }
        if screen.link:
            self._follow(screen.link, news)
        else:
            self._send({"class": news})

    def _for_lecturer(self, watch: ClassPoller, screen: Screen) -> Message:
        rounds = watch.tally.rounds
        html = card.card(
            watch.records.code,
            page=self._page,
            present=watch.tally.present,
            answered=len(rounds[-1]) if rounds else None,
            private=bool(screen.private),
            can_share=self._can_share,
        )
        return {"card": html, "pool": f"{screen.question} {hash(rounds)}"}
