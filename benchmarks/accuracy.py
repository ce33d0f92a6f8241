"""Correct digits on NIST's 22 sets, for us and three peers: python -m benchmarks.accuracy FOLDER"""

import argparse
import tempfile
import warnings
from pathlib import Path

import numpy as np
import statsmodels.api as sm

from linreg_xl.data.cells import column_letters
from tests import nist
from tests.calc.office import Office


def design(reference):
    """The columns that a peer's user would build by hand, without the ones."""
    if isinstance(reference.x[0][0], str):
        levels = np.unique([level for (level,) in reference.x], return_inverse=True)[1]
        return np.eye(levels.max() + 1)[levels][:, 1:]
    return np.hstack([np.array(reference.x) ** power for power in range(1, reference.degree + 1)])


def with_ones(reference):
    return sm.add_constant(design(reference)) if reference.intercept else design(reference)


def answers(coefficients, errors, r_squared, explained, unexplained, f):
    return {
        "coefficients": list(coefficients),
        "standard_errors": list(errors),
        "r_squared": [r_squared],
        "sums_of_squares": [explained, unexplained],
        "f": [f],
    }


def by_numpy(reference):
    x, y = with_ones(reference), np.ravel(reference.y)
    coefficients = np.linalg.lstsq(x, y)[0]
    unexplained = np.sum((y - x @ coefficients) ** 2)
    total = np.sum((y - y.mean() * reference.intercept) ** 2)
    variance = unexplained / (len(y) - x.shape[1])
    errors = np.sqrt(variance * np.sum(np.linalg.pinv(x) ** 2, axis=1))
    f = (total - unexplained) / (x.shape[1] - reference.intercept) / variance
    return answers(coefficients, errors, 1 - unexplained / total, total - unexplained, unexplained, f)


def by_statsmodels(reference):
    fit = sm.OLS(np.ravel(reference.y), with_ones(reference)).fit()
    return answers(fit.params, fit.bse, fit.rsquared, fit.ess, fit.ssr, fit.fvalue)


def by_linest(reference, office):
    x = design(reference)
    n, width = x.shape
    with office.new() as book:
        book.set("A1", np.hstack([reference.y, x]).tolist())
        block = f"AA1:{column_letters(27 + width)}5"
        ranges = f"A1:A{n};B1:{column_letters(width + 1)}{n}"
        book.enter_array(block, f"=LINEST({ranges};{int(reference.intercept)};1)")
        table = book.get(block)
    first = 0 if reference.intercept else 1
    return answers(table[0][::-1][first:], table[1][::-1][first:], table[2][0], *table[4][:2], table[3][0])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the folder with NIST's .dat files")
    folder = parser.parse_args().folder
    warnings.simplefilter("ignore")
    print("| Set | linreg_xl | numpy | statsmodels | Calc LINEST |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as profile, Office(Path(profile)) as office:
        for name in nist.REGRESSION_SETS + nist.ANOVA_SETS:
            reference = nist.read(folder / f"{name}.dat")
            found = [solver(reference) for solver in (nist.our_answers, by_numpy, by_statsmodels)]
            found.append(by_linest(reference, office))
            print(
                f"| {name} | "
                + " | ".join(f"{nist.fewest_digits(reference, one):.1f}" for one in found)
                + " |"
            )


if __name__ == "__main__":
    main()
