"""Define the named styles of marks and the two colour themes, for the page and the exports."""

from dataclasses import KW_ONLY, dataclass, replace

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
        "page": "#f3f4f7",
        "edge": "#b9bec5",
        "warning": "#faefe8",
        "highlight": "#c5520033",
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
        "page": "#101419",
        "edge": "#535a66",
        "warning": "#2e292b",
        "highlight": "#ff9a5233",
    },
}


@dataclass(frozen=True)
class Style:
    """The colour, line and marker of a mark, with sizes in CSS pixels.

    Two styles on one plot must differ in more than colour.
    """

    colour: str
    _: KW_ONLY
    width: float = 2.5
    dash: tuple[int, ...] = ()
    opacity: float = 1
    fill: float = 0
    """The opacity of an area's inside. A marker with none is hollow."""
    marker: str = "circle"
    size: float = 8
    hatch: str | None = None
    result: bool = False
    """Whether it is for a result, which Pin keeps and an arrowhead marks where it leaves the plot.
    """


DASHED, DOTTED = (7, 5), (2, 4)

STYLES = {
    "first": Style("orange", width=3, fill=1, result=True),
    "second": Style("blue", width=3, dash=DASHED, fill=1, marker="square", size=7, result=True),
    "third": Style("purple", width=3, dash=DOTTED, fill=1, marker="diamond", size=10, result=True),
    "fourth": Style("green", width=3, dash=DASHED, fill=1, result=True),
    "fifth": Style("green", width=3, dash=DOTTED, fill=1, marker="diamond", size=10, result=True),
    "plain_result": Style("ink", width=3, fill=1, result=True),
    "truth": Style("green", width=2, dash=DASHED, fill=1, marker="triangle", size=10),
    "data": Style("blue", width=2, size=11),
    "medium_data": Style("blue", width=1.6, size=8),
    "small_data": Style("blue", width=1.3, size=6),
    "dense_data": Style("blue", width=0, opacity=0.55, fill=0.55, size=4),
    "test_data": Style("purple", width=1.2, opacity=0.8, marker="x", size=6),
    "stem": Style("blue", width=1.5),
    "first_thin": Style("orange", width=1),
    "second_thin": Style("blue", width=1, dash=(3, 3)),
    "faint": Style("orange", width=1, opacity=0.3),
    "faint_draw": Style("purple", width=1.2, opacity=0.5),
    "ink": Style("ink", width=2, fill=1, size=9),
    "value": Style("ink"),  # a label that hides with the readouts
    "guide": Style("muted", width=1.3, dash=(3, 3)),
    "thin": Style("muted", width=1),
    "cursor": Style("muted", width=1),  # marks the current value of a swept parameter
    "divider": Style("paper", width=2),
    "pick": Style("ink", width=2, size=17),
    "cross": Style("ink", width=3, marker="x", size=16),
    "apple": Style("green", width=1, fill=1, marker="diamond", size=26),
    "orange": Style("orange", width=1, fill=1, size=18),
    "lime": Style("green", width=2.5, size=15),
    "small_lime": Style("green", width=1.2, size=6),
    "lime_area": Style("green", width=0, fill=0.05, hatch="/"),
    "ill": Style("orange", width=0, fill=1),
    "healthy": Style("blue", width=0, fill=0.45),
    "cleared": Style("muted", width=0, fill=0.14),
    "small_apple": Style("green", width=0, fill=0.8, marker="diamond", size=8),
    "small_orange": Style("orange", width=0, fill=0.8, size=6),
    "above": Style("ink", width=0, fill=0.8, marker="triangle", size=9),
    "below": Style("ink", width=0, fill=0.8, marker="inverted_triangle", size=9),
    "first_tint": Style("orange", width=0, fill=0.07),
    "second_tint": Style("blue", width=0, fill=0.07),
    "third_tint": Style("purple", width=0, fill=0.2),
    "first_area": Style("orange", width=0, fill=0.22),
    "first_core": Style("orange", width=1, dash=DOTTED, fill=0.16),
    "second_area": Style("blue", width=0, fill=0.22),
    "third_area": Style("purple", width=0, fill=0.12, hatch="\\"),
    "truth_area": Style("green", width=0, fill=0.22),
    "first_bar": Style("orange", width=1, fill=0.75),
    "second_bar": Style("blue", width=1, fill=0.55, result=True),
    "third_bar": Style("purple", width=1, fill=0.75),
    "held": Style("purple", width=0, fill=0.75, size=19),
    "held_stem": Style("purple", width=1.5),
    "chosen": Style("ink", width=2),
    "guess": Style("purple", width=3.5, fill=1, size=10),
    "pooled": Style("purple", width=1.3, opacity=0.22, fill=0.45, size=9),
    "few": Style("purple", width=2.2, opacity=0.7, fill=0.7, size=10),
    "few_before": Style("muted", width=2.2, dash=(3, 3), opacity=0.7, size=10, marker="x"),
    "pooled_before": Style("muted", width=1.3, dash=(3, 3), opacity=0.3, size=9, marker="x"),
    "bar_before": Style("muted", width=1, fill=0.25, hatch="/"),
    "draw_here": Style("purple", width=0, fill=0.06),
    "hatched": Style("ink", width=0, fill=0.08, hatch="/"),
    "outline": Style("muted", width=1),
    **{f"grey{level}": Style("ink", width=0, fill=level / 16) for level in range(1, 17)},
}


def pinned_style(name: str) -> str:
    """Return the name of a result's style once it is pinned, which is a broad, pale trace of it."""
    return f"pinned_{name}"


STYLES |= {
    pinned_style(name): replace(style, width=1.7 * style.width, opacity=0.33, fill=0, result=False)
    for name, style in STYLES.items()
    if style.result
}


def band_style(name: str) -> str:
    """Return the style for an area: a pale form of `name`, if a curve would vanish against that."""
    return f"{name}_band" if f"{name}_band" in STYLES else name


STYLES |= {
    f"{name}_band": Style(style.colour, width=0, fill=0.22)
    for name, style in STYLES.items()
    if style.fill == 1 and style.width > 1
}
