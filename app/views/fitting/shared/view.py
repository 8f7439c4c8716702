"""Build the `View` that the five least-squares views have in common."""

from collections.abc import Callable
from typing import Any

from app import kit
from app.views.fitting.shared.params import Penalised
from app.views.fitting.shared.plots import fit_plot
from app.views.fitting.shared.readouts import DISPLAYS


def least_squares_view(
    measure: Callable[..., dict[str, Any]],
    draw: Callable[[Penalised, kit.Values], kit.Scene],
    *,
    main: tuple[str, ...],
) -> kit.View[Penalised]:
    """Return a view of a least-squares fit. Only the fit is redrawn while a point is dragged."""
    return kit.View(
        app="curve_fitting",
        params=Penalised,
        measure=measure,
        displays=DISPLAYS,
        draw=draw,
        in_a_drag={"fit": lambda p, _: [fit_plot(p, p.fit(), dragged=True)]},
        main=main,
    )
