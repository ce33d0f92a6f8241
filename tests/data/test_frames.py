import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from linreg_xl import RegressionError, fit

Y, X = [2.0, 4.0, 5.0, 4.0, 7.0, 8.0], [1, 2, 3, 4, 5, 6]
LINE = stats.linregress(X, Y)


@pytest.mark.parametrize(
    "x",
    [
        [*X, None],
        np.array([*X, np.nan]),
        np.ma.masked_equal([*X, 0], 0),
        pd.Series([*X, None], dtype="Int64"),
        pd.Series([*map(str, X), None]),
        pd.DataFrame({"x": [*X, np.nan]}),
        pd.Series([*pd.date_range("1899-12-31", periods=6), pd.NaT]),
        pd.DatetimeIndex([*pd.date_range("1899-12-31", periods=6), pd.NaT]),
        pd.Series([*pd.period_range("1899-12-31", periods=6), pd.NaT]),
        [*X, pd.NA],
    ],
    ids=["list", "array", "masked", "nullable", "text", "frame", "dates", "index", "periods", "NA"],
)
def test_a_missing_value_leaves_its_row_out(x):
    model = fit([*Y, 99.0], x)
    assert model.coefficients == pytest.approx([LINE.intercept, LINE.slope], rel=1e-14)
    assert model.standard_errors == pytest.approx([LINE.intercept_stderr, LINE.stderr], rel=1e-14)
    assert (model.n, model.left_out) == (6, [(7, "x is blank")])


@pytest.mark.parametrize("row", [0, 77_777])
@pytest.mark.parametrize("side", [0, 1])
def test_a_large_input_is_checked_as_a_small_one_is(row, side):
    data = np.random.default_rng(0).normal(size=(2, 150_000))
    wanted = stats.linregress(*np.delete(data, row, axis=1)[::-1])
    data[side, row] = np.nan
    model = fit(*data)
    assert (model.n, model.coefficients[1]) == (149_999, pytest.approx(wanted.slope))
    data[side, row] = np.inf
    with pytest.raises(RegressionError, match=f"Row {row + 1:,} of . is too large"):
        fit(*data)


def test_terms_are_named_for_their_columns_levels_and_powers():
    frame = pd.DataFrame({"y": Y, "ads": X, "shop": pd.Categorical([7, 10, 7, 10, 10, 7])})
    assert fit(frame.y, frame[["ads", "shop"]], degree=2).terms == [
        "Intercept",
        "ads",
        "ads²",
        "shop: 10 vs 7",
    ]
    assert fit(frame.y, frame[["shop"]], intercept=False).terms == ["shop: 7", "shop: 10"]


def test_a_pandas_category_is_a_category():
    assert fit(Y, pd.Categorical([1, 2, 3] * 2)).terms == ["Intercept", "x: 2 vs 1", "x: 3 vs 1"]
    assert fit(Y, pd.cut(pd.Series(X), [0, 3, 6])).coefficients == pytest.approx([11 / 3, 8 / 3])


@pytest.mark.parametrize("options", [{"intercept": None}, {"degree": None}, {"degree": 13}])
def test_a_bad_option_is_refused(options):
    with pytest.raises(RegressionError, match="must be"):
        fit(Y, X, **options)


def test_what_is_undefined_is_nan():
    model = fit(Y[:2], X[:2])
    assert model.r_squared == 1 and math.isnan(model.f) and math.isnan(model.p_value)


def test_a_later_change_to_the_input_changes_no_result():
    y, x = np.array(Y), np.array(X, dtype=float)
    model = fit(y, x)
    y[:], x[:] = 0, 0
    assert [model.coefficients[1], model.p_value] == pytest.approx([LINE.slope, LINE.pvalue])


@pytest.mark.parametrize(
    ("y", "x", "message"),
    [
        (Y, X[1:], "6 rows and x has 5"),
        (Y, [3] * 6, "No predictor varies"),
        (Y, [*X[1:], math.inf], "Row 6 of x is too large"),
        (Y, 5, "must be a column"),
        (Y, [object()] * 6, "cannot hold"),
        (Y, [1j] * 6, "cannot hold"),
        (pd.Series(Y), pd.Series(X)[::-1], "indexes differ"),
        (["Yes", "No"] * 3, X, 'y holds the text "Yes"'),
        ([], [], "at least 2 complete rows"),
    ],
)
def test_bad_input_raises_one_exception_with_a_plain_message(y, x, message):
    with pytest.raises(RegressionError, match=message):
        fit(y, x)
