"""Brings the worker's sheets into the user's workbook."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .areas import CONTENT
from .window import Window, properties

_ONLY_NEW_PAGE_STYLES = properties(LoadCellStyles=False, OverwriteStyles=False)


@contextmanager
def discarded_afterwards(written: dict[str, Any]) -> Iterator[None]:
    """The worker's file holds the user's data, and must not stay on the disk."""
    try:
        yield
    finally:
        Path(written["path"]).unlink()


@contextmanager
def imported(window: Window, written: dict[str, Any]) -> Iterator[list[Any]]:
    """Yield the two sheets as the workbook's last. Those still in the list at the end are removed."""
    sheets, on_trial = window.document.Sheets, []
    page_styles = window.document.StyleFamilies.getByName("PageStyles")
    users_styles = set(page_styles.ElementNames)
    try:
        with _opened(window, written["path"]) as workbook:
            # A sheet comes without its page set-up, and would print several pages wide.
            window.document.StyleFamilies.loadStylesFromDocument(workbook, _ONLY_NEW_PAGE_STYLES)
            for name in written["sheet_names"]:
                on_trial.append(sheets.getByIndex(sheets.importSheet(workbook, name, sheets.Count)))
                on_trial[-1].PageStyle = workbook.Sheets.getByName(name).PageStyle
        yield on_trial
    finally:
        for sheet in on_trial:
            sheets.removeByName(sheet.Name)
        for name in set(page_styles.ElementNames) - users_styles - {sheet.PageStyle for sheet in sheets}:
            page_styles.removeByName(name)
        # Calc records only some of these steps, even when told not to. Undo would leave half a report.
        window.document.UndoManager.clear()


@contextmanager
def _opened(window: Window, path: str) -> Iterator[Any]:
    workbook = window.load(path, Hidden=True, ReadOnly=True)
    try:
        yield workbook
    finally:
        workbook.close(True)


def reveal_charts(report: Any) -> None:
    """Calc paints no charts on an imported sheet until one of its columns has changed in width."""
    column = report.Columns.getByIndex(0)
    width = column.Width
    column.Width = 2 * width
    column.Width = width


def touch_columns(table: Any, report_width: int) -> None:
    """While a sheet is being inserted before the report, its charts read the next sheet for a moment.

    LibreOffice 25.2 then crashes if their columns have never been used there.
    """
    cell = table.getCellByPosition(report_width, table.RangeAddress.EndRow)
    if not cell.Formula:
        cell.Value = 0
        cell.clearContents(CONTENT)


def set_view(window: Window, sheet: Any, frozen: int) -> None:
    """Gridlines and frozen headings belong to the window, so a copied sheet comes without them."""
    view = window.document.CurrentController
    showing = view.ActiveSheet
    view.ActiveSheet = sheet
    window.dispatch("ToggleSheetGrid")
    view.freezeAtPosition(frozen, frozen)
    view.ActiveSheet = showing
