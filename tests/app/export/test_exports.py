import ast
import csv
import io
import json
import runpy
from xml.etree import ElementTree

import pytest
from PIL import Image
from sklearn.datasets import load_digits

import core
from app.export import figures
from app.state import catalogue

LINKS = [[f"{demo.app}?preset={demo.key}"] for demo in catalogue.demos()]
LINKS += [[f"curve_fitting?preset={n}", "--data"] for n in range(1, 8)]
LINKS += [
    ["curve_fitting?preset=5&data=bishop&ln_lambda=off"],
    ["curve_fitting?preset=7&points=none"],
    ["decision_theory?second_mode=0.3&reject_cost=0.1&x_hat=1"],
    ["decision_theory?preset=4&unit=bits"],
    ["decision_theory?mu1=2&mu2=-2&x_hat=0.5"],
    ["curve_fitting?preset=6&band=ml"],
    ["curve_fitting?preset=6&arrived=0.4"],
    ["curve_fitting?preset=6&arrived=0.4", "--data"],
    ["curve_fitting?preset=bayes-rule&draws=50"],
    ["curve_fitting?preset=bayes-rule&boxes=three&draws=50"],
    ["curve_fitting?preset=by-hand&ln_lambda=1"],
    ["curve_fitting?preset=covariance&pairs=0,1,2,3,1,1"],
    ["decision_theory?preset=kl&N=10&unit=bits"],
]


@pytest.fixture
def data(tmp_path):
    rows = [f"{1990 + i / 3},{i * i % 7 - i / 9}" for i in range(30)]
    (file := tmp_path / "data.csv").write_text("\n".join(["=cmd|' /C calc'!A0,<b>$x^$</b>", *rows]))
    return file


@pytest.fixture
def export(cli, tmp_path):
    def run(kind, *arguments):
        file = tmp_path / f"out.{kind}"
        assert cli("export", *arguments, "-o", file)[0] == 0
        return file

    return run


def svg_texts(content):
    return [
        "".join(node.itertext()) for node in ElementTree.fromstring(content).iterfind(".//{*}text")
    ]


@pytest.mark.parametrize("arguments", LINKS, ids=" ".join)
def test_scripts_recompute_the_readouts(export, values, capsys, data, arguments):
    arguments = [*arguments, data] if "--data" in arguments else arguments
    script = export("py", *arguments)
    runpy.run_path(str(script))
    assert json.loads(capsys.readouterr().out) == values(*arguments)
    assert imported_by(script.read_text("utf-8")) == {"json", "math", "typing", "numpy", "core"}


def imported_by(source):
    nodes = list(ast.walk(ast.parse(source)))
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}


def test_pictures_are_vector_graphics_with_text(export):
    link = "curve_fitting?preset=4"
    svg, pdf = export("svg", link).read_bytes(), export("pdf", link).read_bytes()
    assert {"input x", "target t", "fit, M = 9", "ln λ = 0"} <= set(svg_texts(svg))
    assert b"<image" not in svg
    assert b"/FontFile2" in pdf
    assert b"/Subtype /Image" not in pdf
    assert len(Image.open(export("png", link)).getcolors(10**6)) > 100


def test_csv_has_full_precision(export):
    rows = list(
        csv.DictReader(io.StringIO(export("csv", "curve_fitting?preset=6").read_text("utf-8-sig")))
    )
    points = [float(row["y"]) for row in rows if row["series"].startswith("training points")]
    assert points == core.sine_data().t.tolist()
    edge = next(row for row in rows if row["series"] == "±1 sd, upper edge")
    predicted = core.bayesian_fit(core.sine_data(), order=9, alpha=0.005, beta=11.1).predict(
        float(edge["x"])
    )
    assert float(edge["y"]) == pytest.approx(sum(predicted), rel=1e-14)


def test_column_names_stay_text(export, data):
    assert "<b>$x^$</b>" in svg_texts(export("svg", "curve_fitting", "--data", data).read_bytes())
    rows = csv.reader(
        io.StringIO(export("csv", "curve_fitting", "--data", data).read_text("utf-8-sig"))
    )
    assert {row[5] for row in rows} == {"x_axis", "'=cmd|' /C calc'!A0"}


def test_the_chapters_figures_are_all_there_and_the_same_each_time(cli, tmp_path):
    _, _, progress = cli("figures", tmp_path)
    numbers = range(1, 32)
    names = {f"fig1_{n}.{kind}" for n in numbers for kind in ("svg", "pdf")}
    assert {file.name for file in tmp_path.iterdir()} == names | {"table1_1.csv", "table1_2.csv"}
    assert "[31/31]" in progress
    for figure in figures.figures()[::4]:
        for kind in ("pdf", "svg"):
            assert figure.files(kind) == [(tmp_path / f"{figure.stem}.{kind}").read_bytes()]
    assert {"M = 0; test 0.750", "M = 9; test 1.187", "sin 2πx"} <= set(
        svg_texts((tmp_path / "fig1_4.svg").read_bytes())
    )
    assert {"H = 1.77 nats", "H = 3.09 nats"} <= set(
        svg_texts((tmp_path / "fig1_30.svg").read_bytes())
    )
    table = list(csv.DictReader(io.StringIO((tmp_path / "table1_1.csv").read_text("utf-8-sig"))))
    assert float(table[1]["M = 3"]) == pytest.approx(10.41151272175489, rel=1e-12)


def test_the_digits_are_scikit_learns():
    assert (figures.digit_images() == load_digits().images[:10]).all()


def test_a_picture_says_and_marks_the_penalty_that_its_numbers_are_for(export):
    pictures = [
        export("svg", f"curve_fitting?preset=5&show=none&ln_lambda={at}").read_bytes()
        for at in (-18, -9)
    ]
    assert any("ln λ = −9," in text for text in svg_texts(pictures[1]))
    errors = (picture.partition(b'id="axes_2"')[0] for picture in pictures)
    assert len(set(errors)) == 2
