"""Straight lines through many groups of rows at once, in plain doubles."""

from collections.abc import Sequence

import numpy as np

from linreg_xl.core.basis import ROUNDOFF
from linreg_xl.core.distributions import f_tail
from linreg_xl.core.problem import Floats, Indices, Problem

# Up to here, solving each group exactly takes under a twentieth of a second.
_EXACT_GROUPS = 100
_TOLERANCE = 1e-12
# The most that typing, centring and summing move a column, against its length.
_ROUNDING = 4 * ROUNDOFF
_SAFE_LENGTHS = (1e-30, 1e30)


@np.errstate(all="ignore")  # whatever is undefined fails the checks at the end
def many_lines(problem: Problem, groups: Sequence[Indices]) -> list[list[float] | None]:
    """Each group's R², F, p, intercept, slope and the slope's standard error.

    None stands where only the exact solver can be trusted with 12 digits, or where it is quick enough.
    """
    lines: list[list[float] | None] = [None] * len(groups)
    chosen = [at for at, rows in enumerate(groups) if len(rows) > 2]
    is_line = problem.levels == (0,) and problem.degree == 1 and problem.intercept and problem.weights is None
    if not is_line or len(chosen) <= _EXACT_GROUPS:
        return lines
    rows, n = np.concatenate([groups[at] for at in chosen]), np.array([len(groups[at]) for at in chosen])

    def total(values: Floats) -> Floats:
        return np.add.reduceat(values, np.cumsum(n) - n)

    x, y = problem.x[rows, 0], problem.y[rows]
    x_mean, y_mean = total(x) / n, total(y) / n
    dx, dy = x - x_mean.repeat(n), y - y_mean.repeat(n)
    x_length = np.sqrt(total(dx * dx))
    slope = total(dx * dy) / x_length**2
    intercept = y_mean - slope * x_mean
    left = np.sqrt(total(np.square(dy - slope.repeat(n) * dx)))
    odds = np.square(slope * x_length / left)
    f = odds * (n - 2)
    error = left / x_length / np.sqrt(n - 2)
    results = np.column_stack([odds / (1 + odds), f, f_tail(f, 1, n - 2), intercept, slope, error])

    x_moved = _ROUNDING * np.sqrt(total(x * x))
    line_moved = _ROUNDING * np.sqrt(total(y * y)) + np.abs(slope) * x_moved
    slope_moved = (line_moved + x_moved * left / x_length) / x_length
    intercept_moved = line_moved / np.sqrt(n) + slope_moved * np.abs(x_mean)
    in_f = 2 * (slope_moved / np.abs(slope) + line_moved / left)
    is_sure = np.maximum(in_f, intercept_moved / np.abs(intercept)) <= _TOLERANCE
    for length in (x_length, left):
        is_sure &= (length > _SAFE_LENGTHS[0]) & (length < _SAFE_LENGTHS[1])
    for at, line, sure in zip(chosen, results.tolist(), is_sure.tolist(), strict=True):
        lines[at] = line if sure else None
    return lines
