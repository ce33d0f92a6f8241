"""A regression to be fitted: complete rows of numbers, and the terms made from them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Mask: TypeAlias = NDArray[np.bool_]

# Few enough for the cache, and for sums of 40-bit products to be exact in doubles.
CHUNK_ROWS = 4096


class Term(NamedTuple):
    """One column of the model: a power of a numeric predictor, or one level of a category."""

    predictor: int
    power: int = 1
    level: int | None = None


def chunks(rows: int) -> Iterator[slice]:
    return (slice(start, start + CHUNK_ROWS) for start in range(0, rows, CHUNK_ROWS))


@dataclass(frozen=True)
class Problem:
    """`x` has a column per predictor. A category holds level numbers, and `levels` says how many.

    All values are finite and all weights positive. `levels` is 0 for a numeric predictor.
    """

    y: Floats
    x: Floats
    levels: tuple[int, ...]
    intercept: bool = True
    weights: Floats | None = None
    degree: int = 1

    @property
    def n(self) -> int:
        return len(self.y)

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        terms: list[Term] = []
        has_baseline = self.intercept
        for predictor, count in enumerate(self.levels):
            if count:
                # Without an intercept the first category keeps every level, as in R.
                # A lone level keeps its term too, so that it shows as redundant.
                first = int(has_baseline and count > 1)
                terms += [Term(predictor, level=level) for level in range(first, count)]
                has_baseline = True
            else:
                terms += [Term(predictor, power) for power in range(1, self.degree + 1)]
        return tuple(terms)

    def term_sources(self, x: Floats) -> Floats:
        """A row per term: 1 or 0 for a level, and the predictor itself for each of its powers."""
        if self.degree == 1 and not any(self.levels):
            return x.T
        sources = x.T[[term.predictor for term in self.terms]]
        for row, term in zip(sources, self.terms, strict=True):
            if term.level is not None:
                row[:] = row == term.level
        return sources

    def take(self, rows: Indices) -> "Problem":
        weights = None if self.weights is None else self.weights[rows]
        return Problem(self.y[rows], self.x[rows], self.levels, self.intercept, weights, self.degree)
