"""A live class: a lecturer in Chromium, and 200 simulated students."""

import random
import time

from benchmarks.hall import STUDENTS, cpu_seconds
from benchmarks.report import heading, ms, row
from tests.browser.visit import Visit
from tests.harness.hall import SimulatedClass
from tests.harness.servers import prml_serve

MOVES = 20
_NOTE_KEYS = "addEventListener('keydown', () => { window.pressed = Date.now(); }, true)"


def sketches(me, hall):
    hall.sketch(STUDENTS, within=2)
    sent = time.time()
    me.page.keyboard.press("PageDown")
    me.page.wait_for_function(f"document.body.innerText.includes('your answers ({STUDENTS})')")
    row("From the last of 200 sketches to all on the projector", f"{time.time() - sent:.2f} s")


def moves(me, hall, server):
    me.travel(f"curve_fitting?preset=4&class={hall.code}")
    hall.hear("preset=4")
    me.page.evaluate(_NOTE_KEYS)
    waits, cpu = [], cpu_seconds(server)
    for _ in range(MOVES):
        seed = str(random.getrandbits(30))
        heard = hall.listen(f"seed={seed}")
        me.type("seed", seed)
        times, pressed = heard.result(), me.page.evaluate("pressed")
        waits += [1e3 * at - pressed for at in times]
        time.sleep(random.uniform(0.2, 0.4))
    cost = 1e3 * (cpu_seconds(server) - cpu) / MOVES / STUDENTS
    row(
        "From the lecturer's key to a student's frame: median, 95%", f"{ms(waits)}, {ms(waits, 95)}"
    )
    row("Server CPU for a move, a student", f"{cost:.2f} ms")


def run(browser):
    heading("A live class of 200, with the default workers")
    with prml_serve() as server:
        me = Visit(browser, server.url)
        with SimulatedClass(me, size=STUDENTS) as hall:
            sketches(me, hall)
            moves(me, hall, server)
