import asyncio
import re

import pytest

from app.data.sheet import Sheet
from app.render import share
from app.session.renderer import Renderer
from app.session.scheduler import Turns
from app.state import links, scenes
from tests.harness.student import readouts

SHEET = Sheet.read(b"<i>a</i>,b\n0.1,5\n0.30000000000000004,7\n1e-3,8\n9,3\n", "f.csv")


def shared_link(state, page="http://hall.example/curve_fitting", **options):
    html = share.dialog(state, page, **{"with_data": False} | options)
    return re.search(r'id="snippet-Link" value="(.*?)"', html)[1].replace("&amp;", "&"), html


def test_a_failing_view_is_logged_and_leaves_the_controls(monkeypatch, caplog):
    def draw(state):
        return 1 / 0 if state.values["M"] == 5 else working(state)

    working = scenes.draw
    monkeypatch.setattr(scenes, "draw", draw)
    renderer = Renderer(4, {})
    failed = renderer.frame("curve_fitting", "M=5")
    assert "this view failed" in failed["notices"]
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivision" not in " ".join(failed.values())
    assert 'data-control="M"' in failed["control:M"]
    assert readouts(renderer.frame("curve_fitting", failed["query"], [["set", "M", "", "0"]]))["w"]


@pytest.mark.parametrize("preset", range(1, 8))
def test_shared_data_reopen_with_identical_readouts(preset):
    state = links.read_strictly(f"curve_fitting?preset={preset}&upload=f&present=on", {"f": SHEET})
    link, html = shared_link(state, with_data=True)
    assert "upload" not in link
    assert "present" not in link
    assert "<i>" not in html
    assert scenes.draw(links.read_strictly(link)).readouts == scenes.draw(state).readouts


def test_an_upload_stays_out_of_a_shared_link_unless_asked_for():
    link, html = shared_link(links.read_strictly("curve_fitting?upload=f&M=2", {"f": SHEET}))
    assert link == "http://hall.example/curve_fitting?preset=1&M=2"
    assert "Your data is not included" in html


@pytest.mark.parametrize("host", ["localhost:5006", "127.0.0.1:5006", "[::1]:5006", "0.0.0.0:5006"])
def test_a_qr_code_never_says_localhost(monkeypatch, host):
    state, page = links.read_strictly("curve_fitting"), f"http://{host}/demos/curve_fitting"
    monkeypatch.setenv("PRML_ROOM_ADDRESS", "")
    _, html = shared_link(state, page)
    assert "cannot reach" in html
    assert "<svg" not in html
    monkeypatch.setenv("PRML_ROOM_ADDRESS", "lectern.example:5006")
    link, html = shared_link(state, page)
    assert link == "http://lectern.example:5006/demos/curve_fitting?preset=1"
    assert "<svg" in html


def test_the_newest_request_wins_and_sending_ahead_goes_last():
    async def scenario():
        turns, done = Turns(), []
        turns.ask_ahead("a", [lambda: done.append("ahead")])
        for visitor, job in (("a", "old"), ("b", "other"), ("a", "new")):
            turns.ask(visitor, lambda job=job: done.append(job))
        await asyncio.sleep(0.1)
        return done

    assert asyncio.run(scenario()) == ["new", "other", "ahead"]
