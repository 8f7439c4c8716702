"""A class is asked, and its answers reach the projector."""

import csv
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from app.questions import steps
from app.state import catalogue
from app.state.state import State
from tests.browser.hall import Hall
from tests.harness.servers import prml_serve, redis

pytestmark = pytest.mark.server_only


def send(student):
    student.button("Send my answer").click()
    expect(student.page.locator(".class-chip")).to_have_text("Answer sent")


def choose(student, number):
    student.page.locator(".choices button").nth(number - 1).click()
    student.until(f"guess={number}")
    send(student)


def sketch(student, height):
    left, right = student.spot("errors", 0.2, 0.3), student.spot("errors", 0.62, height)
    student.drag(left, (right[0] - left[0], right[1] - left[1]))
    student.until("guess=")
    send(student)


@pytest.fixture(params=["two workers", "two replicas"])
def servers(request):
    if request.param == "two replicas" and not shutil.which("redis-server"):
        pytest.skip("redis-server is not installed")
    with ExitStack() as stack:
        if request.param == "two workers":
            started = [prml_serve("--workers", "2")]
        else:
            shared = {"PRML_CLASSES": f"redis://127.0.0.1:{stack.enter_context(redis()).port}"}
            started = [prml_serve("--workers", "1", env=shared) for _ in range(2)]
        yield [stack.enter_context(each) for each in started]
        assert not any("Traceback" in each.log() for each in started)


def test_a_class_answers_all_four_kinds_through_a_restart_and_a_second_round(visit, servers):
    hall = Hall(visit, *(each.url for each in servers), outages=True)
    lecturer, (ada, ben, cy) = hall.lecturer, hall.students
    hall.counts("3 in class")
    assert "1.187" not in lecturer.page.locator("body").aria_snapshot()

    hall.ask("curve_fitting?preset=1")
    for student, guess in ((ada, "0.5"), (ben, "2"), (ada, "0.75")):
        student.type("guess", guess)
        student.until(f"guess={guess}")
        send(student)
    hall.counts("2 of 3 answered")
    for each in (lecturer, ada):
        assert "1.187" not in each.page.locator("body").aria_snapshot()
    hall.click()
    hall.projects("your answers (2)")
    hall.click()
    expect(ada.page.locator(".verdict")).to_have_text("You guessed 0.750. It is 1.187.")

    hall.click()
    hall.follow("step=2")
    for student in hall.students:
        student.button("Draw my own sample").click()
        student.until("seed=")
        send(student)
    hall.click()
    hall.projects("your answers (3)")

    hall.ask("curve_fitting?preset=2")
    sketch(ada, 0.9)
    for each in servers:
        each.stop()
    sketch_while_away = ben.spot("errors", 0.2, 0.3)
    ben.drag(sketch_while_away, (200, -20))
    ben.button("Send my answer").click()
    for each in servers:
        each.start()
    hall.counts("2 of 3 answered")
    lecturer.reload()
    expect(ada.reload().page.locator(".class-chip")).to_have_text("Answer sent")
    sketch(cy, 0.1)
    hall.counts("3 of 3 answered")
    hall.click()
    hall.projects("your answers (3)")

    hall.ask("decision_theory?preset=5")
    for student, number in zip(hall.students, (1, 1, 2), strict=True):
        choose(student, number)
    hall.click()
    hall.projects("your answers (3)")
    hall.click("PageUp")
    hall.follow("poll=again")
    hall.counts("0 of 3 answered")
    choose(ada, 2)
    hall.click()
    hall.projects("first round (3)", "second round (1)")

    with lecturer.page.expect_download() as download:
        lecturer.button("Answers as CSV").click()
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
    assert [row["kind"] for row in rows] == ["number"] * 2 + ["case"] * 3 + ["sketch"] * 3 + [
        "choice"
    ] * 4
    assert [row["answer"] for row in rows[:2]] == ["0.75", "2.0"]


def test_an_answer_made_after_the_close_is_refused_and_a_case_outlasts_a_reload(visit, server):
    hall = Hall(visit, server.url, students=2)
    stray, keen = hall.students
    hall.ask("curve_fitting?preset=1&M=9&step=2")
    for student in hall.students:
        student.button("Draw my own sample").click()
        student.until("seed=")
    send(keen)
    seed = keen.params["seed"]
    expect(keen.reload().page.locator(".class-chip")).to_have_text("Answer sent")
    assert keen.params["seed"] == seed
    stray.type("noise", "0.5")
    expect(stray.button("Return to class")).to_be_visible()
    hall.click()
    keen.until("poll=shown")
    stray.button("Send my answer").click()
    stray.until("poll=shown")
    hall.counts("1 of 2 answered")


def test_a_question_calls_a_stray_back_and_a_draft_outlasts_what_is_not_about_it(visit, server):
    hall = Hall(visit, server.url, students=1)
    lecturer, (student,) = hall.lecturer, hall.students
    student.type("M", "4")
    student.until("M=4")
    hall.click()
    student.until("poll=open")
    assert "1.187" not in student.page.locator("body").aria_snapshot()
    student.page.go_back()
    student.until("M=4")
    student.button("Return to class").click()

    student.control("guess").fill("0.6")
    student.control("guess").blur()
    student.until("guess=0.6")
    lecturer.button("Call back").click()
    lecturer.button("Hide numbers").click()
    student.until("readouts=off")
    expect(student.reload().page.locator(".class-chip")).to_have_text("In class")
    expect(student.control("guess")).to_have_value("0.6")
    hall.counts("0 of 1 answered")

    for key, poll in (("PageDown", "shown"), ("PageUp", "again"), ("PageUp", "open")):
        hall.click(key)
        student.until(f"poll={poll}")
    hall.click("PageUp")
    hall.counts("1 in class")


def test_an_answer_sent_in_an_outage_outlasts_a_reload(visit):
    with prml_serve("--workers", "1") as server:
        hall = Hall(visit, server.url, students=1, outages=True)
        (student,) = hall.students
        hall.ask("curve_fitting?preset=2")
        address = student.page.url
        server.stop()
        student.drag(student.spot("errors", 0.2, 0.3), (200, -20))
        student.button("Send my answer").click()
        expect(student.page.locator(".class-chip")).to_have_text("Sending…")
        student.page.goto("about:blank")
        server.start()
        student.page.goto(address)
        expect(student.page.locator(".class-chip")).to_have_text("Answer sent")
        student.until("guess=")
        hall.counts("1 of 1 answered")


def test_every_demo_and_each_of_its_answers_fit_on_the_projector(visit, server):
    hall = Hall(visit, server.url, students=0)
    page = {"ask": True, "present": True, "class": hall.code}
    for demo in catalogue.current_catalogue().in_order:
        start, numbers = State.of(demo, page, {}), range(1, len(demo.steps) + 1)
        answers = [steps.answered(start.updated({"step": n, "poll": "shown"}), n) for n in numbers]
        for state in (start, *answers):
            hall.lecturer.travel(state.link).page.wait_for_selector("html.leading")
            assert hall.lecturer.overflowing() == [], state.link
    hall.ask("curve_fitting?preset=1&present=on")
    hall.click("l")
    expect(hall.lecturer.page.get_by_label("Residuals")).to_be_visible()
