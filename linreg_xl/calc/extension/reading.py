"""Reads a source into the fields of the worker's `Block`, whose rows and columns count from 1."""

from collections import Counter
from typing import Any

from com.sun.star.util.NumberFormat import DATE, LOGICAL

from . import error_values
from .areas import Area, areas_of
from .link import Refusal
from .source import Source

# The worker's own limit. Past it, reading the cells at all would exhaust the memory.
_MOST_CELLS = 30_000_000


def block(document: Any, source: Source) -> dict[str, Any]:
    area = source.area
    if len(area.rows) * len(area.columns) > _MOST_CELLS:
        raise Refusal(f"The data has more than the limit of {_MOST_CELLS:,} cells.")
    rows = values(source.cells)
    dates: Counter[int] = Counter()
    for kind, part in _formatted_parts(document, source):
        for row in part.rows:
            cells = rows[row - area.top]
            for column in part.columns:
                value = cells[column - area.left]
                # To Calc a date and a TRUE are numbers. Only the format tells.
                if kind == LOGICAL and value in (0, 1):
                    cells[column - area.left] = bool(value)
                dates[column] += kind != LOGICAL and isinstance(value, float)
    return {
        "cells": rows,
        "first_row": area.top + 1,
        "first_column": area.left + 1,
        "sheet": source.sheet.Name,
        "table": source.table,
        "date_columns": tuple(
            column + 1
            for column, count in sorted(dates.items())
            if 2 * count > sum(isinstance(row[column - area.left], float) for row in rows)
            and _counts_days_as_excel_does(document)
        ),
        "hidden_rows": _filtered_rows(source),
    }


def values(cells: Any) -> list[list[Any]]:
    rows = [list(row) for row in cells.getDataArray()]
    for down, row in enumerate(rows):
        while None in row:
            across = row.index(None)
            row[across] = error_values.from_code(cells.getCellByPosition(across, down).getError())
    return rows


def _formatted_parts(document: Any, source: Source) -> list[tuple[int, Area]]:
    """The parts that are formatted as dates or as TRUE and FALSE."""
    parts = []
    for alike in source.cells.UniqueCellFormatRanges:
        kind = document.NumberFormats.getByKey(alike.NumberFormat).Type & (DATE | LOGICAL)
        if kind:
            parts += [(kind, area) for area in areas_of(alike)]
    return parts


def _counts_days_as_excel_does(document: Any) -> bool:
    """From any other day zero, a report would name the wrong dates. As plain numbers they fit as well."""
    zero = document.NullDate
    return (zero.Year, zero.Month, zero.Day) == (1899, 12, 30)


def _filtered_rows(source: Source) -> tuple[int, ...]:
    visible = {row for area in areas_of(source.cells.queryVisibleCells()) for row in area.rows}
    rows = source.sheet.Rows
    return tuple(
        row + 1 for row in source.area.rows if row not in visible and rows.getByIndex(row).IsFiltered
    )
