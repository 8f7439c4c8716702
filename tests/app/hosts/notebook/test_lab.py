from pathlib import Path

import nbformat
from nbclient import NotebookClient

LAB = Path(__file__).parents[4] / "docs" / "lab.ipynb"


def test_the_lab_notebook_runs_and_keeps_its_pictures(tmp_path, monkeypatch):
    """Its own cells assert that the exercises, `core` and the demos agree."""
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = NotebookClient(nbformat.read(LAB, as_version=4), timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 3
