"""The dialog's preview of a file: how it was read, and the choices that would read it otherwise."""

from dataclasses import dataclass

from app.data.cells import shown
from app.data.clock import value_text
from app.data.own import OwnData
from app.data.questions import NO_HEADER, ReadError
from app.data.sheet import Sheet
from app.render.markup import macro

_ROWS, _COLUMNS, _CELL = 5, 12, 60
_WORDS = {
    "separator": {
        "comma": "Comma",
        "semicolon": "Semicolon",
        "tab": "Tab",
        "bar": "Bar",
        "space": "Spaces",
    },
    "decimal": {"point": "Point: 1,234.5", "comma": "Comma: 1.234,5"},
    "dates": {"dmy": "Day, month, year", "mdy": "Month, day, year", "ymd": "Year, month, day"},
    "totals": {"skip": "Leave them out", "fit": "Fit them"},
}


@dataclass(frozen=True, kw_only=True)
class Field:
    name: str
    label: str
    options: dict[str, str]
    chosen: str
    found: str = ""
    """The option that the reader took by itself."""
    resets: str = ""
    """The other fields that lose their meaning when this one changes."""


def render(sheet: Sheet, *, x: str, t: str) -> str:
    own, fault, pair = None, None, (0, 0)
    try:
        pair = sheet.pick(x, t)
        own = sheet.choose(x, t)
    except ReadError as error:
        fault = error
    doubts = own.doubts if own else sheet.doubts
    asked = {doubt.choice for doubt in doubts} | {fault.choice if fault else ""}
    if not all(pair):
        pair = (_number(x), _number(t))
    told = [doubt.text for doubt in doubts]
    return str(
        macro("data", "preview")(
            name=sheet.origin,
            fault=str(fault or "").removeprefix(f"{sheet.origin}: "),
            mended_by=fault.choice if fault else "",
            doubts=told,
            fields=_fields(sheet, asked),
            asked=asked,
            columns=sheet.columns,
            pair=pair,
            table=_table(sheet, pair),
            report=[_ranges(own), *(line for line in own.report if line not in told)]
            if own
            else [],
        )
    )


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 4 else 0


def _fields(sheet: Sheet, asked: set[str]) -> list[Field]:
    source, choices = sheet.source, sheet.choices
    lines = {str(row.line): f"Line {row.line}: {', '.join(row.cells)[:40]}" for row in source.top}
    for line in (str(sheet.header), choices.header):
        if line.isdecimal() and int(line):
            lines.setdefault(line, f"Line {line}")
    fields = [
        Field(
            name="sheet",
            label="Sheet",
            options={name: name for name in source.sheets},
            chosen=choices.sheet,
            found=source.sheet,
            resets="header x t",
        ),
        Field(
            name="separator",
            label="Separator",
            options=_WORDS["separator"] if source.separator else {},
            chosen=choices.separator,
            found=source.separator,
            resets="x t",
        ),
        Field(
            name="header",
            label="Header row",
            options={NO_HEADER: "None", **lines},
            chosen=choices.header,
            found=str(sheet.header or NO_HEADER) if sheet.columns else "",
        ),
        Field(
            name="decimal", label="Decimal mark", options=_WORDS["decimal"], chosen=choices.decimal
        ),
        Field(name="dates", label="Date order", options=_WORDS["dates"], chosen=choices.dates),
    ]
    if choices.totals or "totals" in asked or sheet.has_totals:
        fields.append(
            Field(name="totals", label="Totals", options=_WORDS["totals"], chosen=choices.totals)
        )
    return [field for field in fields if field.options] if source.top or source.sheets else []


def _table(sheet: Sheet, pair: tuple[int, int]) -> dict[str, object]:
    """The first rows of data under their names, or the file's first lines if it has no table."""
    if not sheet.columns:
        return {"columns": [], "rows": [(row.line, row.cells) for row in sheet.source.top[:_ROWS]]}
    columns = [c for c in sheet.columns if c.number <= _COLUMNS or c.number in pair]
    cells = [[shown(cell)[:_CELL] for cell in c.with_signs(c.first(_ROWS))] for c in columns]
    rows = zip(columns[0].context.lines.tolist(), zip(*cells, strict=True), strict=False)
    return {"columns": columns, "rows": list(rows)}


def _ranges(own: OwnData) -> str:
    x, t = (
        f"from {value_text(name, float(values.min()))} to {value_text(name, float(values.max()))}"
        for name, values in ((own.x_name, own.data.x), (own.t_name, own.data.t))
    )
    return f"{len(own.data):,} rows, with x {x} and t {t}."
