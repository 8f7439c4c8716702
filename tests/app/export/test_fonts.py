import os
import subprocess
import sys

import pytest
from matplotlib import font_manager
from matplotlib.backends.backend_agg import FigureCanvasAgg

from app.export import drawing
from app.readers.sheet import Sheet
from app.state import links, scenes

LONG = "Annual mean concentration of carbon dioxide at the observatory, in parts"


def figure_for(x, t, preset=1, **options):
    sheet = Sheet.read(f"{x};{t}\n1;2\n2;3\n3;7\n4;8\n".encode(), "f")
    state = links.read_strictly(f"curve_fitting?preset={preset}&upload=f", {"f": sheet})
    return drawing.draw(scenes.scene_of(state).rows, ["Title", "Readouts"], **options)


@pytest.mark.parametrize("preset", [1, 3, 6])
def test_long_names_stay_whole_and_on_the_paper(preset):
    figure = figure_for(LONG, LONG.upper(), preset)
    FigureCanvasAgg(figure).draw()
    labels = [axis.label for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
    assert {LONG, LONG.upper()} <= {label.get_text().replace("\n", " ") for label in labels}
    for label in labels:
        corners = label.get_window_extent().get_points()
        assert all(figure.bbox.contains(*corner) for corner in corners)


def test_the_picture_names_the_format_that_keeps_letters_with_no_font(monkeypatch):
    monkeypatch.setattr(font_manager.fontManager, "ttflist", font_manager.fontManager.ttflist[:])
    fonts = font_manager.fontManager.ttflist
    fonts[:] = [font for font in fonts if font.name.startswith(("DejaVu", "Last Resort"))]
    assert "SVG export keeps" in figure_for("時間", "気温").get_suptitle()
    assert "SVG" not in figure_for("время", "Δt").get_suptitle()
    svg = drawing.encode(figure_for("時間", "気温", for_svg=True), "svg").decode()
    assert ">時間<" in svg
    assert "SVG export" not in svg


def test_a_matplotlibrc_changes_nothing(tmp_path):
    def exported(settings):
        (tmp_path / "matplotlibrc").write_text(settings)
        command = "from app.cli import main; main(['export', 'curve_fitting', '-o', r'{}'])"
        subprocess.run(
            [sys.executable, "-c", command.format(tmp_path / "a.pdf")],
            env=os.environ | {"MATPLOTLIBRC": str(tmp_path)},
            check=True,
        )
        return (tmp_path / "a.pdf").read_bytes()

    theirs = "text.usetex: True\nfont.family: serif\nsavefig.bbox: tight\naxes.grid: True\n"
    assert exported(theirs) == exported("")
