"""Record the README's animation from the running app: `make docs`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.visit import Visit
from tests.harness import chromium
from tests.harness.hall import SimulatedClass
from tests.harness.servers import prml_serve

TARGET = Path(__file__).with_name("demo.gif")


def tour(me):
    """Yield how long to hold each picture, in milliseconds."""
    page = me.open("curve_fitting?preset=1").page
    yield 1200
    for _ in range(6):
        me.control("M").press("ArrowRight")
        yield 260
    x, y = me.centre(me.handle("Point 6"))
    page.mouse.move(x, y)
    page.mouse.down()
    for step in range(1, 9):
        page.mouse.move(x, y - 7 * step)
        yield 120
    page.mouse.up()
    yield 700
    with SimulatedClass(me, size=120) as students:
        yield 1200
        for _ in range(4):
            students.sketch(30)
            yield 450
        me.button("Show answers").click()
        yield 1600
        me.button("Reveal").click()
        yield 3000


def record():
    frames, holds = [], []
    with (
        prml_serve(env={"PRML_ROOM_ADDRESS": "demos.example.edu"}) as server,
        sync_playwright() as playwright,
    ):
        me = Visit(chromium.launch(playwright), server.url)
        for hold in tour(me):
            me.page.wait_for_timeout(400)
            frames.append(Image.open(io.BytesIO(me.page.screenshot())).convert("RGB"))
            holds.append(hold)
    frames[0].save(TARGET, save_all=True, append_images=frames[1:], duration=holds, loop=0)


if __name__ == "__main__":
    record()
