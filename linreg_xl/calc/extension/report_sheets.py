"""Brings the worker's sheets into the user's workbook, and ties a report to its source and its table."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from .window import Window


@contextmanager
def discarded_afterwards(written: dict[str, Any]) -> Iterator[None]:
    """The worker's file holds the user's data, and must not stay in the temporary folder."""
    try:
        yield
    finally:
        Path(written["path"]).unlink()


@contextmanager
def imported(window: Window, written: dict[str, Any]) -> Iterator[list[Any]]:
    """Yield the two sheets as the workbook's last. Those still in the list at the end are removed."""
    sheets, on_trial = window.document.Sheets, []
    try:
        workbook = window.load(written["path"], Hidden=True, ReadOnly=True)
        try:
            for name in written["sheet_names"]:
                on_trial.append(sheets.getByIndex(sheets.importSheet(workbook, name, sheets.Count)))
        finally:
            workbook.close(True)
        yield on_trial
    finally:
        for sheet in on_trial:
            sheets.removeByName(sheet.Name)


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
    names = report.NamedRanges
    return names.getByName(name).ReferredCells if names.hasByName(name) else None
