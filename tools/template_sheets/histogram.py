"""The F histogram: from the add-in's simulation if it is loaded, and from the stored numbers if not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import floor, log10

from scipy.special import fdtri

from linreg_xl.core.simulation import bin_width
from linreg_xl.workbooks import palette
from tools.template_sheets import chance, charts, sample
from tools.template_sheets.page import NO_POINT, Column, Page, rounded
from tools.template_sheets.sample import LINE

BINS = 40
SIMULATION_ARGUMENTS = "used_y,used_x,runs,seed,method"
# Bars are drawn as strokes of a scatter line, so that F is a value axis: up, down, up and down in each bin.
_STROKES = (0.24, 0.41, 0.59, 0.76)
_STROKE_WIDTH = 1.5

_WIDTH = bin_width(LINE.f, 1, sample.N - 2, BINS)
_BEYOND = [sum(u <= sample.tail(edge * _WIDTH) for u in chance.UNIFORMS) for edge in range(BINS)] + [0]
HITS = sum(u <= sample.P_VALUE for u in chance.UNIFORMS)
_COUNTS = [this - following for this, following in pairwise(_BEYOND)]
_AT_LEAST = [max(0, min(count, HITS - above)) for count, above in zip(_COUNTS, _BEYOND[1:], strict=True)]
_EXPECTED = [chance.RUNS * (sample.tail(b * _WIDTH) - sample.tail((b + 1) * _WIDTH)) for b in range(BINS)]
_F_BIN = int(LINE.f / _WIDTH) + 1
_ZOOM = 0.7


@dataclass(frozen=True)
class View:
    """The bins from `first_bin` on."""

    name: str
    first_bin: str
    cached_first_bin: int


WHOLE_VIEW = View("whole", "1", 1)
TAIL_VIEW = View("tail", f"1+INT({_ZOOM}*(f_bin-1))", 1 + int(_ZOOM * (_F_BIN - 1)))


def add_counts(page: Page) -> None:
    _from_add_in(page)
    page.working("f_number", 'IF(why_no_draws<>"",0,IF(fit_is_perfect,1E+300,f_value))', LINE.f)
    page.working("stored_runs", f'IF(why_no_draws<>"",1,MIN(runs,{chance.STORED}))', chance.RUNS)
    _bin_width(page)
    page.working("f_bin", f"MIN({BINS},INT(f_number/bin_width)+1)", _F_BIN)
    # F.INV.RT(u) is at least some F exactly when u is at most that F's tail, so no draw needs inverting.
    draws = chance.uniform("INDEX(stored,1):INDEX(stored,stored_runs)")

    def stored_within(tail: str) -> str:
        return f'IF(OR(why_no_draws<>"",is_live),0,SUMPRODUCT(--({draws}<={tail})))'

    page.working("stored_hits", stored_within("p_value"), HITS)
    page.column("edge", None, range(BINS + 1))
    tails = [sample.tail(edge * _WIDTH) for edge in range(BINS + 1)]
    tail = 'IF(why_no_draws<>"",0,_xlfn.F.DIST.RT({edge}*bin_width,df_model,df_residual))'
    page.column("edge_tail", tail, tails, named=True)
    page.column("stored_beyond", [*[stored_within("{edge_tail}")] * BINS, "0"], _BEYOND, named=True)
    page.column("bin", "{edge}+1", range(1, BINS + 1))
    above = "INDEX(stored_beyond,{bin}+1)"
    count = f"IF(is_live,INDEX(live_bins,{{bin}}+1,3),{{stored_beyond}}-{above})"
    page.column("bin_count", count, _COUNTS, named=True)
    at_least = f"IF(is_live,INDEX(live_bins,{{bin}}+1,4),MAX(0,MIN({{bin_count}},stored_hits-{above})))"
    page.column("bin_at_least", at_least, _AT_LEAST, named=True)
    expected = "SUM(bin_count)*({edge_tail}-INDEX(edge_tail,{bin}+1))"
    page.column("bin_expected", expected, _EXPECTED, named=True)


def _from_add_in(page: Page) -> None:
    first, *_, last = (page.reserve("live_bins") for _ in range(5))
    cells = f"{first}{page.first_row}:{last}{page.first_row + BINS}"
    call = f"LR_FHIST({SIMULATION_ARGUMENTS},TRUE,,1,{BINS})"
    page.array(cells, f'IF(AND(add_in_loaded,why_no_draws=""),IFERROR({call},""),"")', "live_bins")
    page.working("is_live", "ISNUMBER(INDEX(live_bins,2,3))", False)


def _bin_width(page: Page) -> None:
    """The add-in's width, or else the one that its rule, `bin_width`, would give."""
    end = float(fdtri(1, sample.N - 2, 0.995))
    least = max(end, 1.1 * LINE.f) / BINS
    page.working("usual_end", 'IF(why_no_draws<>"",1,_xlfn.F.INV(0.995,df_model,df_residual))', end)
    page.working("least_width", f"MAX(usual_end,IF(f_number<=3*usual_end,1.1*f_number,0))/{BINS}", least)
    page.working("width_unit", "10^INT(LOG10(least_width))", 10.0 ** floor(log10(least)))
    page.column("round_widths", None, (1, 2, 2.5, 4, 5, 7.5, 10), named=True)
    width = "INDEX(round_widths,1+SUMPRODUCT(--(round_widths*width_unit<least_width)))*width_unit"
    page.working("bin_width", f"IF(is_live,INDEX(live_bins,2,2),{width})", _WIDTH)


def series(page: Page) -> dict[View, list[charts.Series]]:
    """For each view: the F curve, the tail's bars, the other bars, the curve again and the data's F."""
    steps = [
        (b + 1, b + at, up)
        for b in range(BINS)
        for stroke, at in enumerate(_STROKES)
        for up in ((1, 0) if stroke % 2 else (0, 1))
    ]
    for label, values in zip(("stroke_bin", "stroke_at", "stroke_up"), zip(*steps, strict=True), strict=True):
        page.column(label, None, values)
    x = page.column("stroke_x", "{stroke_at}*bin_width", [at * _WIDTH for _, at, _ in steps])
    middles = page.column("bin_middle", "({bin}-0.5)*bin_width", [(b + 0.5) * _WIDTH for b in range(BINS)])
    f_x = page.column("f_x", f'IF(why_no_draws<>"",NA(),MIN(f_number,{BINS}*bin_width))', [LINE.f] * 2)
    f_name = page.working(
        "f_name",
        f'IF(why_no_draws<>"","Your F",IF(f_number>{BINS}*bin_width,"Your F: off the scale",'
        f'"Your F = "&{rounded("f_number", 3)}))',
        f"Your F = {sample.rounded(LINE.f, 3)}",
    )
    drawn = {}
    for view in (WHOLE_VIEW, TAIL_VIEW):
        tail, body, curve, f_y = _heights(page, view, [(b, up) for b, _, up in steps])
        # Calc draws the first series in front and Excel the last, so the curve is both.
        distribution = charts.line(middles, curve, "F distribution", palette.NAVY, 1.5)
        drawn[view] = [
            distribution,
            charts.line(x, tail, "At least your F", palette.ORANGE, _STROKE_WIDTH),
            charts.line(x, body, "Smaller F", palette.PALE_BLUE, _STROKE_WIDTH),
            distribution,
            charts.line(f_x, f_y, f_name, palette.ORANGE, 1.5, dash_type="dash"),
        ]
    return drawn


def _heights(page: Page, view: View, steps: Sequence[tuple[int, int]]) -> tuple[Column, ...]:
    first, start = f"{view.name}_first_bin", view.cached_first_bin
    page.working(first, f'IF(why_no_draws<>"",{BINS + 1},{view.first_bin})', start)
    count, at_least = "INDEX(bin_count,{stroke_bin})", "INDEX(bin_at_least,{stroke_bin})"
    in_view = f"{{stroke_bin}}>={first}"
    # The bin that holds the data's F has both colours, the tail's on top.
    tail = page.column(
        f"{view.name}_tail",
        f"IF(AND({in_view},OR({{stroke_bin}}>f_bin,{at_least}>0)),{count}-(1-{{stroke_up}})*{at_least},NA())",
        [_COUNTS[b - 1] - (1 - up) * _AT_LEAST[b - 1] if b >= _F_BIN else NO_POINT for b, up in steps],
    )
    body = page.column(
        f"{view.name}_body",
        f"IF(AND({in_view},{{stroke_bin}}<=f_bin),{{stroke_up}}*({count}-{at_least}),NA())",
        [up * (_COUNTS[b - 1] - _AT_LEAST[b - 1]) if start <= b <= _F_BIN else NO_POINT for b, up in steps],
    )
    curve = page.column(
        f"{view.name}_curve",
        f"IF({{bin}}>={first},{{bin_expected}},NA())",
        [expected if b >= start else NO_POINT for b, expected in enumerate(_EXPECTED, 1)],
    )
    tallest = f"MAX(INDEX(bin_count,{first}):INDEX(bin_count,{BINS}))"
    f_y = page.column(
        f"{view.name}_f_y",
        [f'IF(why_no_draws<>"",NA(),{end})' for end in ("0", tallest)],
        [0, max(_COUNTS[start - 1 :])],
    )
    return tail, body, curve, f_y
