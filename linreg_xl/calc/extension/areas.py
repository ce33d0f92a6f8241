"""Rectangles of cells. Rows and columns count from 0 here, as in UNO."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from com.sun.star.sheet.CellFlags import DATETIME, FORMULA, STRING, VALUE

CONTENT = VALUE | DATETIME | STRING | FORMULA


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, address: Any) -> "Area":
        return cls(address.StartColumn, address.StartRow, address.EndColumn, address.EndRow)

    @classmethod
    def around(cls, areas: Iterable["Area"]) -> "Area":
        lefts, tops, rights, bottoms = zip(*areas, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def rows(self) -> range:
        return range(self.top, self.bottom + 1)

    @property
    def columns(self) -> range:
        return range(self.left, self.right + 1)

    def holds(self, other: "Area") -> bool:
        return Area.around([self, other]) == self

    def on(self, sheet: Any) -> Any:
        return sheet.getCellRangeByPosition(*self)


def areas_of(ranges: Any) -> list[Area]:
    return [Area.of(address) for address in ranges.RangeAddresses]


def used_area(sheet: Any) -> Area:
    """From A1 to the last row and column that hold anything."""
    whole = Area.of(sheet.RangeAddress)
    return Area.around([Area(0, 0, 0, 0), *areas_of(whole.on(sheet).queryContentCells(CONTENT))])


def whole_columns(sheet: Any, count: int) -> Area:
    return Area(0, 0, count - 1, sheet.RangeAddress.EndRow)
