"""The functions that give one number, or one short row."""

from linreg_xl.functions.arguments import Data, Model, fit_of, per_coefficient, read
from linreg_xl.functions.examples import example
from linreg_xl.functions.registry import Table, worksheet_function
from linreg_xl.version import __version__


@worksheet_function(example("A1:A9, B1:C9"))
def lr_slope(data: Data, model: Model) -> Table:
    """The slope of the least-squares line. With several terms, a row of slopes in the order of the input."""
    fit = fit_of(data, model)
    return [per_coefficient(fit, fit.coefficients)[1:]]


@worksheet_function(example())
def lr_intercept(data: Data, model: Model) -> float:
    """The fitted y where every predictor is 0."""
    return float(fit_of(data, model).coefficients[0])


@worksheet_function(example())
def lr_rsq(data: Data, model: Model) -> float:
    """R squared: the share of the variation in y that the fit explains, from 0 to 1.

    Without an intercept, variation is measured from 0 and not from the mean, as in LINEST and R.
    """
    return fit_of(data, model).r_squared


@worksheet_function(example("A1:A9, B1:C9"))
def lr_adjrsq(data: Data, model: Model) -> float:
    """R squared adjusted for the number of terms, so that a useless predictor does not raise it."""
    return fit_of(data, model).adjusted_r_squared


@worksheet_function(example())
def lr_f(data: Data, model: Model) -> float:
    """F: the variation in y that the fit explains over what it does not, each per degree of freedom."""
    return fit_of(data, model).f


@worksheet_function(example())
def lr_pvalue(data: Data, model: Model) -> float:
    """The p-value of the fit: how often data with no relation would give an F at least this large."""
    return fit_of(data, model).p_value


@worksheet_function(example())
def lr_steyx(data: Data, model: Model) -> float:
    """The standard error of the fit: the typical distance of y from its fitted value."""
    return fit_of(data, model).standard_error


@worksheet_function(example())
def lr_n(data: Data, model: Model) -> float:
    """The number of rows used. LR_CHECK says which were left out, and why."""
    return read(data, model).problem.n


@worksheet_function(example())
def lr_df(data: Data, model: Model) -> Table:
    """The two degrees of freedom of F, side by side: p_fit - p_mean, and n - p_fit.

    p_fit and p_mean are no p-values. They count parameters: 2 for a line, and 1 for the mean.
    """
    fit = fit_of(data, model)
    return [[fit.df_model, fit.df_residual]]


@worksheet_function(example())
def lr_ssmean(data: Data, model: Model) -> float:
    """SS(mean): the sum of the squared distances of y from its mean."""
    return fit_of(data, model).ss_mean


@worksheet_function(example())
def lr_ssfit(data: Data, model: Model) -> float:
    """SS(fit): the sum of the squared distances of y from the fitted line."""
    return fit_of(data, model).ss_fit


@worksheet_function(example())
def lr_varmean(data: Data, model: Model) -> float:
    """var(mean): SS(mean) divided by the number of rows."""
    return fit_of(data, model).var_mean


@worksheet_function(example())
def lr_varfit(data: Data, model: Model) -> float:
    """var(fit): SS(fit) divided by the number of rows."""
    return fit_of(data, model).var_fit


@worksheet_function(example(""))
def lr_version() -> str:
    """The version of linreg_xl that is answering."""
    return __version__
