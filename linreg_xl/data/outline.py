"""Where the data lies in a block: under a title and a header, and above the notes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from linreg_xl.core.errors import Unreadable
from linreg_xl.data.cells import CellError, Rows
from linreg_xl.data.columns import Kind, kind_of_label
from linreg_xl.data.text import read_text
from linreg_xl.data.variables import label, label_key

SAMPLE_ROWS = 200
_NOTE = re.compile(r"[*#†©]\s*[^\W\d]|(sources?|notes?|footnotes?)\b.*:", re.IGNORECASE)
_YEAR = re.compile(r"(19|20)[0-9]{2}")


class Outline(NamedTuple):
    header: int | None
    body: range


def kind_of_cell(cell: Any) -> Kind:
    if cell is None or isinstance(cell, CellError):
        return Kind.BLANK if cell is None else Kind.ERROR
    if isinstance(cell, str | bool):
        text = str(cell).strip()
        return Kind.NUMBER if read_text(text) else kind_of_label(text)
    return Kind.NUMBER


def is_empty(row: Sequence[Any]) -> bool:
    return all(cell is None or (isinstance(cell, str) and not cell.strip()) for cell in row)


def find_outline(rows: Rows, known_names: Collection[str] = ()) -> Outline:
    """`known_names` are headings that the user gave, which settle any doubt about the header."""
    sample = list(islice((at for at, row in enumerate(rows) if not is_empty(row)), SAMPLE_ROWS))
    kinds = {at: [kind_of_cell(cell) for cell in rows[at]] for at in sample}
    numeric = _numeric_columns(list(kinds.values()))
    if not numeric:
        raise Unreadable("There is no column of numbers here.")

    def count(at: int, *wanted: Kind) -> int:
        return sum(kind in wanted for index, kind in enumerate(kinds[at]) if index in numeric)

    filled = {at: len(kinds[at]) - kinds[at].count(Kind.BLANK) for at in sample}
    usual = Counter(filled[at] for at in sample if count(at, Kind.NUMBER, Kind.FLAG)).most_common(1)[0][0]
    wanted = set(map(label_key, known_names))
    candidates: list[tuple[tuple[int, ...], int]] = []
    first = sample[-1]
    for at in sample:
        texts = [label(cell) for cell in rows[at]]
        known = len(wanted.intersection(map(label_key, texts)))
        words = count(at, Kind.WORD) or _years([text for index, text in enumerate(texts) if index in numeric])
        is_caption = filled[at] <= usual / 2 or next(filter(None, texts)).endswith(":")
        if words and (known or not is_caption) and (not candidates or not count(at, Kind.NUMBER)):
            candidates.append(((known, words, filled[at]), at))
        elif count(at, Kind.NUMBER, Kind.FLAG) and not is_caption:
            first = at
            break

    header = None
    if candidates:
        # Of equals, take the one nearest the data; but a row of units stands right under its header.
        best = [at for score, at in candidates if score == max(candidates)[0]]
        header = best.pop()
        while header - 1 in best:
            header -= 1
    start = first if header is None else header + 1
    return Outline(header, range(start, _end_of_data(rows, start)))


def _numeric_columns(kinds: list[list[Kind]]) -> set[int]:
    columns = [Counter(column) for column in zip_longest(*kinds, fillvalue=Kind.BLANK)]
    # The words may be a title, a header and a note or two, even over very few rows.
    return {
        index
        for index, found in enumerate(columns)
        if (values := found[Kind.NUMBER] + found[Kind.FLAG])
        and (values >= found[Kind.WORD] or 1 < values < 9)
    }


def _years(texts: list[str]) -> int:
    """How many columns are headed 2023, 2024 and so on."""
    if len(texts) < 2 or not all(map(_YEAR.fullmatch, texts)):
        return 0
    return len(texts) * ([int(text) - int(texts[0]) for text in texts] == list(range(len(texts))))


def _end_of_data(rows: Rows, start: int) -> int:
    end = len(rows)
    while end > start and (is_empty(rows[end - 1]) or _is_note(rows, start, end - 1)):
        end -= 1
    return end


def _is_note(rows: Rows, start: int, at: int) -> bool:
    kinds = [kind_of_cell(cell) for cell in rows[at]]
    index = next(index for index, kind in enumerate(kinds) if kind != Kind.BLANK)
    if kinds[index] != Kind.WORD:
        return False
    text = label_key(rows[at][index])
    if _NOTE.match(text):
        return True
    # A word that the column has had before is a level, in a row that waits for its forecast.
    return Kind.NUMBER not in kinds and not any(
        label_key(row[index]) == text for row in rows[start:at][-SAMPLE_ROWS:] if len(row) > index
    )
