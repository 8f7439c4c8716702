"""Joining a class, following it, and who may steer it."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.hall import Hall, is_told
from tests.browser.visit import PHONE

pytestmark = pytest.mark.server_only


def test_students_follow_leave_return_and_are_called_back(visit, server):
    hall = Hall(visit, server.url, students=1)
    lecturer, (student,) = hall.lecturer, hall.students
    lecturer.type("M", "7")
    student.until("M=7")
    student.type("M", "2")
    expect(student.button("Return to class")).to_be_visible()
    lecturer.type("M", "8")
    late = visit(f"curve_fitting?class={hall.code.lower()}", **PHONE)
    late.until("M=8")
    assert student.params["M"] == "2"
    student.button("Return to class").click()
    student.until("M=8")
    student.page.go_back()
    student.until("M=2")
    is_told(student.reload(), "Return to class")
    assert student.params["M"] == "2"

    student.type("N", "50")
    student.until("N=50")
    lecturer.choose("The reject option")
    late.page.wait_for_url("**/decision_theory?**")
    lecturer.button("Call back").click()
    student.page.wait_for_url("**/decision_theory?**")

    lecturer.page.on("dialog", lambda dialog: dialog.accept())
    lecturer.button("End class").click()
    expect(student.page.get_by_text("The class has ended.")).to_be_visible()
    student.page.wait_for_function("!location.search.includes('class=')")


def test_a_forgotten_tab_follows_the_class_and_its_reload_changes_nothing(visit, server):
    hall = Hall(visit, server.url, students=1)
    tab = hall.lecturer.page.context.new_page()
    hall.ask("curve_fitting?preset=1")
    old = hall.lecturer.page.url
    hall.ask("curve_fitting?preset=joint")
    tab.goto(old)
    for _ in range(2):
        expect(tab.locator(".question")).to_contain_text("p(X | Y = 2)")
        tab.reload()
    tab.get_by_role("button", name="Show answers").click()
    expect(hall.lecturer.button("Reveal")).to_be_visible()
    assert hall.students[0].params["preset"] == "joint"


def test_the_lecturer_leads_from_any_link_without_storage_and_from_another_device(visit, server):
    hall = Hall(visit, server.url, students=1)
    lecturer = hall.lecturer.open("decision_theory?preset=3&theta=0.9")
    hall.follow("theta=0.9&ask=on")
    lecturer.open("curve_fitting?class=NOPE").until("theta=0.9")
    lecturer.until("class=")
    lecturer.page.evaluate("localStorage.clear()")
    expect(lecturer.reload().button("End class")).to_be_visible()
    lecturer.type("theta", "0.7")
    hall.follow("theta=0.7")

    hall.press("Hand over")
    link = lecturer.button("Copy the link").get_attribute("value")
    device = visit(link.removeprefix(f"{server.url}/"))
    device.until("theta=0.7")
    assert "lead" not in device.page.url
    device.type("theta", "0.6")
    hall.follow("theta=0.6")
    lecturer.until("theta=0.6")


def test_the_lecturers_address_does_not_steer_and_two_classes_never_mix(visit, server):
    hall, other = (Hall(visit, server.url, students=1) for _ in range(2))
    secret = hall.lecturer.page.evaluate("localStorage.getItem('prml-demos secrets')")
    (secret,) = re.findall("[0-9a-f]{32}", secret)
    hall.lecturer.button("Share").click()
    expect(hall.lecturer.page.locator("dialog[open] input").first).to_be_visible()
    assert secret not in hall.lecturer.page.content() + hall.lecturer.page.url
    assert hall.lecturer.page.context.cookies() == []
    copier = visit(hall.lecturer.link)
    expect(copier.page.locator(".class-chip")).to_have_text("In class")
    copier.type("M", "1")
    other.lecturer.type("M", "5")
    other.follow("M=5")
    assert "M" not in hall.students[0].params


def test_an_upload_reaches_students_only_when_the_lecturer_agrees(visit, server):
    hall = Hall(visit, server.url, students=1)
    hall.lecturer.upload()
    (student,) = hall.students
    expect(student.page.locator(".class-chip")).to_have_text("Lecturer’s own data")
    assert student.params == {"preset": "1", "ask": "on", "class": hall.code}
    hall.lecturer.button("Show it to them").click()
    expect(student.page.locator(".stage")).to_contain_text("training points (4)")
    student.type("M", "1")
    is_told(student, "Return to class")
    hall.lecturer.reload().button("Withdraw them").click()
    expect(student.page.locator(".stage")).to_contain_text("training points (10)")
    hall.lecturer.button("Show it to them").click()
    student.until("own_points")
    hall.lecturer.page.on("dialog", lambda dialog: dialog.accept())
    hall.lecturer.button("End class").click()
    student.at("preset=1")


def test_a_code_is_typed_on_the_index_and_a_wrong_one_leaves_a_working_page(visit, visitor, served):
    hall = Hall(visit, served.url, students=0)
    hall.lecturer.type("M", "6")
    me = visitor(served.url, **PHONE)
    for code in ("NOPE", hall.code.lower()):
        me.page.goto(served.url)
        me.page.get_by_label("In a class?").fill(code)
        me.button("Join").click()
        if code == "NOPE":
            expect(me.page.get_by_text("There is no class “NOPE”")).to_be_visible()
            me.ready().shows("train_rms", "0.304")
    me.until("M=6")


SAFARIS_LIMIT = """
window.writes = [];
for (const name of ["pushState", "replaceState"]) {
    const write = history[name].bind(history);
    history[name] = (...given) => {
        if (writes.filter((at) => at > Date.now() - 30000).length >= 100) {
            throw new DOMException("Attempt to use it more than 100 times", "SecurityError");
        }
        writes.push(Date.now());
        write(...given);
    };
}"""


def test_a_follower_stays_within_safaris_limit_and_is_asked_even_past_it(visit, server):
    hall = Hall(visit, server.url, students=1)
    lecturer, (student,) = hall.lecturer, hall.students
    student.page.evaluate(f"() => {{ {SAFARIS_LIMIT} }}")
    for order in [*range(15), *range(15, 6, -1)]:
        lecturer.control("M").fill(str(order))
        expect(student.control("M")).to_have_value(str(order))
    student.until("M=7")
    writes = student.page.evaluate("writes")
    assert min(later - earlier for earlier, later in pairwise(writes)) >= 300

    student.page.evaluate("writes = Array(100).fill(Date.now())")
    student.type("M", "2")
    expect(student.button("Return to class")).to_be_visible()
    lecturer.button("Ask the class").click()
    expect(student.button("Send my answer")).to_be_visible()
    student.page.evaluate("writes = []")
    student.page.wait_for_function("!location.search.includes('M=2')")
