"""Least squares in plain doubles for large inputs. It answers only when sure of 12 digits."""

import math

import numpy as np

from linreg_xl.core.basis import ROUNDOFF, Basis, Scale
from linreg_xl.core.problem import Floats, Problem
from linreg_xl.core.solution import Solution

# A margin below 1e-12, since the estimate is a typical error and not a bound.
_TOLERANCE = 3e-13
_SAMPLE_ROWS = 256
_BLOCK_VALUES = 65_536
# Chunks of 4,096 rows lose up to about 100 roundoffs / √rows of a sum of products.
_SUMMING_ERROR = 100.0
_SAFE_SQUARES = (1e-60, 1e60)


@np.errstate(all="ignore")  # an overflow fails the checks below
def solve_fast(problem: Problem) -> Solution | None:
    """The solution of a first-degree problem, or None where only the exact solver can be trusted."""
    centres = _centres(problem)
    gram = _gram(problem, centres)
    squares = gram.diagonal()
    if not (squares.min() > _SAFE_SQUARES[0] and squares.max() < _SAFE_SQUARES[1]):
        return None
    first = 0 if problem.intercept else 1
    try:
        factor = np.linalg.cholesky(gram[first:, first:])
    except np.linalg.LinAlgError:
        return None

    combinations, pivots = np.eye(len(gram)), squares.copy()
    combinations[first:, first:] = np.linalg.inv((factor / factor.diagonal()).T).T
    pivots[first:] = factor.diagonal() ** 2
    explained = float(np.square(factor[-1, 1 - first : -1]).sum())
    basis = Basis(problem, [Scale(centre=centre) for centre in centres.tolist()])
    rounding = basis.rounding(np.sqrt(squares / squares[0]).tolist())
    kept = list(range(first, len(gram) - 1))
    solution = Solution(basis, kept, combinations, pivots, explained, rounding, squares[0])
    return solution if _relative_error(solution, gram, centres) <= _TOLERANCE else None


def _centres(problem: Problem) -> Floats:
    """Near each column's mean, with so few bits that whole numbers stay exact."""
    if not problem.intercept:
        return np.zeros(len(problem.terms) + 1)
    sample = slice(None, None, max(1, problem.n // _SAMPLE_ROWS))
    block = np.concatenate([problem.term_sources(problem.x[sample]), problem.y[None, sample]])
    step = np.ldexp(1.0, np.frexp(np.ptp(block, axis=1))[1] - 6)
    return np.asarray(np.rint(block.mean(axis=1) / step) * step)


def _gram(problem: Problem, centres: Floats) -> Floats:
    size = len(centres) + 1
    step = max(_BLOCK_VALUES // size, 1024)
    buffer = np.ones((size, min(step, problem.n)))
    total, lost = np.zeros((size, size)), np.zeros((size, size))
    for start in range(0, problem.n, step):
        rows = slice(start, start + step)
        block = buffer[:, : len(problem.y[rows])]
        np.subtract(problem.term_sources(problem.x[rows]), centres[:-1, None], out=block[1:-1])
        np.subtract(problem.y[rows], centres[-1], out=block[-1])
        if problem.weights is not None:
            block[1:] *= np.sqrt(problem.weights[rows], out=block[0])
        # Kahan's summation, so that more chunks add no error.
        addend = block @ block.T - lost
        previous, total = total, total + addend
        lost = (total - previous) - addend
    return total


def _relative_error(solution: Solution, gram: Floats, centres: Floats) -> float:
    """The largest likely relative error in a coefficient, its variance, or a sum of squares."""
    kept, root_n = solution.kept, math.sqrt(solution.basis.problem.n)
    scale = np.sqrt(np.outer(gram.diagonal(), gram.diagonal()))
    # Typed decimals differ from their doubles, and far from 0 that outweighs the arithmetic.
    typing_error = solution.rounding / np.sqrt(gram.diagonal() / gram[0, 0])
    entry_error = np.add.outer(typing_error, typing_error) * (np.abs(gram) + scale / root_n)
    entry_variance = np.square(entry_error + ROUNDOFF * (np.abs(gram) + _SUMMING_ERROR * scale / root_n))

    orthonormal = solution.combinations[kept] / np.sqrt(solution.pivots[kept, None])
    residual = solution.combinations[-1]
    to_users = np.eye(len(gram))
    to_users[0, 1:] = -centres
    to_users = to_users[kept]
    influence = to_users @ orthonormal.T @ orthonormal
    equation_variance = entry_variance @ residual**2

    coefficients = np.sqrt(influence**2 @ equation_variance) / np.abs(to_users @ residual)
    variances = np.sqrt(((influence**2 @ entry_variance) * influence**2).sum(axis=1))
    variances /= (influence * to_users).sum(axis=1)
    unexplained = math.sqrt(residual**2 @ equation_variance) / solution.pivots[-1]
    explained = 2 * np.sqrt(residual[:-1] ** 2 @ equation_variance[:-1]) / solution.explained
    return float(np.max([coefficients.max(), variances.max(), unexplained, explained]))
