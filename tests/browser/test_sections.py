"""The gestures of the views that stand for one section each, by mouse and by touch."""

import pytest

from tests.browser.visit import PHONE

FIT, DECIDE = "curve_fitting?preset=", "decision_theory?preset="
DRAGS = {
    f"{FIT}by-hand": ("Left end of your line", (0, -40), "w0", "error"),
    f"{FIT}covariance": ("Point 1", (60, 60), "pairs", "correlation"),
    f"{FIT}posterior": ("Mean of the prior", (-40, 0), "a", "posterior_mean"),
    f"{FIT}bayes-rule&boxes=three": ("Prior of the red box", (30, 0), "three_priors", "p_apple"),
    f"{DECIDE}max-entropy": ("Width of all three", (-15, 0), "sigma", "gaussian_entropy"),
}


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
@pytest.mark.parametrize("link", DRAGS)
def test_a_drag_lowers_the_readout(visit, touch, link):
    handle, by, sets, readout = DRAGS[link]
    me = visit(link, **(PHONE if touch else {}))
    before = me.readouts()[readout]
    me.drag(me.centre(me.handle(handle)), by, touch=touch)
    me.until(f"&{sets}=")
    assert me.readouts()[readout] < before


def test_the_squared_residuals_have_a_square_frame_on_any_screen(visit):
    me = visit(f"{FIT}by-hand")
    for width, height in ((1280, 720), (390, 664), (780, 340)):
        me.page.set_viewport_size({"width": width, "height": height})
        frame = me.page.locator("[data-plot=line] .overlay").bounding_box()
        assert frame["width"] == pytest.approx(frame["height"], abs=1)


def test_fast_tosses_are_all_counted(visit):
    me = visit("curve_fitting?preset=posterior&coin=1")
    me.button("Toss").click(click_count=5)
    me.until("heads=8")
    me.shows("posterior_mean", "0.833")
