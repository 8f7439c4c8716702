import re
from html import unescape

import pytest

from app.data.sheet import Sheet
from app.render import share
from tests.harness.page import Page

UPLOADS = {"f": Sheet.read(b"<i>a</i>,b\n0.1,5\n0.30000000000000004,7\n1e-3,8\n9,3\n", "f.csv")}
PAGE = "http://hall.example/curve_fitting"


def shared(page, *, with_data=False, reachable=True):
    html = share.dialog(page.state, page=PAGE, reachable=reachable, with_data=with_data)
    return unescape(re.search(r'data-snippet="Link"[^>]* value="(.*?)"', html)[1]), html


@pytest.mark.parametrize("preset", range(1, 8))
def test_shared_data_reopen_with_identical_readouts_and_their_pin(preset):
    page = Page(f"curve_fitting?preset={preset}&upload=f&present=on", UPLOADS)
    link, html = shared(page.command("pin").do(["set", "M", "", "1"]), with_data=True)
    assert "upload" not in link
    assert "present" not in link
    assert "<i>" not in html
    assert Page(link).scene.readouts == page.scene.readouts
    assert all(readout.pinned for readout in Page(link).scene.readouts)


def test_an_upload_stays_out_of_a_shared_link_unless_asked_for():
    link, html = shared(Page("curve_fitting?upload=f&M=2&pin=upload%3Df", UPLOADS))
    assert link == f"{PAGE}?preset=1&M=2&pin=preset%3D1"
    assert "Your data is not included" in html


def test_a_page_that_the_room_cannot_reach_has_no_qr_code():
    assert "<svg" in shared(Page("curve_fitting"))[1]
    _, html = shared(Page("curve_fitting"), reachable=False)
    assert "cannot reach" in html
    assert "<svg" not in html
