"""A session that can also lead a live class, or follow one."""

from collections.abc import Callable
from functools import partial

import orjson

from app.classroom.membership import Membership
from app.classroom.poller import Classes
from app.questions.screens import StepScreens
from app.session.host import Host
from app.session.protocol import Message, Request, typed
from app.session.session import Session
from app.state.screens import Screens


class ClassSession(Session):
    def __init__(self, host: Host, send: Callable[[str], None], *, classes: Classes) -> None:
        super().__init__(host, send)
        self._membership = Membership(classes, send=self.send, follow=self._follow)
        self.tasks.handlers |= {
            "start": self._membership.start,
            "join": self._join,
            "show": self._show,
            "answer": self._answer,
            "answers": self._export_answers,
            "recall": self._membership.recall,
            "end": self._membership.end,
        }

    def close(self) -> None:
        super().close()
        self._membership.leave()

    def own_screens(self) -> Screens | None:
        if not self._membership.leads:
            return None
        return StepScreens(self.renderer.screens.draw, self._membership.pool())

    def _follow(self, link: str, news: Message) -> None:
        """The frame of a class's screen goes with the news of it, so the browser need not ask."""
        frame = self.host.renderer.frame(Request(link))
        message = self.carrying(orjson.dumps([link, [], ""]).decode(), frame)
        self.send(message | {"class": news | {"scene": frame.get("scene", "")}})

    async def _join(self, message: Message) -> Message:
        page = typed(message.get("page"), str)
        public = await self.host.in_thread(partial(self.host.public_page, page))
        return await self._membership.join(message, page=public)

    async def _show(self, message: Message) -> Message:
        state = await self.tasks.state(message)
        await self._membership.show(state, agreed=typed(message.get("agreed"), str))
        return {}

    async def _answer(self, message: Message) -> Message:
        return await self._membership.answer(await self.tasks.state(message))

    async def _export_answers(self, _: Message) -> Message:
        return self.tasks.offer("answers.csv", await self._membership.answers_as_csv())
