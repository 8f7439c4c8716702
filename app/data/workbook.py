"""From the bytes of an .xlsx, .xls or .ods workbook to the rows of its sheets."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache, partial

from app.data import signs, weight
from app.data.cells import EXACT
from app.data.questions import ReadError
from app.data.rows import Row
from app.errors import InputError, quoted


def is_workbook(content: bytes) -> bool:
    return content.startswith((weight.ZIP, weight.COMPOUND))


class Workbook:
    def __init__(self, content: bytes) -> None:
        import python_calamine as calamine  # the readers load on first use

        with _reported_as_damage():
            weight.check(content)
            self._book = calamine.load_workbook(io.BytesIO(content))
        self._content = content
        self._sheet = cache(partial(self._book.get_sheet_by_name, load_merged_cells=False))
        self.sheets = [
            sheet.name
            for sheet in self._book.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        """The names of the sheets that are not hidden."""
        self.has_hidden = any(
            sheet.visible != calamine.SheetVisibleEnum.Visible
            for sheet in self._book.sheets_metadata
        )
        if not self.sheets:
            raise ReadError("the workbook has no sheet that is not hidden")

    def find(self, text: str) -> str:
        """The sheet with this name, or else with this number from 1."""
        known = {str(number): name for number, name in enumerate(self.sheets, 1)}
        known |= {name.casefold(): name for name in self.sheets}
        if text.casefold() not in known:
            listed = ", ".join(map(quoted, self.sheets[:12]))
            raise ReadError(f"there is no sheet {quoted(text)}; it has {listed}", "sheet")
        return known[text.casefold()]

    def signs_on(self, name: str) -> dict[tuple[int, int], signs.Sign]:
        with _reported_as_damage():
            return signs.of_sheet(self._content, self._book.sheet_names.index(name))

    def rows(self, name: str) -> Iterator[Row]:
        with _reported_as_damage():
            sheet = self._sheet(name)
        if sheet.start is None:
            return
        margin = [""] * sheet.start[1]
        with _reported_as_damage():
            for line, values in enumerate(sheet.iter_rows(), 1):
                if values.count("") < len(values) and any(cells := list(map(_as_text, values))):
                    yield Row(line, margin + cells)


@contextmanager
def _reported_as_damage() -> Iterator[None]:
    """Damage comes up as many errors, and as panics in Rust, which are not even an Exception."""
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:
        raise ReadError(
            "the file is damaged, has a password, or is not a workbook; "
            "open it in a spreadsheet and save it as .xlsx or CSV"
        ) from error


def _as_text(value: object) -> str:
    if type(value) in (float, int):
        return f"{EXACT}{value!r}".removesuffix(".0")
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return str(value).replace("\0", "").strip()
