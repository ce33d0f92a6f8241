"""The Steps sheet: each step with its plain formula and its LR_ function, then the sums row by row."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from linreg_xl.workbooks import palette
from tools.template_sheets import reading, sample
from tools.template_sheets.page import (
    AMOUNT,
    HEADER,
    HEADING,
    KEY,
    LEFT,
    NO_POINT,
    P_VALUE,
    QUIET,
    RIGHT,
    RULED,
    SHARE,
    WHOLE,
    Column,
    Page,
    Style,
    padded,
)
from tools.template_sheets.sample import LINE, N

WIDTHS = (16, 132, 125, 125, 130, 150, 145, 130, 188, 132)
TABLE_ROW = 21
NOT_LOADED = "add-in not loaded"
_CODE: Style = RULED | LEFT | QUIET | {"font_size": 10}


@dataclass(frozen=True)
class Step:
    label: str
    meaning: str
    name: str
    formula: str
    value: float
    function: str  # The add-in's, with {} for its arguments.
    style: Style
    undefined: str = "why_no_line"
    exact: str = "{}"  # Keeps rounding noise out of the formula's result.


# fmt: off
STEPS = (
    Step("n", "The rows that have a number for both x and y.",
         "n_rows", "COUNT(used_y)", N, "LR_N({})", WHOLE, undefined=""),
    Step("Mean of y", "The best guess at y if you ignore x.",
         "mean_y", "AVERAGE(used_y)", LINE.mean_y, "", AMOUNT),
    Step("Slope", "How far the least-squares line rises for each 1 of x.",
         "line_slope", "SLOPE(used_y,used_x)", LINE.slope, "LR_SLOPE({})", AMOUNT,
         exact="IF(y_is_constant,0,{})"),
    Step("Intercept", "The height of that line where x is 0.",
         "line_intercept", "mean_y-line_slope*AVERAGE(used_x)", LINE.intercept, "LR_INTERCEPT({})", AMOUNT),
    Step("SS(mean)", "The squared distances from the mean, added up.",
         "ss_mean", "SUM(squares_to_mean)", LINE.ss_mean, "LR_SSMEAN({})", AMOUNT,
         exact="IF(y_is_constant,0,{})"),
    Step("var(mean)", "The same per row: all the variation in y.",
         "var_mean", "ss_mean/n_rows", LINE.ss_mean / N, "LR_VARMEAN({})", AMOUNT),
    Step("SS(fit)", "The squared distances from the line, added up.",
         "ss_fit", "SUM(squares_to_line)", LINE.ss_fit, "LR_SSFIT({})", AMOUNT,
         exact="IF(fit_is_perfect,0,MIN({},ss_mean))"),
    Step("var(fit)", "The same per row: the variation that the line leaves.",
         "var_fit", "ss_fit/n_rows", LINE.ss_fit / N, "LR_VARFIT({})", AMOUNT),
    Step("R²", "The share of the variation in y that the line explains.",
         "r_squared", "(ss_mean-ss_fit)/ss_mean", LINE.r_squared, "LR_RSQ({})", SHARE | KEY,
         undefined="why_no_r_squared"),
    Step("df, explained", "Degrees of freedom: a line has 2 parameters, a mean 1.",
         "df_model", "2-1", 1, "INDEX(LR_DF({}),1)", WHOLE),
    Step("df, unexplained", "The rows left over after the line's 2 parameters.",
         "df_residual", "n_rows-2", N - 2, "INDEX(LR_DF({}),2)", WHOLE),
    Step("F", "Explained over unexplained variation, each per df.",
         "f_value", "((ss_mean-ss_fit)/df_model)/(ss_fit/df_residual)", LINE.f, "LR_F({})", AMOUNT | KEY,
         undefined="why_no_f"),
    Step("p-value", "The share of random data sets with an F at least as large.",
         "p_value", "_xlfn.F.DIST.RT(f_value,df_model,df_residual)", sample.P_VALUE, "LR_PVALUE({})",
         P_VALUE | KEY, undefined="why_no_p", exact="IF(fit_is_perfect,0,{})"),
)
# fmt: on


@dataclass(frozen=True)
class Plotted:
    """What the charts of the data draw."""

    x: Column
    y: Column
    to_mean: Column
    residual: Column
    fitted: Column
    x_ends: Column
    line_ends: Column


def write(page: Page) -> Plotted:
    page.title(
        "From distances to a p-value",
        "Each step by a plain formula, with the add-in's function beside it. The sums come from "
        "the table below.",
    )
    page.repeat_alert("B3:J3")
    reading.add_rows(page)
    reading.add_reasons(page)
    reading.add_alert(page)
    # Calc recalculates an array formula on opening, and with it the LR_ cells, which all refer to this one.
    page.working("add_in_loaded", "{=ISTEXT(IF(n_rows>=0,LR_VERSION()))}", False)
    _steps(page)
    _table(page)
    page.sheet.print_area(f"A1:J{TABLE_ROW + 19}")
    return _plotted(page)


def from_add_in(call: str, why_not: str) -> str:
    return f'IF(add_in_loaded,IFERROR({call},IF({why_not}="","add-in failed",{why_not})),"{NOT_LOADED}")'


def _steps(page: Page) -> None:
    page.heights(dict.fromkeys(range(4, 5 + len(STEPS)), 25))
    for cells, text in {
        "B4": "Step",
        "C4:E4": "What it is",
        "F4:G4": "Plain formula",
        "I4": "Add-in function",
    }.items():
        page.put(cells, text, HEADER | LEFT)
    for cell in ("H4", "J4"):
        page.put(cell, "Result", HEADER | RIGHT)
    for row, step in enumerate(STEPS, 5):
        band = {"bg_color": palette.PANEL} if "bg_color" in step.style else {}
        page.put(f"B{row}", step.label, RULED | LEFT | band | {"bold": True})
        page.put(f"C{row}:E{row}", step.meaning, RULED | LEFT | band)
        page.put(f"F{row}:G{row}", "=" + step.formula.removeprefix("_xlfn."), _CODE | band)
        formula = step.exact.format(step.formula)
        if step.undefined:
            formula = f'IF({step.undefined}<>"",{step.undefined},{formula})'
        page.formula(f"H{row}", formula, step.value, RULED | step.style, step.name)
        call = step.function.format("used_y,used_x")
        page.put(f"I{row}", call and f"={call}", _CODE | band)
        if call:
            beside = from_add_in(call, step.undefined or "why_no_line")
            page.formula(f"J{row}", beside, NOT_LOADED, RULED | step.style | {"bold": False})
        else:
            page.put(f"J{row}", "", RULED)
        for cell in (f"H{row}", f"J{row}"):
            page.when(cell, f"ISTEXT({cell})", QUIET | {"italic": True})
            if step.style["num_format"] == AMOUNT["num_format"]:
                page.fit_magnitude(cell)


def _table(page: Page) -> None:
    page.heights({TABLE_ROW - 3: 14, TABLE_ROW - 2: 28, TABLE_ROW - 1: 25})
    page.put(f"B{TABLE_ROW - 2}", "Row by row", HEADING)
    page.working("mean_x", 'IF(why_no_line<>"","",AVERAGE(used_x))', fmean(sample.X))
    page.working("n_usable", "MAX(used_so_far)", N)
    page.working("n_fitted", 'IF(why_no_line<>"",0,n_rows)', N)

    page.put(f"J{TABLE_ROW - 1}", "", HEADER)
    flush = RIGHT | {"indent": 0}  # Calc drops the indent where neighbours differ only in number format.

    def add(
        letter: str, heading: str, label: str, formula: str, values: Sequence[float], size: str = ""
    ) -> None:
        page.put(f"{letter}{TABLE_ROW - 1}", heading, HEADER | flush)
        page.column(
            label,
            f'IF({{row_number}}>{"n_fitted" if size else "n_usable"},"",{formula})',
            padded(values, reading.LAST_ROW, ""),
            letter=letter,
            style=AMOUNT | flush if size else flush,
            named=True,
        )
        if size:
            page.fit_magnitude(f"{letter}{TABLE_ROW}:{letter}{TABLE_ROW + reading.LAST_ROW - 1}", size)

    rows = range(reading.FIRST_ROW, reading.FIRST_ROW + N)
    spread, squared = "SQRT(N(var_mean))", "N(var_mean)"
    rise = "line_slope*({used_x}-mean_x)"
    add("B", "Row on Data", "source_row", "MATCH({row_number},used_so_far,0)", rows)
    add("C", "x", "used_x", "INDEX(read_x,{source_row})", sample.X)
    add("D", "y", "used_y", "INDEX(read_y,{source_row})", sample.Y)
    add("E", "y − mean", "to_mean", "{used_y}-mean_y", LINE.to_mean, spread)
    add("F", "(y − mean)²", "squares_to_mean", "{to_mean}^2", [d * d for d in LINE.to_mean], squared)
    # From the means, not the intercept, which cancels badly when x is far from 0, as dates are.
    add("G", "Line at x", "on_line", f"mean_y+{rise}", LINE.fitted, "size_y")
    add("H", "y − line", "to_line", f"{{to_mean}}-{rise}", LINE.to_line, spread)
    add("I", "(y − line)²", "squares_to_line", "{to_line}^2", [d * d for d in LINE.to_line], squared)


def _plotted(page: Page) -> Plotted:
    def add(label: str, count: str, formula: str, values: Sequence[float]) -> Column:
        points = padded(values, reading.LAST_ROW, NO_POINT)
        return page.column(label, f"IF({{row_number}}>{count},NA(),{formula})", points)

    x_ends = [min(sample.X), max(sample.X)]
    return Plotted(
        x=add("plot_x", "n_rows", "{used_x}", sample.X),
        y=add("plot_y", "n_rows", "{used_y}", sample.Y),
        to_mean=add("plot_to_mean", "n_fitted", "{to_mean}", LINE.to_mean),
        residual=add("plot_residual", "n_fitted", "IF(fit_is_perfect,0,{to_line})", LINE.to_line),
        fitted=add("plot_fitted", "n_fitted", "{on_line}", LINE.fitted),
        x_ends=page.column(
            "x_ends", [f"IF(n_fitted=0,NA(),{end}(used_x))" for end in ("MIN", "MAX")], x_ends, named=True
        ),
        line_ends=page.column(
            "line_ends",
            "IF(n_fitted=0,NA(),mean_y+line_slope*({x_ends}-mean_x))",
            [LINE.intercept + LINE.slope * x for x in x_ends],
        ),
    )
