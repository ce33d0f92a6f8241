"""The working columns in which a problem is solved: 1, each term, then y.

They span the same space as the user's columns, but are shifted and scaled so that nothing cancels
or overflows. A power above the first is the column before it times its centred predictor.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from linreg_xl.core.problem import Floats, Problem, chunks

ROUNDOFF = 2.0**-53
_TYPED_DIGITS = 15
_LARGEST_EXACT_POWER_OF_TEN = 22


class Scale(NamedTuple):
    """working value = (value × ten − centre) / 2**exponent.

    `ten` turns typed decimals into whole numbers, so that the answer is the one for the digits
    that the user typed and not for their nearest doubles.
    """

    ten: float = 1.0
    centre: float = 0.0
    exponent: int = 0
    is_rounded: bool = True  # False if the values are too short to be rounded results

    @property
    def slope(self) -> Decimal:
        return Decimal(self.ten) * Decimal(2) ** -self.exponent

    @property
    def offset(self) -> float:
        """The working value of 0."""
        return -math.ldexp(self.centre, -self.exponent)

    def to_working(self, values: Floats) -> Floats:
        return np.ldexp(self.whole(values) - self.centre, -self.exponent)

    def whole(self, values: Floats) -> Floats:
        if self.ten == 1:
            return values
        scaled = values * self.ten
        whole = np.rint(scaled)
        # New data may have more decimals than the fitted data had.
        return np.where(whole / self.ten == values, whole, scaled)

    def difference(self, working: Floats) -> Floats:
        """A difference of working values, in the user's units."""
        return np.ldexp(working, self.exponent) / self.ten

    def from_working(self, working: Floats) -> Floats:
        return (np.ldexp(working, self.exponent) + self.centre) / self.ten


def source_blocks(problem: Problem) -> Iterator[Floats]:
    """Chunk by chunk, a row for each term's source, for y, and for the weights if there are any."""
    for rows in chunks(problem.n):
        block = [problem.term_sources(problem.x[rows]), problem.y[None, rows]]
        if problem.weights is not None:
            block.append(problem.weights[None, rows])
        yield np.concatenate(block)


def exact_scales(problem: Problem) -> list[Scale]:
    """For each row of the source blocks, a scale into [−1, 1] that loses no bit of a first power."""
    extremes = [(block.min(axis=1), block.max(axis=1)) for block in source_blocks(problem)]
    lows, highs = extremes[0]
    for low, high in extremes[1:]:
        lows, highs = np.minimum(lows, low), np.maximum(highs, high)
    ranges = list(zip(lows.tolist(), highs.tolist(), strict=True))
    tens = np.array([[largest_ten(max(-low, high))] for low, high in ranges])
    is_typed, is_short = _round_trips(problem, np.array([tens, tens / 100]))

    powers = [term.power for term in problem.terms] + [1]
    scales = []
    for row, (low, high) in enumerate(ranges):
        ten = float(tens[row, 0]) if is_typed[row] else 1.0
        low, high = low * ten, high * ten
        # Two doubles within a factor of 2 subtract exactly. Other columns are near 0 already.
        is_far_from_zero = low > high / 2 > 0 or high < low / 2 < 0
        is_centred = row < len(powers) and (powers[row] > 1 or (problem.intercept and is_far_from_zero))
        centre = low / 2 + high / 2 if is_centred else 0.0
        if is_typed[row] and ten != 1:
            centre = float(round(centre))
        reach = max(high - centre, centre - low) or abs(centre)
        scales.append(Scale(ten, centre, math.frexp(reach)[1], not (is_short[row] and ten >= 100)))
    return scales


def largest_ten(largest: float) -> float:
    """The power of ten that makes typed values up to this size whole numbers of 15 digits."""
    decimals = _TYPED_DIGITS - 1 - math.floor(math.log10(largest or 1.0))
    return 10.0 ** min(max(decimals, 0), _LARGEST_EXACT_POWER_OF_TEN)


def _round_trips(problem: Problem, tens: Floats) -> list[list[bool]]:
    """For each set of tens, whether each row holds only whole multiples of 1 / ten."""
    holds = np.ones(tens.shape[:2], dtype=bool)
    for block in source_blocks(problem):
        holds &= (np.rint(block * tens) / tens == block).all(axis=2)
        if not holds.any():
            break
    return list(holds.tolist())


@dataclass(frozen=True)
class Basis:
    problem: Problem
    scales: list[Scale]  # one per term, then y's

    @cached_property
    def powers(self) -> list[int]:
        return [term.power for term in self.problem.terms] + [1]

    def columns(self, x: Floats) -> Floats:
        """The working values of 1 and of each term, a row each, at the points `x`."""
        block = np.ones((len(self.scales), len(x)))
        for row, source in enumerate(self.problem.term_sources(x), start=1):
            block[row] = self.scales[row - 1].to_working(source)
            if self.powers[row - 1] > 1:
                block[row] *= block[row - 1]
        return block

    def rounding(self, norms: list[float]) -> Floats:
        """How far the rounding of the inputs may have moved each working column, given their norms."""
        moved = [0.0]
        for column, (scale, power) in enumerate(zip(self.scales, self.powers, strict=True), start=1):
            offset = abs(scale.offset) if scale.is_rounded else 0.0
            if power == 1:
                moved.append(norms[column] + offset * norms[0])
            else:
                moved.append(moved[-1] + (1 + offset) * norms[column - 1])
        return np.multiply(moved, ROUNDOFF, dtype=np.float64)

    def to_users_columns(self, combinations: NDArray[Any]) -> NDArray[Any]:
        """Rewrite combinations of the working columns, one a row, in the user's 1, terms and y.

        The array holds Decimals, or floats if the scales only shift.
        """
        number: Any = Decimal if combinations.dtype == object else float
        result = combinations.copy()
        polynomial: list[Any] = []
        for column, (scale, power) in enumerate(zip(self.scales, self.powers, strict=True), start=1):
            slope, offset = number(scale.slope), number(scale.offset)
            factor = [1] if power == 1 else polynomial
            polynomial = [offset * a + slope * b for a, b in zip([*factor, 0], [0, *factor], strict=True)]
            share = combinations[:, column]
            result[:, column] = polynomial[-1] * share
            for lower, coefficient in enumerate(polynomial[:-1]):
                if coefficient:
                    result[:, column - power + lower if lower else 0] += coefficient * share
        return result
