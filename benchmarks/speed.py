"""Our time against each peer's, within one run: python -m benchmarks.speed"""

import itertools
import time

import numpy as np
import pandas as pd
import statsmodels.api as sm
from scipy import stats

from linreg_xl import evaluate, fit

SECONDS_A_ROW = 3


def sample(rows, predictors):
    generator = np.random.default_rng(rows + predictors)
    x = generator.normal(50, 10, (rows, predictors))
    return x @ generator.normal(size=predictors) + generator.normal(100, 20, rows), x


def compare(work, ours, peer_name, peer, target):
    """The two sides take turns, and each counts with its best time."""
    best, end = [np.inf, np.inf], time.perf_counter() + SECONDS_A_ROW
    for turn in itertools.count(1):
        for side, run in enumerate((ours, peer)):
            start = time.perf_counter()
            run()
            best[side] = min(best[side], time.perf_counter() - start)
        if turn >= 3 and time.perf_counter() > end:
            break
    ratio = best[1] / best[0]
    print(f"| {work} | {best[0] * 1e3:,.1f} ms | {peer_name} | {ratio:.2f}× | {target}× |", flush=True)


def fit_in_full(y, x):
    model = fit(y, x)
    return model.coefficients, model.standard_errors, model.r_squared, model.p_value


def ols_in_full(y, x_with_ones):
    model = sm.OLS(y, x_with_ones).fit()
    return model.params, model.bse, model.rsquared, model.f_pvalue


def one_predictor():
    y, x = sample(1_000_000, 1)
    x = x.ravel()
    compare(
        "`fit`, 1,000,000 × 1", lambda: fit_in_full(y, x), "linregress", lambda: stats.linregress(x, y), 2
    )


def many_predictors(rows, predictors, target):
    y, x = sample(rows, predictors)
    with_ones, work = sm.add_constant(x), f"`fit`, {rows:,} × {predictors}"
    compare(work, lambda: fit_in_full(y, x), "statsmodels OLS", lambda: ols_in_full(y, with_ones), target)
    if target > 1:
        compare(work, lambda: fit_in_full(y, x), "a bare X'X", lambda: x.T @ x, 0.4)


def cells():
    y, x = sample(100_000, 1)
    y, x = y[:, None].tolist(), x.tolist()
    compare(
        "`LR_PVALUE`, 100,000 rows of cells",
        lambda: evaluate("LR_PVALUE", y, x),
        "`np.array` and linregress",
        lambda: stats.linregress(np.array(x).ravel(), np.array(y).ravel()),
        1,
    )


def groups():
    y, x = sample(100_000, 1)
    frame = pd.DataFrame({"y": y, "x": x.ravel(), "group": [f"T{row % 2_000}" for row in range(len(y))]})
    ranges = [[[cell] for cell in frame[name].tolist()] for name in frame]
    compare(
        "`LR_BY`, 100,000 rows in 2,000 groups",
        lambda: evaluate("LR_BY", *ranges),
        "groupby and linregress",
        lambda: [stats.linregress(part["x"], part["y"]) for _, part in frame.groupby("group")],
        2,
    )


def shuffles():
    y, x = sample(100, 1)
    centred = x.ravel() - x.mean()
    ranges = y[:, None].tolist(), x.tolist()

    def explained(shuffled, axis):
        return np.abs(shuffled @ centred)

    options = {"permutation_type": "pairings", "n_resamples": 10_000, "alternative": "greater", "rng": 1}
    compare(
        "10,000 shuffles of 100 rows",
        lambda: evaluate("LR_PSIM", *ranges, 10_000, 1, "shuffle"),
        "permutation_test, vectorized",
        lambda: stats.permutation_test((y,), explained, vectorized=True, **options),
        1.5,
    )


def main():
    print("| Work | Our time | Against | Their time / ours | Target |\n|---|--:|---|--:|--:|")
    one_predictor()
    many_predictors(100_000, 20, 10)
    many_predictors(1_000_000, 10, 10)
    many_predictors(1_000, 64, 1)
    cells()
    groups()
    shuffles()


if __name__ == "__main__":
    main()
