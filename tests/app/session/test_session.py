"""A session on the barest of hosts: no server, thread or second process."""

import asyncio
import base64
import json
from functools import partial
from unittest import mock

import pytest

from app.hosts.panel.server.throttle import BURST, MESSAGES_A_SECOND, Throttle
from app.questions.screens import StepScreens
from app.session.host import Host
from app.session.protocol import Request
from app.session.renderer import Renderer
from app.session.scheduler import Scheduler
from app.session.session import Session
from app.state import catalogue
from app.state.changes import Drag
from tests.harness.page import Page
from tests.harness.student import readouts


class Visitor:
    def __init__(self):
        self.replies = asyncio.Queue()
        self.session = Session(Host(Renderer(StepScreens(), size=4)), self.replies.put_nowait)

    async def ask(self, **message):
        self.session.receive(json.dumps(message))
        return json.loads(await asyncio.wait_for(self.replies.get(), 30))


def key(link, *changes):
    return json.dumps([link, changes, ""])


def test_it_sends_a_frame_and_then_only_what_differs():
    async def conversation():
        host = Visitor()
        first = await host.ask(want=key("curve_fitting"))
        second = await host.ask(want=key("curve_fitting", ["set", "M", "", "9"]))
        other_app = await host.ask(want=key("decision_theory?preset=5"))
        download = await host.ask(task="export", id=1, key=key("curve_fitting"), format="csv")
        piece = await host.ask(task="download", id=2)
        return first["parts"], second["parts"], other_app, download, piece

    first, second, other_app, download, piece = asyncio.run(conversation())
    assert readouts(first | second)["test_rms"] == pytest.approx(1.187, abs=1e-3)
    assert "contents" in first.keys() - second.keys()
    assert "control:M" in other_app["gone"]
    assert download["name"] == "orders.csv"
    assert b"training points" in base64.b64decode(piece["data"])


@pytest.mark.parametrize("link", ["curve_fitting?upload=f", "curve_fitting?pin=upload%3Df"])
@pytest.mark.parametrize("task", ["share", "export"])
def test_without_its_upload_nothing_leaves_in_its_place(task, link):
    async def conversation():
        return await Visitor().ask(task=task, id=1, key=key(link), format="csv", page="http://a/b")

    reply = asyncio.run(conversation())
    assert (reply["needs"], reply.keys()) == ("f", {"id", "error", "needs"})


def test_a_drag_gets_brief_frames_that_agree_with_the_whole_one():
    async def conversation():
        host, drag = Visitor(), ["drag", "fit", "point-3", 0.3, 0.6]
        whole = await host.ask(want=key("curve_fitting", drag))
        return whole["parts"], await host.ask(want=key("curve_fitting", drag), dragging="fit")

    with mock.patch.object(Scheduler, "is_busy", return_value=True):
        whole, reply = asyncio.run(conversation())
    brief = reply["brief"]
    assert brief.pop("brief") == "fit"
    assert brief.items() <= whole.items()
    assert {"readouts", "lines:fit", "points:fit"} <= brief.keys()
    assert not {"tables", "lines:M=9"} & brief.keys()


@pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
def test_no_views_brief_frame_says_anything_that_its_whole_one_does_not(demo):
    for query in ("", "&band=ml", "&x_hat=1&theta=0.7"):
        page = Page(Page(f"{demo.app}?preset={demo.key}{query}").frame["link"])
        for plot in page.scene.large_plots:
            for handle in {*plot.handles[:1], *plot.handles[-1:]}:
                drag = Drag(plot.name, handle.id, 0.4, 0.6)
                request = Request(page.frame["base"], (drag,), page.frame["limits"])
                brief = page.renderer.brief(request, plot.name)
                assert brief.pop("brief") == plot.name
                assert brief.items() <= page.renderer.frame(request).items()


def test_a_step_goes_before_the_drags_that_are_waiting():
    async def scenario():
        scheduler, done = Scheduler(), []
        for visitor in ("drag 1", "left", "drag 2", "step"):
            scheduler.ask(visitor, partial(done.append, visitor), dragging=visitor != "step")
        scheduler.forget("left")
        await asyncio.sleep(0.1)
        return done

    assert asyncio.run(scenario()) == ["step", "drag 1", "drag 2"]


def test_the_newest_request_wins_and_sending_ahead_goes_last():
    async def scenario():
        scheduler, done = Scheduler(), []
        scheduler.ask_ahead("a", [lambda: done.append("ahead")])
        for visitor, job in (("a", "old"), ("b", "other"), ("a", "new")):
            scheduler.ask(visitor, lambda job=job: done.append(job))
        await asyncio.sleep(0.1)
        return done

    assert asyncio.run(scenario()) == ["new", "other", "ahead"]


def test_a_burst_is_free_and_a_flood_is_held_to_the_rate():
    now = 0.0
    throttle = Throttle(clock=lambda: now)
    assert not any(throttle.pause() for _ in range(BURST))
    for _ in range(3 * MESSAGES_A_SECOND):
        now += throttle.pause()
    assert now == pytest.approx(3)
