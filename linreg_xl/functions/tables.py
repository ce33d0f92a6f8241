"""The functions that give a table about one fit. The report prints the same tables."""

from typing import Annotated

from linreg_xl.core.fit import Fit, least_squares
from linreg_xl.core.inference import CoefficientTable, ErrorKind, coefficient_table
from linreg_xl.core.rows import RowView
from linreg_xl.data.dataset import Dataset
from linreg_xl.functions.arguments import (
    Confidence,
    Data,
    Model,
    as_rows,
    fit_of,
    per_coefficient,
    per_input_row,
    read,
)
from linreg_xl.functions.examples import example
from linreg_xl.functions.registry import Table, worksheet_function


def uncentred(fit: Fit, name: str) -> str:
    """A statistic's label, which says so if it is measured from 0."""
    return name if fit.problem.intercept else f"{name} (uncentred)"


def step_rows(fit: Fit) -> Table:
    return [
        ["n", fit.n],
        [uncentred(fit, "SS(mean)"), fit.ss_mean],
        [uncentred(fit, "var(mean)"), fit.var_mean],
        ["SS(fit)", fit.ss_fit],
        ["var(fit)", fit.var_fit],
        [uncentred(fit, "R Square"), fit.r_squared],
        ["p_fit - p_mean", fit.df_model],
        ["n - p_fit", fit.df_residual],
        [uncentred(fit, "F"), fit.f],
        ["P-value", fit.p_value],
    ]


def anova_rows(fit: Fit) -> Table:
    return [
        ["Regression", fit.df_model, fit.ss_explained, fit.ms_explained, fit.f, fit.p_value],
        ["Residual", fit.df_residual, fit.ss_fit, fit.ms_residual, "", ""],
        [uncentred(fit, "Total"), fit.n - fit.p_mean, fit.ss_mean, "", "", ""],
    ]


def coefficient_rows(dataset: Dataset, fit: Fit, table: CoefficientTable) -> Table:
    columns = [per_coefficient(fit, values) for values in table]
    rows = as_rows(dataset.term_names, *columns)
    # The intercept keeps its row when it is held at 0, so that every term keeps its own.
    rows[0] = [*rows[0][:-1], ""] if fit.problem.intercept else ["Intercept", 0.0, *[""] * 6]
    return rows


@worksheet_function(example())
def lr_summary(data: Data, model: Model) -> Table:
    """Each step from the number of rows to the p-value, as label and value."""
    return step_rows(fit_of(data, model))


@worksheet_function(example("A1:A9, B1:D9"))
def lr_coef(
    data: Data,
    model: Model,
    confidence: Confidence = 0.95,
    errors: Annotated[
        ErrorKind, '"classic" if left out; "HC3" for unequal spread; "HAC" (Newey-West) for a time series.'
    ] = "classic",
) -> Table:
    """The intercept and each term, with standard error, t, p-value, confidence limits and VIF.

    Without an intercept its row stays, with a coefficient of 0. `"HAC"` takes the rows used in their
    order, with Bartlett weights over floor(4 × (n / 100)^(2/9)) lags and no small-sample factor.
    Every kind is tested against t with n − p_fit degrees of freedom.
    """
    dataset = read(data, model)
    fit = least_squares(dataset.problem)
    rows = coefficient_rows(dataset, fit, coefficient_table(fit, confidence, errors))
    return [["Term", "Coefficient", "Standard Error", "t Stat", "P-value", "Lower", "Upper", "VIF"], *rows]


@worksheet_function(example())
def lr_anova(data: Data, model: Model) -> Table:
    """The analysis of variance: the regression, the residual and the total."""
    return [["Source", "df", "SS", "MS", "F", "P-value"], *anova_rows(fit_of(data, model))]


@worksheet_function(example())
def lr_fitted(data: Data, model: Model) -> Table:
    """The fitted value of each row, shaped like known_y. A header or a row not used gets empty text."""
    dataset = read(data, model)
    fitted = RowView(least_squares(dataset.problem)).fitted
    return data.known_y.shape_like(per_input_row(data, dataset, fitted.tolist()))


@worksheet_function(example())
def lr_residuals(data: Data, model: Model) -> Table:
    """Each y less its fitted value, shaped like known_y. A header or a row not used gets empty text."""
    dataset = read(data, model)
    residuals = RowView(least_squares(dataset.problem)).residuals
    return data.known_y.shape_like(per_input_row(data, dataset, residuals.tolist()))


@worksheet_function(example())
def lr_influence(data: Data, model: Model) -> Table:
    """For each row: its leverage, its studentized residual and Cook's distance.

    The residual is held against the fit without its row, as R's `rstudent` does. At a leverage of 1
    the last two are #DIV/0!.
    """
    dataset = read(data, model)
    influence = RowView(least_squares(dataset.problem)).influence()
    return as_rows(*(per_input_row(data, dataset, values) for values in influence.T.tolist()))
