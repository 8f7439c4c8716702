"""Any order of commands, reloads, second tabs, restarts and late answers keeps a class true."""

import asyncio
import tempfile
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from app.classroom.lecture import Phase
from app.classroom.record import Record
from app.classroom.stores import FileStore
from tests.app.classroom.seats import Seat, Server

LINKS = ["curve_fitting?preset=joint", "curve_fitting?preset=7", "decision_theory?preset=kl"]
TABS, STUDENTS = st.integers(0, 1), st.integers(0, 2)


class ClassInAHall(RuleBasedStateMachine):
    """Two tabs of one lecturer and three students, spread over two replicas."""

    def __init__(self):
        super().__init__()
        self.folder, self.runner = tempfile.TemporaryDirectory(), asyncio.Runner()
        self.run = self.runner.run
        self.store = FileStore(Path(self.folder.name) / "classes.sqlite")
        first = self.run(Server(self.store).lecturer(LINKS[0]))
        self.code, self.secret, self.tabs, self.students = first.code, first.secret, [first], []
        self.record = self.run(Record.find(self.store, self.code))
        self.counted, self.questions, self.shown = {}, [], set()
        self.restart()
        self.expected = self.run(self.record.lecture())

    def teardown(self):
        self.runner.close()
        self.folder.cleanup()

    def connect(self, number, **who):
        async def join():
            return await Seat(self.servers[number % 2]).join(self.code, **who)

        return self.run(join())

    def acted(self):
        self.expected = self.run(self.record.lecture())
        if self.expected.asked:
            self.counted.setdefault(self.expected.asked, {})

    @rule()
    def restart(self):
        for seat in self.tabs + self.students:
            seat.session.close()
        self.servers = [Server(self.store), Server(self.store)]
        self.tabs = [self.connect(n, secret=self.secret) for n in range(2)]
        self.students = [self.connect(n, member=f"student {n}") for n in range(3)]

    @rule(tab=TABS)
    def reload_a_tab(self, tab):
        self.tabs[tab].session.close()
        self.tabs[tab] = self.connect(tab, secret=self.secret)

    @rule(tab=TABS, name=st.sampled_from(["forward"] * 4 + ["back", "back", "recall", "leave"]))
    def command(self, tab, name):
        self.run(self.tabs[tab].command(name))
        self.acted()

    @rule(tab=TABS)
    def go_forward(self, tab):
        self.command(tab, "forward")

    @rule(tab=TABS, link=st.sampled_from(LINKS))
    def show(self, tab, link):
        self.run(self.tabs[tab].show(link))
        self.acted()

    @precondition(lambda self: self.expected.turn)
    @rule(tab=TABS)
    def repeat_a_command_whose_reply_was_lost(self, tab):
        self.run(self.tabs[tab].command("forward", turn=self.expected.turn - 1))

    @rule(student=STUDENTS)
    def a_student_tries_to_lead(self, student):
        seat = self.students[student]
        for reply in (seat.command("forward", turn=self.expected.turn), seat.show(LINKS[1])):
            assert "only the class’s lecturer" in self.run(reply)["error"]

    @precondition(lambda self: self.counted)
    @rule(student=STUDENTS, text=st.sampled_from("12"), data=st.data())
    def answer(self, student, text, data):
        asked = data.draw(st.sampled_from([*self.counted][::-1]))
        reply = self.run(self.students[student].answer(text, asked=asked))
        if "error" in reply:  # this question takes another kind of answer
            return
        member, answers = self.record.member(f"student {student}"), self.counted[asked]
        if asked == self.expected.open_round:
            answers[member] = text
        assert reply["counts"] == (answers.get(member) == text)

    @invariant()
    def only_an_act_of_the_lecturer_changes_the_class(self):
        assert self.run(self.record.lecture()) == self.expected

    @invariant()
    def everyone_is_told_where_the_class_stands(self):
        for seat in self.tabs + self.students:
            self.run(seat.catch_up())
            assert seat.news["asked"] == self.expected.asked
            assert seat.news["open"] == (self.expected.phase is Phase.OPEN)
            assert ("turn" in seat.news) == (seat in self.tabs)

    @invariant()
    def a_round_counts_the_answers_that_came_while_it_was_open(self):
        for asked, answers in self.counted.items():
            given = self.run(self.record.answers(asked))
            assert {each.member: each.text for each in given if not each.is_late} == answers

    @invariant()
    def no_round_opens_once_its_answers_or_its_truth_have_been_shown(self):
        now = self.expected
        if now.phase in (Phase.SHOWN, Phase.REVEALED):
            self.shown |= {now.asked, f"{now.question}:2" * (now.phase is Phase.REVEALED)} - {""}
        assert now.open_round not in self.shown

    @invariant()
    def a_question_never_changes_once_it_is_asked(self):
        before, self.questions = self.questions, self.run(self.record.questions())
        assert self.questions[: len(before)] == before

    @invariant()
    def results_stay_with_their_question(self):
        answers = self.counted.get(self.expected.asked)
        if answers and self.expected.phase is not Phase.OPEN:
            assert all(f"({len(answers)})" in str(tab.frame()) for tab in self.tabs)


TestAnyOrder = ClassInAHall.TestCase
TestAnyOrder.settings = settings(max_examples=30, stateful_step_count=40)
