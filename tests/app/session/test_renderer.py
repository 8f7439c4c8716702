from app.questions.screens import StepScreens
from app.session.protocol import Request
from app.session.renderer import Renderer
from app.state import scenes
from app.state.changes import Set
from tests.harness.student import readouts


def test_a_failing_view_is_logged_and_leaves_the_controls(monkeypatch, caplog):
    def draw(state):
        return 1 / 0 if state.values["M"] == 5 else working(state)

    working = scenes.draw
    monkeypatch.setattr(scenes, "draw", draw)
    renderer = Renderer(StepScreens(), size=4)
    failed = renderer.frame(Request("curve_fitting?M=5"))
    assert "this view failed" in failed["notices"]
    assert "ZeroDivisionError" in caplog.text
    assert "ZeroDivision" not in " ".join(failed.values())
    assert 'data-control="M"' in failed["control:M"]
    assert readouts(renderer.frame(Request(failed["base"], (Set("M", "", "0"),))))["w"]
