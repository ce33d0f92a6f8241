"""Names on a report's sheet that tie it to its source and to its table of rows.

A name follows its cells when they are moved or their sheet is renamed.
"""

from typing import Any


def point(report: Any, name: str, cells: Any) -> None:
    _define(report, name, cells.AbsoluteName)
    _define(report, _witness(name), _quoted(cells.Spreadsheet.Name))


def pointed_at(document: Any, report: Any, name: str) -> Any:
    """The cells, or None if they are gone or the name cannot be trusted."""
    names = report.NamedRanges
    # For a deleted sheet, Calc would give the cells of the sheet that has moved into its place.
    if not names.hasByName(name) or "#REF!" in names.getByName(name).Content:
        return None
    cells = names.getByName(name).ReferredCells
    # In a copy of a report, Calc leaves the names one sheet short of any sheet that the copy pushed along.
    if cells and names.hasByName(_witness(name)):
        others = set(document.Sheets.ElementNames) - {cells.Spreadsheet.Name}
        if names.getByName(_witness(name)).Content in map(_quoted, others):
            return None
    return cells


def _witness(name: str) -> str:
    """The name that holds, as text, which sheet `name` was pointed at."""
    return f"{name}_sheet"


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _define(report: Any, name: str, content: str) -> None:
    if report.NamedRanges.hasByName(name):
        report.NamedRanges.getByName(name).Content = content
    else:
        report.NamedRanges.addNewByName(name, content, report.getCellByPosition(0, 0).CellAddress, 0)
