"""Least squares in exact fractions: the independent reference for the solvers."""

import math
from fractions import Fraction
from operator import mul
from typing import NamedTuple


class Exact(NamedTuple):
    coefficients: list
    variances: list
    ss_mean: Fraction
    ss_fit: Fraction

    @property
    def r_squared(self):
        return 1 - self.ss_fit / self.ss_mean


def _whole(values):
    """Fractions as integers over one denominator, which sum far quicker."""
    values = list(map(Fraction, values))
    denominator = math.lcm(*{value.denominator for value in values})
    return [value.numerator * (denominator // value.denominator) for value in values], denominator


def exact_fit(y, columns, intercept=True, weights=None):
    """None if the columns are dependent."""
    n = len(y)
    vectors = [_whole(values) for values in ([[1] * n] * intercept + [*columns, y])]
    w, w_unit = _whole([1] * n if weights is None else weights)
    weighted = [(list(map(mul, w, values)), unit * w_unit) for values, unit in vectors]
    gram = [
        [Fraction(sum(map(mul, a, b)), a_unit * b_unit) for b, b_unit in vectors] for a, a_unit in weighted
    ]
    size = len(gram) - 1
    ss_mean = gram[-1][-1] - (gram[0][-1] ** 2 / gram[0][0] if intercept else 0)

    rows = [gram[i] + [Fraction(i == j) for j in range(size)] for i in range(size)]
    for i in range(size):
        if not rows[i][i]:
            return None
        rows[i] = [value / rows[i][i] for value in rows[i]]
        for k in range(size):
            if k != i:
                rows[k] = [a - rows[k][i] * b for a, b in zip(rows[k], rows[i], strict=True)]
    coefficients = [row[size] for row in rows]
    ss_fit = gram[-1][-1] - sum(map(mul, coefficients, gram[-1]))
    variances = [rows[i][size + 1 + i] * ss_fit / max(n - size, 1) for i in range(size)]
    return Exact(coefficients, variances, ss_mean, ss_fit)


def worst_error(model, exact):
    """The largest relative error in a coefficient, a standard error or R²."""
    pairs = [*zip(model.coefficients, exact.coefficients, strict=True), (model.r_squared, exact.r_squared)]
    errors = [abs(Fraction(got) - wanted) / (abs(wanted) or 1) for got, wanted in pairs]
    squares = zip(model.standard_errors, exact.variances, strict=True)
    errors += [abs(Fraction(got) ** 2 - wanted) / (wanted or 1) / 2 for got, wanted in squares]
    return float(max(errors))
