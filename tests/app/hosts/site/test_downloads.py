"""Fetching, with the real pip pointed at a folder of our own."""

import hashlib
import re
import sys
import zipfile
from pathlib import Path

import pytest

from app.errors import InputError
from app.hosts.site import downloads
from app.hosts.site.downloads import Pin

NPM = Pin("pyodide-1.0.0.tgz", "0" * 64)


@pytest.fixture
def pin(tmp_path, monkeypatch):
    wheel = tmp_path / "toy-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("toy-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
        archive.writestr("toy-1.0.dist-info/METADATA", "Name: toy\nVersion: 1.0\n")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    return Pin(wheel.name, hashlib.sha256(wheel.read_bytes()).hexdigest())


def test_a_file_is_fetched_once_and_again_if_damaged(pin, tmp_path):
    lines = []
    for _ in range(2):
        path = downloads.fetch([pin], tmp_path / "cache", lines.append)[pin]
    assert lines == [f"[1/1] Downloading toy 1.0 into {tmp_path / 'cache'}"]
    path.write_bytes(b"half")
    downloads.fetch([pin], tmp_path / "cache", lines.append)
    assert path.read_bytes() == (tmp_path / pin.file).read_bytes()


@pytest.mark.parametrize(
    ("version", "message"),
    [("1.0", "does not have the pinned hash"), ("2.0", "could not download toy 2.0")],
)
def test_a_wrong_or_absent_file_is_not_kept(pin, tmp_path, version, message):
    with pytest.raises(InputError, match=message):
        downloads.fetch([Pin(pin.file.replace("1.0", version), "0" * 64)], tmp_path / "c", print)
    assert list((tmp_path / "c").iterdir()) == []


def test_a_missing_tool_is_named_before_anything_is_fetched(pin, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"Node\.js 26 .* npm is not on the PATH.*brew install"):
        downloads.fetch([pin, NPM], tmp_path / "cache", pytest.fail)
    monkeypatch.setitem(sys.modules, "pip", None)
    with pytest.raises(InputError, match=r"needs pip .*uv pip install"):
        downloads.fetch([pin], tmp_path / "cache", pytest.fail)


def test_the_site_runs_the_versions_that_the_server_does():
    required = (Path(downloads.__file__).parents[3] / "requirements.txt").read_text()
    newest = dict(re.findall(r"(?m)^([\w-]+)==(\S+)", required))
    wheels = {pin.name.replace("_", "-"): pin.version for pin in downloads.pins() if pin.is_wheel}
    assert wheels.items() <= newest.items()
