"""The time and memory that the costliest files take, each in a process of its own."""

import datetime
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.report import heading, row
from tests.app.readers import books
from tests.app.readers.test_workbooks import COSTLY, ROWS, with_xlsx_rows

_READ = """
import pathlib, re, sys, time
from app.readers.sheet import Sheet
from app.errors import InputError
start = time.perf_counter()
try:
    outcome = f"{len(Sheet.open(pathlib.Path(sys.argv[1])).choose().data):,} rows"
except InputError:
    outcome = "refused"
seconds = time.perf_counter() - start
peak = re.search(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[1]
print(f"{outcome}; {seconds:.2f} s; {int(peak) // 1024} MB")
"""


def text(line):
    return "\n".join(map(line, range(100_000))).encode()


def xlsx(count, columns, cell, first=ROWS):
    def line(i):
        return "".join(f'<c r="{chr(65 + j)}{i}"{cell()}' for j in range(columns))

    return with_xlsx_rows(
        "".join(f'<row r="{i}">{line(i)}</row>' for i in range(5, count + 1)), first=first
    )


def small():
    return random.randint(10, 99)


def dated(i):
    return f"{datetime.datetime(1900, 1, 13) + datetime.timedelta(i, i):%d/%m/%Y %I:%M %p},{i % 7}"


PERCENTAGES = [["a", "b"], *[[books.Formatted(0.5, "0%")] * 2] * 3]
FILES = {
    "Text, 100,000 × 34": lambda: text(lambda _: ",".join(str(small()) for _ in range(34))),
    "Text, 100,000 dates": lambda: text(dated),
    "Text, 3 rows over a million empty ones": lambda: b"1,2\n2,3\n3,5\n" + b",\n" * 2**20,
    ".xlsx, 100,000 × 11": lambda: xlsx(100_000, 11, lambda: f"><v>{small()}</v></c>"),
    ".xlsx, 100,000 × 11 percentages": lambda: xlsx(
        100_000, 11, lambda: f' s="1"><v>{small()}</v></c>', PERCENTAGES
    ),
    ".xlsx, 3 rows over a million empty ones": lambda: xlsx(2**20, 2, lambda: ' s="0"/>'),
    ".xls, 65,000 × 20": lambda: books.xls(
        {"S": [[small() for _ in range(20)] for _ in range(65_000)]}
    ),
    **{f"Workbook, {name}": write for name, (write, _) in COSTLY.items()},
}


def run():
    heading("A file's reading: outcome; time; the process's peak memory (Linux only)")
    with tempfile.TemporaryDirectory() as folder:
        for name, write in FILES.items():
            size = (file := Path(folder) / "file").write_bytes(write())
            command = [sys.executable, "-c", _READ, file]
            done = subprocess.run(command, capture_output=True, text=True, check=True)
            row(f"{name} ({size / 1e3:,.0f} kB)", done.stdout.strip())
