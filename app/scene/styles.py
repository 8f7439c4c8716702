"""The named styles that marks wear, for the page and for paper alike."""

from typing import NamedTuple

# Blue, orange, green and purple stay apart under the common kinds of colour blindness, and each
# has 4.5:1 contrast with its theme's paper.
PALETTES = {
    "light": {
        "blue": "#0072b2",
        "orange": "#c55200",
        "green": "#00805a",
        "purple": "#9a4c95",
        "ink": "#1b222e",
        "muted": "#5a6475",
        "rule": "#e3e6eb",
        "paper": "#ffffff",
    },
    "dark": {
        "blue": "#5cb8f2",
        "orange": "#ff9a52",
        "green": "#45d0a2",
        "purple": "#dc9ad6",
        "ink": "#edf0f5",
        "muted": "#a3adbd",
        "rule": "#303846",
        "paper": "#191e27",
    },
}


class Style(NamedTuple):
    """Sizes are in CSS pixels. Two styles on one plot differ in more than colour."""

    colour: str
    width: float = 2.5
    dash: tuple[int, ...] = ()
    opacity: float = 1
    fill: float = 0
    """The opacity of an area's inside. A marker with none is hollow."""
    marker: str = "circle"
    size: float = 8
    hatch: str | None = None
    result: bool = False
    """Whether Pin keeps it, and a mark shows where it leaves the plot."""


DASHED, DOTTED, DASH_DOT = (7, 5), (2, 4), (9, 4, 2, 4)

STYLES = {
    "first": Style("orange", 3, fill=1, result=True),
    "second": Style("blue", 3, DASHED, fill=1, marker="square", size=7, result=True),
    "third": Style("purple", 3, DOTTED, fill=1, marker="diamond", size=10, result=True),
    "truth": Style("green", 2, DASHED, fill=1, marker="triangle", size=10),
    "data": Style("blue", 2, size=11),
    "small_data": Style("blue", 1.3, size=6),
    "dense_data": Style("blue", 0, opacity=0.55, fill=0.55, size=4),
    "test_data": Style("purple", 1.2, opacity=0.8, marker="x", size=6),
    "stem": Style("blue", 1.5),
    "faint": Style("orange", 1, opacity=0.3),
    "faint_draw": Style("purple", 1.2, opacity=0.5),
    "pinned": Style("muted", 2, DASH_DOT),
    "ink": Style("ink", 2, fill=1, size=9),
    "value": Style("ink"),  # a label that hides with the readouts
    "guide": Style("muted", 1.3, (3, 3)),
    "thin": Style("muted", 1),
    "cursor": Style("muted", 1),  # the line under a handle, which paper leaves out
    "divider": Style("paper", 2),
    "pick": Style("ink", 2, size=17),
    "cross": Style("ink", 3, marker="x", size=16),
    "apple": Style("green", 1, fill=1, marker="diamond", size=24),
    "orange": Style("orange", 1, fill=1, size=18),
    "above": Style("ink", 0, fill=0.8, marker="triangle", size=9),
    "below": Style("ink", 0, fill=0.8, marker="inverted_triangle", size=9),
    "first_tint": Style("orange", 0, fill=0.07),
    "second_tint": Style("blue", 0, fill=0.07),
    "third_tint": Style("purple", 0, fill=0.2),
    "first_area": Style("orange", 0, fill=0.22),
    "first_core": Style("orange", 1, DOTTED, fill=0.16),
    "second_area": Style("blue", 0, fill=0.22),
    "third_area": Style("purple", 0, fill=0.12, hatch="\\"),
    "truth_area": Style("green", 0, fill=0.22),
    "first_bar": Style("orange", 1, fill=0.75),
    "second_bar": Style("blue", 1, fill=0.55, result=True),
    "hatched": Style("ink", 0, fill=0.08, hatch="/"),
    "outline": Style("muted", 1),
    **{f"grey{level}": Style("ink", 0, fill=level / 16) for level in range(1, 17)},
}
