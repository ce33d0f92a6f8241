"""Which cells a report is made from: the Table or list at the selection, and what it has grown to."""

from dataclasses import dataclass
from typing import Any

from .areas import CONTENT, Area, areas_of
from .link import Refusal


@dataclass(frozen=True)
class Source:
    sheet: Any
    area: Area
    table: str = ""
    grows: bool = True

    @property
    def cells(self) -> Any:
        return self.area.on(self.sheet)


def at_selection(document: Any) -> tuple[Source, list[int]]:
    """The source, and the columns that are selected in it, counted from 1."""
    sheet = document.CurrentController.ActiveSheet
    picked = _selected_areas(document, sheet)
    bounds = Area.around(picked)
    whole = _surrounding(document, sheet, bounds)
    if not whole.cells.queryContentCells(CONTENT).Count:
        raise Refusal("Click a cell in your data, or select its columns, and try again.")
    columns = sorted(
        {column + 1 for area in picked for column in area.columns if column in whole.area.columns}
    )
    if len(bounds.rows) == 1:
        return whole, columns
    # Headings and titles above the selection belong to it. Numbers above it were left out on purpose.
    above = bounds._replace(top=whole.area.top, bottom=bounds.top - 1)
    top = bounds.top if above.rows and _holds_numbers(above.on(sheet)) else whole.area.top
    part = whole.area._replace(top=top, bottom=min(bounds.bottom, whole.area.bottom))
    return (whole if part == whole.area else Source(sheet, part, grows=False)), columns


def as_it_is_now(document: Any, cells: Any, grows: bool) -> Source:
    sheet, area = cells.Spreadsheet, Area.of(cells.RangeAddress)
    return _surrounding(document, sheet, area) if grows else Source(sheet, area, grows=False)


def _selected_areas(document: Any, sheet: Any) -> list[Area]:
    selection = document.CurrentSelection
    if selection.supportsService("com.sun.star.sheet.SheetCellRanges"):
        areas = areas_of(selection)
    elif selection.supportsService("com.sun.star.sheet.SheetCellRange"):
        areas = [Area.of(selection.RangeAddress)]
    else:
        raise Refusal("A chart or a picture is selected. Click a cell in your data, and try again.")
    # Whole columns and rows mean what is in them.
    filled = [areas_of(area.on(sheet).queryContentCells(CONTENT)) for area in areas]
    return [Area.around(parts) for parts in filled if parts] or areas[:1]


def _surrounding(document: Any, sheet: Any, area: Area) -> Source:
    corner = Area(area.left, area.top, area.left, area.top)
    for name in document.DatabaseRanges.ElementNames:
        address = document.DatabaseRanges.getByName(name).DataArea
        if address.Sheet == sheet.RangeAddress.Sheet and Area.of(address).holds(corner):
            table = _with_rows_typed_below(sheet, Area.of(address))
            if table.holds(area._replace(bottom=area.top)):
                return Source(sheet, table._replace(bottom=max(table.bottom, area.bottom)), name)
    cursor = sheet.createCursorByRange(area.on(sheet))
    cursor.collapseToCurrentRegion()
    return Source(sheet, Area.of(cursor.RangeAddress))


def _with_rows_typed_below(sheet: Any, table: Area) -> Area:
    """Unlike Excel, Calc does not stretch a Table over the rows that are typed under it."""
    bottom = table.bottom
    below = table._replace(top=bottom, bottom=sheet.RangeAddress.EndRow)
    for filled in sorted(areas_of(below.on(sheet).queryContentCells(CONTENT)), key=lambda area: area.top):
        if filled.top <= bottom + 1:
            bottom = max(bottom, filled.bottom)
    return table._replace(bottom=bottom)


def _holds_numbers(cells: Any) -> bool:
    return any(isinstance(value, float) for row in cells.getDataArray() for value in row)
