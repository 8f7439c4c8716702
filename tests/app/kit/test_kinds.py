import re
from pathlib import Path

import panel as pn
import param
import pytest

import app
from app.kit import Choice, Numbers, Real, Subset, Switch, Whole
from app.views.decisions.shared.params import Classes
from app.views.fitting.shared.params import Penalised


def test_the_kinds_are_params_own():
    ours = Whole, Real, Switch, Choice, Subset, Numbers
    theirs = param.Integer, param.Number, param.Boolean, param.Selector, param.ListSelector
    assert all(map(issubclass, ours, (*theirs, param.Tuple), strict=False))


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("M", 99, "M takes a whole number from 0 to 15, not 99"),
        ("M", 2.5, "a whole number"),
        ("M", None, "a whole number"),
        ("noise", "x", "noise takes a number from 0 to 1, not 'x'"),
        ("noise", float("nan"), "noise takes"),
        ("ln_lambda", 6, "from -40 to 5, or None"),
        ("ln_lambda", False, "or None, not False"),
        ("penalise_intercept", "on", "True or False"),
        ("data", "mine", "one of sine, bishop"),
        ("show", ["fit", "ghost"], "a list of truth"),
        ("points", (0.5,), "up to 200 pairs"),
        ("points", ("a", "b"), "up to 200 pairs"),
        ("x_name", "two\nlines", "text of up to"),
    ],
)
def test_a_bad_value_is_refused_with_what_is_accepted(name, value, message):
    with pytest.raises(ValueError, match=message):
        Penalised(**{name: value})
    with pytest.raises(ValueError, match=message):
        setattr(Penalised(), name, value)


def test_param_still_checks_every_value_through_its_private_validate():
    """`Setting` overrides `_validate`, as param has no public way to add a check."""
    seen = []

    class Watched(param.Integer):
        def _validate(self, val):
            seen.append(val)
            super()._validate(val)

    class Group(param.Parameterized):
        n = Watched(1, bounds=(0, 5))

    Group(n=2).n = 3
    assert {1, 2, 3} <= set(seen)
    with pytest.raises(ValueError, match="at most 5"):
        Group.param.n._validate(6)


def test_one_module_uses_one_private_name_of_param():
    classes = param.Parameter, param.Number, param.ListSelector, param.Tuple, param.Parameterized
    private = {name for each in classes for name in dir(each) if re.match("_[a-z]", name)}
    root = Path(app.__file__).parent
    used = {
        (file.relative_to(root).as_posix(), name)
        for file in [*root.glob("kit/**/*.py"), *root.glob("views/**/*.py")]
        for name in private.intersection(re.findall(r"\.(_\w+)", file.read_text("utf-8")))
    }
    assert used == {("kit/params/base.py", "_validate")}


def test_stock_widgets_suit_each_kind_and_set_it():
    settings = Penalised()
    widgets = {widget.label: widget for widget in pn.Param(settings, show_name=False).layout}
    kinds = {label: type(widget).__name__ for label, widget in widgets.items()}
    assert kinds.items() >= {
        ("M order", "IntSlider"),
        ("σ noise", "FloatSlider"),
        ("training set", "Select"),
        ("layers", "MultiSelect"),
        ("penalise the intercept", "Checkbox"),
    }
    assert len(settings.train) == 10
    widgets["N points"].value = 25
    assert len(settings.train) == 25


def test_what_is_derived_follows_a_new_value():
    settings = Classes()
    assert settings.rule.boundaries == (0,)
    settings.mu2 = 3
    assert settings.rule.boundaries == (1,)
