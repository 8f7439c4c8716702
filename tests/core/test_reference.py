"""What the docstrings and their page promise. Each name in `core.__all__` is picked up here."""

import doctest
import inspect
import re

import pytest

import core
from docs import make_core
from docs.make_core import Docstring, arguments, members, public

IN_THE_BOOK = r"\(\d+\.\d+\)|(Figure|Table|Result|Exercise) \d+\.\d+|§\d+\.\d+"


@pytest.mark.parametrize("name", public())
def test_a_docstring_gives_arguments_result_equation_and_example(name):
    thing = getattr(core, name)
    doc = Docstring.of(thing)
    assert re.search(IN_THE_BOOK, doc.text), "cite an equation, figure or section"
    if inspect.isfunction(thing) or "Args" in doc.sections:
        assert list(doc.named("Args")) == [each.name for each in arguments(thing)]
    else:
        assert doc.named("Attributes"), "a class needs Args or Attributes"
    if inspect.isfunction(thing):
        assert f"{name}(" in doc.example
        assert "Returns" in doc.sections
        if "Array" in str(inspect.signature(thing).return_annotation) + str(thing.__annotations__):
            assert "shape" in " ".join(doc.sections.values())
    assert doc.example
    for member_name, member in members(thing).items():
        said = Docstring.of(member)
        assert said.text, f"{member_name} needs a docstring"
        assert f".{member_name}" in doc.example + said.example, f"{member_name} needs an example"
        for argument in arguments(member):
            assert f"`{argument.name}`" in said.text, f"{member_name} must explain {argument.name}"


def test_the_page_is_current():
    assert make_core.TARGET.read_text("utf-8") == make_core.document(), "run make docs"


def test_each_example_on_the_page_needs_only_import_core():
    blocks = re.findall(r"```pycon\n(.*?)```", make_core.document(), re.DOTALL)
    assert len(blocks) > len(public())
    for block in blocks:
        test = doctest.DocTestParser().get_doctest(block, {"core": core}, block, "", 0)
        assert doctest.DocTestRunner().run(test).failed == 0
