"""The lecturer's card in a live class."""

from functools import lru_cache

from app.render.markup import macro
from app.render.share import qr_code

_qr_code = lru_cache(maxsize=16)(qr_code)


def card(
    code: str,
    *,
    page: str | None,
    present: int,
    answered: int | None,
    private: bool,
    can_share: bool,
) -> str:
    """`page` is where the room can reach an app, and `answered` is None between questions."""
    picture = page and _qr_code(f"{page}?class={code}")
    index = page and page.rpartition("/")[0].partition("://")[2]
    return str(macro("class", "card")(code, picture, index, present, answered, private, can_share))
