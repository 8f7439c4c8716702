import doctest
import re
from pathlib import Path

import pytest

from app import kit
from app.state import catalogue, links
from docs import make_kit, make_parameters

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("maker", [make_parameters, make_kit])
def test_a_generated_reference_is_current(maker):
    assert maker.TARGET.read_text("utf-8") == maker.document(), "run make docs"


def test_the_kits_reference_has_every_name():
    assert set(kit.__all__) <= set(re.findall(r"^### (\w+)$", make_kit.document(), re.MULTILINE))


def test_every_link_in_the_readme_opens():
    found = re.findall(
        r"\((http://localhost:5006/\w+\?.*?)\)", (ROOT / "README.md").read_text("utf-8")
    )
    assert {links.read_strictly(link).demo for link in found} == set(catalogue.demos())


def test_the_notebook_examples_print_what_they_say():
    test = doctest.DocTestParser().get_doctest(
        "\n".join(blocks("docs/mathematics.md", "pycon")), {}, "", "", 0
    )
    failed, tried = doctest.DocTestRunner().run(test)
    assert (failed, tried > 5) == (0, True)


def test_the_demo_examples_run():
    names = {}
    exec("\n".join(blocks("docs/notebook.md", "python")), names)
    assert names["error"]() == "0.000"  # seven coefficients for four points


def test_the_example_preset_and_data_load(values, tmp_path):
    (tmp_path / "braking.csv").write_text(blocks("docs/data.md", "text")[0], "utf-8")
    (file := tmp_path / "course.toml").write_text(blocks("docs/presets.md", "toml")[0], "utf-8")
    assert len(values("curve_fitting?preset=braking", "--presets", file)["w"]) == 2
