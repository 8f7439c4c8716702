"""The stand-ins, against the packages that they stand in for."""

import ast
import inspect
import json
import math
from pathlib import Path

import numpy as np
import orjson
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import optimize, special

import core
from app.hosts.site.standins import orjson as our_orjson
from app.hosts.site.standins.scipy import optimize as our_optimize
from app.hosts.site.standins.scipy import special as our_special

ROOT = Path(core.__file__).parents[1]
STANDINS = {"scipy.special": our_special, "scipy.optimize": our_optimize, "orjson": our_orjson}
SIZES = np.concatenate([[0], np.logspace(-300, 300, 601), np.linspace(0, 800, 3201), [np.inf]])
REALS = np.concatenate([-SIZES, SIZES])
SHARES = np.concatenate(
    [np.logspace(-320, 0, 321), np.linspace(0, 1, 1001)]
    + [centre + side * np.logspace(-16, -1, 31) for centre, side in ((1, -1), (0.5, 1), (0.5, -1))]
)
SHAPES, POWERS = np.linspace(1, 50, 50), np.geomspace(0.001, 11, 15)


def same(name, *arguments, rel=1e-12):
    ours, theirs = (getattr(module, name)(*arguments) for module in (our_special, special))
    assert np.shape(ours) == np.shape(theirs)
    # Below 1e-300 a float has few digits left, and SciPy rounds some such values to 0.
    np.testing.assert_allclose(ours, theirs, rel, 1e-300, err_msg=f"{name}{arguments}")


def names_used(source):
    """The dotted names from SciPy and orjson that a module uses, however it imports them."""
    nodes = list(ast.walk(ast.parse(source)))
    bound = {}
    for node in nodes:
        if isinstance(node, ast.Import):
            for a in node.names:
                top = a.name.partition(".")[0]
                bound[a.asname or top] = a.name if a.asname else top
        elif isinstance(node, ast.ImportFrom):
            bound |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
    inner = {node.value for node in nodes if isinstance(node, ast.Attribute)}
    used = set()
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute) and node not in inner:
            first, dot, rest = ast.unparse(node).partition(".")
            if bound.get(first, "").partition(".")[0] in ("scipy", "orjson") and "(" not in rest:
                used.add(bound[first] + dot + rest)
    return used


def test_the_scan_sees_every_way_to_import():
    source = """
import scipy.stats, scipy.linalg as la
from scipy import special as s
def f():
    from scipy.integrate import quad
    return scipy.stats.norm, la.solve(), s.erf(1).sum(), quad
"""
    names = "stats.norm", "linalg.solve", "special.erf", "integrate.quad"
    assert names_used(source) == {f"scipy.{name}" for name in names}


def test_the_standins_are_exactly_what_the_project_calls():
    files = [path for package in ("core", "app") for path in (ROOT / package).rglob("*.py")]
    used = {name for path in files for name in names_used(path.read_text(encoding="utf-8"))}
    supplied = {
        f"{package}.{name}"
        for package, module in STANDINS.items()
        for name, value in vars(module).items()
        if name.startswith("OPT_") or (inspect.isfunction(value) and not name.startswith("_"))
    } - {"scipy.special.brentq"}
    assert used == supplied


@pytest.mark.parametrize("name", ["expit", "ndtr"])
def test_sigmoids(name):
    same(name, REALS)
    same(name, [REALS, -REALS])
    same(name, -3.5)


def test_the_log_of_a_gaussian_tail():
    for x in REALS.tolist():
        same("log_ndtr", x)


def test_log_odds():
    for p in SHARES.tolist():
        same("logit", p)


def test_products_with_logarithms():
    same("entr", SHARES)
    for factor in (0, 0.1, 1, 49, 1000):
        same("xlogy", factor, SIZES[:-1])
        same("xlog1py", factor, -SHARES)


def test_the_gamma_distributions_functions():
    y = np.concatenate([np.geomspace(1e-9, 1, 10), np.linspace(0, 120, 61), [400]])
    for shape in [*SHAPES.tolist(), 1.1, 2.7]:
        same("gammaincinv", shape, 0.5)
        for power in POWERS.tolist():
            same("beta", shape, power)
            same("hyp1f1", power, shape + power, y)
    same("hyp1f1", 2, 3, np.array(1.5))


@given(
    root=st.floats(-1e6, 1e6),
    sides=st.tuples(st.floats(1e-9, 1e12), st.floats(1e-9, 1e12)),
    bend=st.sampled_from([math.atan, math.cbrt, math.asinh, lambda u: -u * (1 + u * u), np.sign]),
)
def test_roots(root, sides, bend):
    ends = root - sides[0], root + sides[1]
    options = {"xtol": 1e-15, "rtol": 1e-15, "maxiter": 500}
    ours, theirs = (
        module.brentq(lambda x: float(bend(x - root)), *ends, **options)
        for module in (our_optimize, optimize)
    )
    assert ours == pytest.approx(theirs, rel=4e-15, abs=4e-15)


def test_a_root_must_be_bracketed():
    with pytest.raises(ValueError, match="different signs"):
        our_optimize.brentq(math.exp, 0, 1, xtol=1e-15, rtol=1e-15, maxiter=9)


@given(
    st.recursive(
        st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats() | st.text(),
        lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(st.text(), inner),
        max_leaves=8,
    )
)
def test_json(value):
    text = orjson.dumps(value)
    assert json.loads(our_orjson.dumps(value)) == our_orjson.loads(text) == orjson.loads(text)


def test_arrays_and_text_give_the_same_bytes():
    value = [("λ < “x”", np.arange(-3, 5, dtype=np.int32).reshape(2, 2, 2))]
    option = our_orjson.OPT_SERIALIZE_NUMPY
    assert our_orjson.dumps(value, option=option) == orjson.dumps(value, option=option)


@pytest.mark.parametrize("text", ["NaN", "[Infinity]", "{", ""])
def test_what_is_not_json_is_refused(text):
    for module in (orjson, our_orjson):
        with pytest.raises(ValueError):  # noqa: PT011
            module.loads(text)
