"""Workbooks in each format, written by libraries other than the one that reads them."""

import datetime
import io
import zipfile
from typing import NamedTuple

import openpyxl
import xlwt
from odf import opendocument, table, text


class Formatted(NamedTuple):
    """A number, with the format that the sheet shows it in."""

    value: float
    code: str


class Merged(NamedTuple):
    """A number in a cell that spans several rows."""

    value: float
    rows: int


class Formula(NamedTuple):
    """A formula that has never been calculated."""

    text: str


def xlsx(sheets, hidden=(), hidden_lines=(), hidden_columns=()):
    """`sheets` has a list of rows for each name. Lines and columns count from 1."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append([_xlsx_cell(sheet, value) for value in row])
        for i, j, cell in _merged(rows):
            sheet.merge_cells(None, i + 1, j + 1, i + cell.rows, j + 1)
        for line in hidden_lines:
            sheet.row_dimensions[line].hidden = True
        for column in hidden_columns:
            sheet.column_dimensions[chr(64 + column)].hidden = True
    book.active = len(sheets) - 1
    return saved(book.save)


def _merged(rows):
    cells = ((i, j, cell) for i, row in enumerate(rows) for j, cell in enumerate(row))
    return [found for found in cells if isinstance(found[2], Merged)]


def _xlsx_cell(sheet, value):
    if isinstance(value, Formula):
        return f"={value.text}"
    if isinstance(value, Merged):
        return value.value
    if not isinstance(value, Formatted):
        return value
    cell = openpyxl.cell.Cell(sheet, value=value.value)
    cell.number_format = value.code
    return cell


def xls(sheets, hidden=(), hidden_lines=(), hidden_columns=()):
    book, as_date = xlwt.Workbook(), xlwt.easyxf(num_format_str="yyyy-mm-dd hh:mm")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for i, row in enumerate(rows):
            for j, value in enumerate(row):
                if isinstance(value, Formatted):
                    sheet.write(i, j, value.value, xlwt.easyxf(num_format_str=value.code))
                elif isinstance(value, Formula):
                    sheet.write(i, j, xlwt.Formula(value.text))
                elif isinstance(value, Merged):
                    sheet.write_merge(i, i + value.rows - 1, j, j, value.value)
                elif value is not None:
                    is_date = isinstance(value, datetime.date | datetime.time)
                    sheet.write(i, j, value, *([as_date] if is_date else []))
        for line in hidden_lines:
            sheet.row(line - 1).hidden = True
        for column in hidden_columns:
            sheet.col(column - 1).hidden = True
    return saved(book.save)


def ods(sheets, hidden_lines=(), hidden_columns=()):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        book.spreadsheet.addElement(sheet := table.Table(name=name))
        for column in range(1, max(hidden_columns, default=0) + 1):
            sheet.addElement(table.TableColumn(**_ods_hidden(column in hidden_columns)))
        for number, row in enumerate(rows, 1):
            sheet.addElement(line := table.TableRow(**_ods_hidden(number in hidden_lines)))
            for value in row or [None]:
                line.addElement(_ods_cell(value))
    return saved(book.write)


def _ods_hidden(is_hidden):
    return {"visibility": "collapse"} if is_hidden else {}


def _ods_cell(value):
    if isinstance(value, Formula):
        return table.TableCell(formula=f"of:={value.text}")
    if isinstance(value, Merged):
        return table.TableCell(valuetype="float", value=value.value, numberrowsspanned=value.rows)
    if isinstance(value, Formatted) and ":" in value.code:
        hours, minutes = divmod(round(value.value * 1440), 60)
        return table.TableCell(valuetype="time", timevalue=f"PT{hours:02}H{minutes:02}M00S")
    if value in (None, ""):
        return table.TableCell()
    if isinstance(value, datetime.date):
        return table.TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, Formatted) and "%" in value.code:
        return table.TableCell(valuetype="percentage", value=value.value)
    if isinstance(value, Formatted):
        currency = "EUR" if "EUR" in value.code else "USD"
        return table.TableCell(valuetype="currency", value=value.value, currency=currency)
    if not isinstance(value, str):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string")
    cell.addElement(text.P(text=value))
    return cell


def saved(write):
    write(buffer := io.BytesIO())
    return buffer.getvalue()


def edited(content, part, edit):
    """A zipped workbook, with `edit` applied to the text of one of its parts."""
    source, buffer = zipfile.ZipFile(io.BytesIO(content)), io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, edit(data.decode()) if name.endswith(part) else data)
    return buffer.getvalue()


def shared_text(words, rows):
    """An .xlsx workbook whose every row refers to one shared string."""
    cells = "".join(f'<row r="{i}"><c r="A{i}" t="s"><v>0</v></c></row>' for i in range(1, rows))
    sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    buffer = io.BytesIO(edited(xlsx({"S": []}), "sheet1.xml", lambda _: sheet))
    with zipfile.ZipFile(buffer, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{words}</t></si></sst>")
    return buffer.getvalue()
