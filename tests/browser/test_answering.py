"""Test yourself: each kind of answer, with no class."""

from playwright.sync_api import expect

from tests.browser.visit import PHONE


def verdict(me):
    return me.page.locator(".verdict")


def test_a_number_is_held_back_until_it_is_guessed_and_the_index_remembers(visit, host):
    me = visit("curve_fitting?preset=1&ask=on")
    assert "1.187" not in me.page.content()
    me.button("Send my answer").click()
    expect(me.page.get_by_text("give your number first")).to_be_visible()
    me.control("guess").fill("0,9")
    me.button("Send my answer").click()
    expect(verdict(me)).to_have_text(
        "✓ Right. You said 0.900. It is 1.187, and 0.593 to 2.374 counts."
    )
    if host.name != "panel":  # which has an index of its own
        me.page.goto(f"{me.url}/")
        expect(me.page.locator(".progress:not(:empty)")).to_have_text(["1 of 4 answered"])


def test_a_choice_and_a_sketch_are_made_by_keyboard(visit):
    me = visit("curve_fitting?preset=2&ask=on")
    me.page.locator('[data-handle^="Your curve"]').last.focus()
    me.page.keyboard.press("ArrowUp")
    me.until("guess=")
    *level, last = me.params["guess"].split(",")
    assert len(set(level)) == 1
    assert float(last) > float(level[0])
    me.button("Send my answer").press("Enter")
    expect(verdict(me)).to_have_attribute("data-mark", "wrong")
    me.button("Next").press("Enter")
    me.page.locator(".choices button").first.press("Enter")
    me.until("guess=1")
    me.button("Send my answer").press("Enter")
    expect(verdict(me)).to_contain_text("“")


def test_a_finger_draws_a_sketch(visit):
    me = visit("curve_fitting?preset=2&ask=on", **PHONE)
    left, right = me.spot("errors", 0.22, 0.2), me.spot("errors", 0.6, 0.9)
    me.drag(left, (right[0] - left[0], right[1] - left[1]), touch=True)
    me.until("guess=")
    heights = list(map(float, me.params["guess"].split(",")))
    assert heights == sorted(set(heights))


def test_a_case_is_ones_own_sample(visit):
    me = visit("curve_fitting?preset=1&M=9&step=2&ask=on")
    me.button("Draw my own sample").click()
    me.until("guess=seed")
    me.button("Send my answer").click()
    expect(verdict(me)).to_have_attribute("data-mark", "right")
    me.button("Back to the demo").click()
    me.at("preset=1&M=9&step=2")


def test_a_goal_is_reached_by_dragging(visit):
    me = visit("curve_fitting?preset=bayes-rule&step=5&ask=on")
    start = me.centre(me.page.locator("[data-handle]"))
    me.drag(start, (me.spot("areas", 0.25, 0)[0] - start[0], 0))
    me.shows("p_red_given_orange", "0.500")
    me.button("Send my answer").click()
    expect(verdict(me)).to_have_attribute("data-mark", "right")


def test_only_a_server_offers_a_class(visit, host):
    me = visit("curve_fitting")
    me.page.locator(".tools summary").click()
    assert me.button("Start class").is_visible() == (host.name != "site")
    if host.name == "site":
        me.open("curve_fitting?class=BCDFG")
        expect(me.page.get_by_text("A class needs a server")).to_be_visible()
