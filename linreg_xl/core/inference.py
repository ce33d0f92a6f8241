"""Tests and intervals for the coefficients, and the comparison of two models."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from linreg_xl.core.distributions import f_tail, t_critical, t_two_sided
from linreg_xl.core.errors import Undefined, Unreadable
from linreg_xl.core.fit import RESULT_PRECISION, Fit, least_squares, solve
from linreg_xl.core.problem import Floats, Mask, Problem, chunks
from linreg_xl.core.rows import RowView
from linreg_xl.core.solution import ROUNDING_ALLOWANCE

ErrorKind: TypeAlias = Literal["classic", "HC3", "HAC"]


class CoefficientTable(NamedTuple):
    """Each array is laid out as `Fit.coefficients` is."""

    estimates: Floats
    standard_errors: Floats
    t: Floats
    p_values: Floats
    lower: Floats
    upper: Floats
    vif: Floats


@np.errstate(invalid="ignore", divide="ignore", over="ignore")
def coefficient_table(fit: Fit, confidence: float = 0.95, errors: ErrorKind = "classic") -> CoefficientTable:
    estimates, spreads = fit.coefficients, fit.standard_errors
    if errors != "classic" and fit.exact_ss_fit:
        spreads = spreads * _robust_factors(RowView(fit), errors)
    t = np.where(spreads > 0, estimates / spreads, np.nan)
    p_values = t_two_sided(t, fit.df_residual)
    if fit.is_perfect and fit.df_residual:
        p_values = np.where(_exceeds_rounding(fit), 0.0, np.nan)
    margins = t_critical(confidence, fit.df_residual) * spreads
    limits = estimates - margins, estimates + margins
    return CoefficientTable(estimates, spreads, t, p_values, *limits, variance_inflation(fit))


def _exceeds_rounding(fit: Fit) -> Mask:
    """Which coefficients of a perfect fit are more than the inputs' rounding could produce."""
    solution = fit.solution
    noise = ROUNDING_ALLOWANCE * float(np.abs(solution.combinations[-1].astype(float)) @ solution.rounding)
    exceeds = np.zeros(len(fit.unit_variances), dtype=bool)
    with localcontext(RESULT_PRECISION):
        noise_ss = (Decimal(noise) / fit.combinations[-1, -1]) ** 2 * solution.total_weight
        for column in solution.kept:
            exceeds[column] = fit.exact_coefficients[column] ** 2 > noise_ss * fit.unit_variances[column]
    return exceeds


def newey_west_lags(n: int) -> int:
    return int(4 * (n / 100) ** (2 / 9))


def _robust_factors(view: RowView, errors: ErrorKind) -> Floats:
    """Each sandwich standard error over the classic one."""
    directions = view.coefficient_directions()
    residuals = view.scaled_residuals / view.freedom if errors == "HC3" else view.scaled_residuals
    lags = newey_west_lags(view.fit.n) if errors == "HAC" else 0
    variances, earlier = np.zeros(len(directions)), np.zeros((len(directions), lags))
    for rows in chunks(view.fit.n):
        scores = directions @ view.orthonormal(rows) * residuals[rows]
        series, length = np.hstack([earlier, scores]), scores.shape[1]
        variances += np.square(scores).sum(axis=1)
        for lag in range(1, lags + 1):
            lagged = series[:, lags - lag : lags - lag + length]
            variances += 2 * (1 - lag / (lags + 1)) * (scores * lagged).sum(axis=1)
        earlier = series[:, length:]
    return np.sqrt(variances)


def variance_inflation(fit: Fit) -> Floats:
    """Per term, how many times its variance is raised by its likeness to the other terms."""
    problem = fit.problem
    inflation = np.full(len(fit.unit_variances), np.nan)
    heaviest = 1.0 if problem.weights is None else float(problem.weights.max())
    weights = None if problem.weights is None else problem.weights / heaviest
    for column in fit.solution.kept[fit.p_mean :]:
        term = problem.terms[column - 1]
        values = problem.x[:, term.predictor]
        if term.level is not None:
            values = (values == term.level).astype(float)
        exponent = math.frexp(np.abs(values).max())[1]
        values = np.ldexp(values, -exponent) ** term.power
        if problem.intercept:
            values -= np.average(values, weights=weights)
        with localcontext(RESULT_PRECISION):
            ss = Decimal(float(values @ (values if weights is None else values * weights))) * Decimal(
                heaviest
            )
            inflation[column] = ss * Decimal(4) ** (exponent * term.power) * fit.unit_variances[column]
    # One term alone has nothing to be like.
    return np.where(np.isnan(inflation), np.nan, 1.0) if fit.df_model == 1 else np.maximum(inflation, 1.0)


@dataclass(frozen=True)
class Comparison:
    f: float
    df_added: int
    df_residual: int
    p_value: float
    r_squared_gain: float


def compare(small: Problem, large: Problem) -> Comparison:
    """The F test of what `large` adds to `small`, on the same rows."""
    small_fit, large_fit = least_squares(small), least_squares(large)
    both = replace(large, x=np.hstack([large.x, small.x]), levels=large.levels + small.levels)
    if len(solve(both).kept) > large_fit.p_fit:
        raise Unreadable("The models are not nested: the large one must hold every column of the small one.")
    df_added, df_residual = large_fit.p_fit - small_fit.p_fit, large_fit.df_residual
    if not df_added:
        raise Undefined("The large model adds nothing to the small one.")
    gain = math.nan if large_fit.is_constant else small_fit.unexplained_share - large_fit.unexplained_share
    gain = float(np.maximum(gain, 0.0))
    if large_fit.exact_ss_fit:
        f = (gain / df_added) / (large_fit.unexplained_share / df_residual)
        return Comparison(f, df_added, df_residual, float(f_tail(f, df_added, df_residual)), gain)
    return Comparison(math.nan, df_added, df_residual, 0.0 if gain > 0 and df_residual else math.nan, gain)
