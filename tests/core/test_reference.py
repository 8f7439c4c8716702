"""What the docstrings and their page promise. Each name in `core.__all__` is picked up here."""

import doctest
import re

import core
from docs import make_core
from docs.make_core import public


def test_the_page_is_current():
    assert make_core.TARGET.read_text("utf-8") == make_core.document(), "run make docs"


def test_each_example_on_the_page_needs_only_import_core():
    blocks = re.findall(r"```pycon\n(.*?)```", make_core.document(), re.DOTALL)
    assert len(blocks) > len(public())
    for block in blocks:
        test = doctest.DocTestParser().get_doctest(block, {"core": core}, block, "", 0)
        assert doctest.DocTestRunner().run(test).failed == 0
