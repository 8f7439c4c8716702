"""Without a browser: scenes, `core` on large data, and the commands."""

import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from app.data.sheet import Sheet
from app.render import frame
from app.state import catalogue, links, scenes
from benchmarks.report import heading, ms, row
from tests.harness.servers import BIN

HEAVIEST = {
    "M": 15,
    "N": 1000,
    "folds": 1000,
    "show": "truth,fit,residuals,test,others",
    "second_mode": 0.3,
    "theta": 0.9,
    "x_hat": 1,
    "p": ",".join(map(str, range(1, 65))),
    "divisions": 12,
}
HEAVIEST_OF = {
    "likelihood": {"N": 50},
    "cells": {"M": 15, "divisions": 12},
    "dimensions": {"D": 1000},
}


def clock(action):
    start = time.perf_counter()
    action()
    return 1e3 * (time.perf_counter() - start)


def scene_times(demo, values):
    """Each run has another seed or mean, so that no view can answer from its caches."""
    times = []
    for run in range(15):
        fresh = {"seed": int(time.time_ns() % 2**32), "mu1": -1 - run / 1000} | values
        query = "&".join(
            f"{name}={value}" for name, value in fresh.items() if name in demo.settings
        )
        state = links.read_strictly(f"{demo.app}?preset={demo.key}&{query}")
        times.append(clock(lambda s=state: frame.render(s, scenes.draw(s))))
    return times


def views():
    heading("A scene and its frame: at the preset's values; at its heaviest")
    for demo in catalogue.demos():
        heaviest = HEAVIEST_OF.get(demo.preset.slug, HEAVIEST)
        row(demo.preset.slug, f"{ms(scene_times(demo, {}))}; {ms(scene_times(demo, heaviest))}")


def sample_file(rows):
    rng = np.random.default_rng(rows)
    x = rng.uniform(1950, 2030, rows)
    t = np.exp(x / 40 - 48) + rng.normal(size=rows)
    return (
        "year,level\n" + "".join(f"{a:.6f},{b:.6f}\n" for a, b in zip(x, t, strict=True))
    ).encode()


def uploads():
    heading("Own data: reading; the slowest first frame; the slowest median step of M")
    for rows in (1000, 10_000, 100_000):
        content, firsts, steps = sample_file(rows), [], []
        reading = clock(lambda c=content: Sheet.read(c, "sample.csv"))
        sheet = Sheet.read(content, "sample.csv")

        def render(query, sheet):
            state = links.read_strictly(f"curve_fitting?upload=f&{query}", {"f": sheet})
            frame.render(state, scenes.draw(state))

        for preset in range(1, 8):
            fresh = sheet.bare()
            times = [
                clock(lambda q=f"preset={preset}&M={M}", s=fresh: render(q, s)) for M in range(16)
            ]
            firsts.append(times[0])
            steps.append(np.median(times[1:]))
        row(f"{rows:,} rows", f"{reading:.0f} ms; {max(firsts):.0f} ms; {max(steps):.1f} ms")


def commands():
    heading("Commands, start to exit")
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "large.csv").write_bytes(sample_file(100_000))
        for runs, command in (
            (5, "values curve_fitting?preset=4"),
            (5, "values curve_fitting?preset=7&N=1000&M=15&folds=1000"),
            (3, "values curve_fitting?preset=1 --data large.csv"),
            (3, "export curve_fitting?preset=4 -o figure.pdf"),
            (1, "figures figures"),
        ):
            words = [BIN / "prml-demos", *command.split()]
            options = {"cwd": folder, "check": True, "capture_output": True}
            times = [clock(lambda w=words, o=options: subprocess.run(w, **o)) for _ in range(runs)]
            row(f"`{command}`", f"{np.median(times) / 1e3:.2f} s")
