"""Refresh Report: the same cells are rewritten, so formulas and charts that point at them stay right."""

from typing import Any

from com.sun.star.sheet.CellFlags import FORMULA

from . import pointers, reading, report_sheets, source
from .areas import CONTENT, Area, areas_of, used_area, whole_columns
from .link import Link, Refusal
from .window import Window

_TABLE_CORNER = "Row"


def refresh_report(window: Window, link: Link) -> None:
    """Refresh the report that is showing, itself or its rows, or, from any other sheet, all of them."""
    conventions = link.ask("conventions")
    reports = [sheet for sheet in window.document.Sheets if _is_report(sheet, conventions, link)]
    if not reports:
        raise Refusal("This workbook has no report to refresh. Click in your data and choose Full Report.")
    window.require_editable()
    active = window.document.CurrentController.ActiveSheet.Name
    showing = [
        report
        for report in reports
        for table in [_table_of(report, window.document, conventions["rows_name"])]
        if active in (report.Name, table and table.Name)
    ]
    refreshed, problems = [], []
    for report in showing or reports:
        try:
            if _refresh(window, link, report, conventions):
                refreshed.append(f"“{report.Name}”")
        except Refusal as refusal:
            problems.append(f"“{report.Name}” was left as it is. {refusal}")
    # A report that is showing can be seen to change.
    done = [f"Refreshed {', '.join(refreshed)}."] if refreshed and not showing else []
    if problems:
        raise Refusal("\n\n".join(done + problems))
    if done:
        window.inform(done[0])


def _is_report(sheet: Any, conventions: dict[str, str], link: Link) -> bool:
    if sheet.NamedRanges.hasByName(conventions["source_name"]):
        return True
    try:
        link.ask("record_grows", sheet.getCellRangeByName(conventions["record_cell"]).String)
    except Refusal:
        return False
    return True


def _table_of(report: Any, document: Any, rows_name: str) -> Any:
    """The sheet with the report's rows, or None if the report needs a new one."""
    corner = pointers.pointed_at(document, report, rows_name)
    # If the table was moved, what now stands in its place is not ours to replace.
    if not corner or Area.of(corner.RangeAddress) != Area(0, 0, 0, 0) or corner.String != _TABLE_CORNER:
        return None
    # A copy of a report starts out sharing the table, which stays with the first of them.
    owner = next(
        sheet
        for sheet in document.Sheets
        if (cells := pointers.pointed_at(document, sheet, rows_name))
        and cells.AbsoluteName == corner.AbsoluteName
    )
    return corner.Spreadsheet if owner.Name == report.Name else None


def _refresh(window: Window, link: Link, report: Any, conventions: dict[str, str]) -> bool:
    document = window.document
    record = report.getCellRangeByName(conventions["record_cell"]).String
    grows = link.ask("record_grows", record)
    if not report.NamedRanges.hasByName(conventions["source_name"]):
        raise Refusal("It was made by the command line. Run the same `linreg-xl report` command again.")
    source_cells = pointers.pointed_at(document, report, conventions["source_name"])
    if source_cells is None or not source_cells.queryContentCells(CONTENT).Count:
        raise Refusal(
            "The data that it was made from has been deleted, or the link to it was lost when a sheet was "
            "copied or replaced. Make a new one with Full Report."
        )
    table = _table_of(report, document, conventions["rows_name"])

    with window.working():
        data = source.as_it_is_now(document, source_cells, grows)
        edited = link.ask("is_edited", record, _all_values(report), _all_values(table) if table else None)
        written = link.ask("refreshed_report", reading.block(document, data), record)
    with report_sheets.discarded_afterwards(written):
        owned = [
            (sheet, width) for sheet, width in zip((report, table), written["widths"], strict=True) if sheet
        ]
        for sheet, width in owned:
            _require_replaceable(sheet, width)
        if (edited or any(_has_notes(*each) for each in owned)) and not window.agrees(
            f"“{report.Name}” or its table of rows has been edited since it was made. "
            "A refresh replaces those edits and comments.\n\nRefresh it all the same?"
        ):
            return False
        with window.working(), report_sheets.imported(window, written) as on_trial:
            new_report, new_table = on_trial
            if table:
                _replace_columns(table, new_table, written["widths"][1])
            else:
                pointers.point(report, conventions["rows_name"], new_table.getCellByPosition(0, 0))
                report_sheets.touch_columns(new_table, written["widths"][0])
                report_sheets.set_view(window, on_trial.pop(), frozen=1)
            _replace_columns(report, new_report, written["widths"][0])
            _copy_row_layout(report, new_report, written["layout_rows"])
            pointers.point(report, conventions["source_name"], data.cells)
    return True


def _all_values(sheet: Any) -> list[list[Any]]:
    return reading.values(used_area(sheet).on(sheet))


def _has_notes(sheet: Any, width: int) -> bool:
    return any(note.Position.Column < width for note in sheet.Annotations)


def _require_replaceable(sheet: Any, width: int) -> None:
    """Calc declines a copy onto such cells without a word."""
    if sheet.isProtected():
        raise Refusal(f"“{sheet.Name}” is protected. Turn off Tools > Protect Sheet there first.")
    edge = whole_columns(sheet, width)._replace(left=width - 1)
    for area in areas_of(edge.on(sheet).queryContentCells(FORMULA)):
        for row in area.rows:
            cursor = sheet.createCursorByRange(sheet.getCellByPosition(edge.left, row))
            cursor.collapseToCurrentArray()
            if cursor.RangeAddress.EndColumn >= width:
                raise Refusal(
                    f"An array formula in row {row + 1} of “{sheet.Name}” is in the way. Move it first."
                )


def _replace_columns(old: Any, new: Any, width: int) -> None:
    # Calc declines, without a word, to copy onto merged cells.
    whole_columns(old, width).on(old).merge(False)
    old.copyRange(old.getCellByPosition(0, 0).CellAddress, whole_columns(new, width).on(new).RangeAddress)
    filled = used_area(new)
    if filled.on(old).getDataArray() != filled.on(new).getDataArray():
        raise RuntimeError(f"Calc did not copy the new cells onto {old.Name}.")
    for index in range(width):
        column, model = old.Columns.getByIndex(index), new.Columns.getByIndex(index)
        column.Width, column.IsVisible = model.Width, model.IsVisible


def _copy_row_layout(old: Any, new: Any, count: int) -> None:
    for index in range(count):
        row, model = old.Rows.getByIndex(index), new.Rows.getByIndex(index)
        if (row.Height, row.IsVisible) != (model.Height, model.IsVisible):
            row.Height, row.IsVisible = model.Height, model.IsVisible
