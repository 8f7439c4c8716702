"""Links from across the whole range of every declared parameter."""

from urllib.parse import urlencode

from hypothesis import strategies as st

from app.kit.params.kinds import Choice, Scalar, Subset, Switch, Whole


def _joined(numbers, low, high):
    return st.lists(numbers, min_size=low, max_size=high).map(lambda v: ",".join(map(str, v)))


NOT_CHANGES = [
    ["dance", "fit/", "0.5", "0.5"],
    ["point", "fit", "0.5", "0.5"],
    ["point", "fit", 0.5],
    ["point", "fit", 0.5, 0.5, 0.5],
    ["point", "fit", True, 0.5],
    ["nudge", "fit", "point-1", 1e300, 0],
    ["set", "M", "", 4],
    [["set"]],
    [],
    "set",
]
_EXTREME = st.sampled_from([0, 0, 1e-300, 0.5, 1, 1000, 1e6])
_POINT = st.tuples(
    st.sampled_from([-0.25, 0, 0.5, 0.5001, 0.77, 1]), st.sampled_from([-100, 0, 0.3])
)
_OWN = st.tuples(
    st.sampled_from([-1e100, 1e-100, 0, 1.7e9, 1.7e9 + 1]), st.sampled_from([-1e100, 0, 1e-9, 4])
)
_LISTS = {
    "loss": _joined(_EXTREME, 4, 4),
    "p": _joined(_EXTREME, 1, 63).map(lambda text: text + ",1"),
    "table": _joined(_EXTREME, 3, 3).map(lambda text: text + ",1"),
    "points": _joined(_POINT.map(lambda p: f"{p[0]},{p[1]}"), 0, 6),
    "own_points": _joined(_OWN.map(lambda p: f"{p[0]},{p[1]}"), 2, 6),
}


def _texts(name, setting):
    if isinstance(setting, Scalar):
        inside = (st.integers if isinstance(setting, Whole) else st.floats)(*setting.bounds)
        ends = [*setting.bounds, None] if setting.optional else setting.bounds
        return st.one_of(st.sampled_from(ends), inside).map(setting.write)
    if isinstance(setting, Subset):
        return st.lists(st.sampled_from(list(setting.choices))).map(",".join)
    if isinstance(setting, Choice | Switch):
        return st.sampled_from(list(getattr(setting, "choices", ["on", "off"])))
    return _LISTS.get(name)


def queries(demo):
    walking = ("step", "ask", "poll", "lead")
    settings = {name: s for name, s in demo.settings.items() if name not in walking}
    optional = {name: _texts(name, setting) for name, setting in settings.items()}
    chosen = st.fixed_dictionaries(
        {}, optional={n: s for n, s in optional.items() if s is not None}
    )
    return chosen.map(lambda texts: urlencode({"preset": demo.key} | texts))
