import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.render.prose import prose
from app.render.terms import TERMS
from app.state import catalogue
from tests.harness.page import Page

HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    r"$\text{<img src=x onerror=alert(1)>}$",
    r"$\text{&lt;img src=x onerror=alert(1)&gt;}$",
    r"$\href{javascript:alert(1)}{x}$",
    r"$\style{position:fixed}{x}$",
    r'$\color{" onclick="alert(1)}{x}$',
    "[x](javascript:alert(1))",
    "![x](http://elsewhere.example/x.png)",
    '<i data-slot="readouts">',
    r"$\frac{$",
]


def elements(html):
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@given(st.lists(st.sampled_from([*HOSTILE, "$", "*", "`", " prior "]), max_size=4), st.booleans())
def test_a_courses_text_never_becomes_markup_of_its_own(parts, markdown):
    for tag, attributes in elements(prose("".join(parts), markdown=markdown)):
        assert tag in ("span", "em", "strong", "code", "a") or (markdown and tag.startswith("m"))
        assert not [name for name in attributes if re.match("on|style|src|data-slot", name)]
        assert attributes.get("href", "http:").startswith("http:")


def test_markdown_and_tex_are_an_option(tmp_path, monkeypatch):
    preset = """[[preset]]
        slug = "{slug}"
        view = "orders"
        title = "T"
        text = 'A **bold** $x^2$ for $5 and $6'
        markdown = {markdown}
        placeholders = {markdown}
        [[preset.steps]]
        question = 'Is $\\frac{{w}}{{2}}$ {{test_rms}}?'
    """
    file = tmp_path / "c.toml"
    file.write_text("".join(preset.format(slug=f"m{v}", markdown=v) for v in ("true", "false")))
    monkeypatch.setenv("PRML_PRESETS", str(file))
    rich, plain = (Page(f"curve_fitting?preset=m{value}") for value in ("true", "false"))
    assert [tag for tag, _ in elements(rich.frame["text"])][:4] == [
        "strong",
        "math",
        "mrow",
        "msup",
    ]
    assert rich.text("text").endswith("for $5 and $6")
    assert "<mfrac>" in rich.frame["guide"]
    assert "0.356?" in rich.text("guide")
    assert plain.frame["text"] == "A **bold** $x^2$ for $5 and $6"


def test_a_term_is_explained_at_its_first_use():
    (term,) = elements(prose("A prior, and two priors.", markdown=False))
    assert term[1]["data-tip"] == TERMS["priors?"]


@pytest.mark.parametrize("demo", catalogue.demos(), ids=lambda demo: demo.preset.slug)
def test_every_control_and_readout_explains_itself(demo):
    page = Page(f"{demo.app}?preset={demo.key}")
    assert all(display.doc for display in demo.view.displays.values())
    for slot, html in page.frame.items():
        assert not slot.startswith("control:") or "data-tip=" in html
    views = re.findall(r'data-show-view="(.*?)"', page.frame["tabs"])
    assert {step.words.plot for step in demo.steps} <= {"", *views}
