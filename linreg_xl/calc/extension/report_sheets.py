"""Brings the worker's sheets into the user's workbook, and ties a report to its source and its table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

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


def set_view(window: Window, sheet: Any, frozen: int) -> None:
    """Gridlines and frozen headings belong to the window, so a copied sheet comes without them."""
    view = window.document.CurrentController
    showing = view.ActiveSheet
    view.ActiveSheet = sheet
    window.dispatch("ToggleSheetGrid")
    view.freezeAtPosition(frozen, frozen)
    view.ActiveSheet = showing


def point(report: Any, name: str, cells: Any) -> None:
    """A name follows its cells when they are moved or their sheet is renamed."""
    if report.NamedRanges.hasByName(name):
        report.NamedRanges.getByName(name).Content = cells.AbsoluteName
    else:
        report.NamedRanges.addNewByName(
            name, cells.AbsoluteName, report.getCellByPosition(0, 0).CellAddress, 0
        )


def pointed_at(report: Any, name: str) -> Any:
    """The cells, or None if they or the name are gone."""
    if not report.NamedRanges.hasByName(name):
        return None
    named = report.NamedRanges.getByName(name)
    # For a deleted sheet, Calc would give the cells of the sheet that has moved into its place.
    return None if "#REF!" in named.Content else named.ReferredCells
