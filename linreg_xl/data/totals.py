"""Rows that sum up other rows, and must not be fitted as observations."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from linreg_xl.core.problem import Floats, Mask
from linreg_xl.data.cells import Rows

_WORDS = "totals?|totale|totaal|totalt|sums?|summe|somme|gesamt|gesamtsumme|gesamtergebnis"
_STATISTICS = r"averages?|avg|means?|median|minimum|maximum|count|std|stdev|std\.? dev"
_SUM_LABEL = re.compile(
    rf"\W*(grand |sub[- ]?)?({_WORDS})\b.{{0,40}}|.{{1,60}} (sub)?total\W*", re.IGNORECASE
)
_SUM_WORD = re.compile("tota|sum|somme|gesamt", re.IGNORECASE)
_STATISTIC_LABEL = re.compile(rf"\W*({_STATISTICS})\W*", re.IGNORECASE)
_FEWEST_ADDENDS = 3
# A total of rounded figures is a little off.
_TOLERANCE = 1e-3


@np.errstate(over="ignore", invalid="ignore")
def _is_sum(total: float, addends: Floats) -> bool:
    return bool(total and abs(total - np.nansum(addends)) <= _TOLERANCE * abs(total))


def ends_in_a_sum(columns: Sequence[Floats]) -> bool:
    """Whether, in each column that has a last value, it is the sum of those above. y's must be."""
    return (
        len(columns[0]) > _FEWEST_ADDENDS
        and not np.isnan(columns[0][-1])
        and sum(not np.isnan(values[-1]) for values in columns) > 1
        and all(np.isnan(values[-1]) or _is_sum(values[-1], values[:-1]) for values in columns)
    )


def total_rows(rows: Rows, columns: Sequence[Floats]) -> Mask:
    """Totals and subtotals among `rows`, given their numeric columns in use, y first.

    A label is enough under the data. Within it, y must add up too: Total is also a company.
    """
    y = columns[0]
    is_total = np.zeros(len(y), dtype=bool)
    with_y = np.flatnonzero(~np.isnan(y)).tolist()
    labels = {cell for row in rows for cell in row if type(cell) is str and _SUM_WORD.search(cell)}
    labels = set(filter(_SUM_LABEL.fullmatch, labels))

    start = 0
    labelled = [at for at in with_y if not labels.isdisjoint(rows[at])] if labels else []
    for at in labelled:
        if _is_sum(y[at], y[start:at]):
            is_total[at], start = True, at + 1

    # A label that observations carry too is the name of a level or of a measure.
    uses = Counter(cell for at in labelled if not is_total[at] for cell in labels.intersection(rows[at]))
    while with_y:
        at = with_y[-1]
        texts = [cell for cell in rows[at] if type(cell) is str]
        if not is_total[at] and not any(
            uses[text] == 1 or (_STATISTIC_LABEL.fullmatch(text) and _is_only_in_row(text, rows))
            for text in texts
        ):
            above = ~is_total[: at + 1]
            is_total[at] = ends_in_a_sum([values[: at + 1][above] for values in columns])
            break
        is_total[with_y.pop()] = True
    return is_total


def _is_only_in_row(text: str, rows: Rows) -> bool:
    return sum(text in row for row in rows) == 1
