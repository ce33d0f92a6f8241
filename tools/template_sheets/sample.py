"""The made-up data that the template opens with, and the arithmetic behind its cached values."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import floor, fsum, log10
from statistics import fmean, linear_regression

from scipy.special import fdtrc

X_NAME, Y_NAME = "Hours studied", "Quiz score"
X = (1.2, 1.8, 2.3, 2.9, 3.4, 3.9, 4.3, 4.9, 5.4, 5.8, 6.4, 7.1, 7.6, 8.2, 8.8, 9.5)
Y = (9.6, 33.1, 19.7, 12.2, 7.0, 29.0, 28.4, 24.1, 40.4, 18.4, 29.5, 46.1, 32.7, 43.4, 20.9, 38.2)
N = len(X)


@dataclass(frozen=True)
class Line:
    slope: float
    intercept: float
    mean_y: float
    to_mean: list[float]
    to_line: list[float]
    fitted: list[float]
    ss_mean: float
    ss_fit: float
    r_squared: float
    f: float


def fit_line(y: Sequence[float]) -> Line:
    """The lesson's steps for y on the sample's x."""
    slope, intercept = linear_regression(X, y)
    fitted = [intercept + slope * x for x in X]
    to_mean = [value - fmean(y) for value in y]
    to_line = [value - on_line for value, on_line in zip(y, fitted, strict=True)]
    ss_mean, ss_fit = fsum(d * d for d in to_mean), fsum(d * d for d in to_line)
    r_squared, f = (ss_mean - ss_fit) / ss_mean, (ss_mean - ss_fit) / (ss_fit / (N - 2))
    return Line(slope, intercept, fmean(y), to_mean, to_line, fitted, ss_mean, ss_fit, r_squared, f)


def tail(f: float, rows: int = N) -> float:
    return float(fdtrc(1, rows - 2, f))


def rounded(value: float, digits: int) -> str:
    """What `page.rounded` gives in a sentence."""
    return f"{round(value, digits - 1 - floor(log10(abs(value)))):.15g}"


LINE = fit_line(Y)
P_VALUE = tail(LINE.f)
