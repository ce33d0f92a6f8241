"""The worker's memory and speed under a real, headless Calc: `python -m benchmarks.calc_worker`.

Every function's example is typed into a sheet, and the workbook is recalculated again and again.
"""

import sys
import tempfile
import time

import numpy as np

from linreg_xl import CellError
from linreg_xl.functions import FUNCTIONS
from tests.calc.office import find_soffice, office_with_extension
from tests.calc.typing_in import typed

MEMORY_CALLS = 10_000
# The allocator takes memory in steps of up to 1 MB.
FLAT_BYTES = 2_000_000


def memory_is_flat(office, book):
    for name, function in FUNCTIONS.items():
        book.document.Sheets.insertNewByName(name, 0)
        assert not isinstance(typed(book, name, function.example.arguments, None), CellError)
    (worker,) = office.workers()
    rounds = -(-MEMORY_CALLS // (4 * len(FUNCTIONS)))
    sizes = []
    for quarter in range(5):
        for _ in range(rounds if quarter else 1):
            book.recalculate()
        sizes.append(worker.memory_info().rss)
        print(
            f"After {quarter * rounds * len(FUNCTIONS):>6,} more calls: worker {sizes[-1] / 1e6:6.1f} MB, "
            f"Calc {worker.parent().memory_info().rss / 1e6:6.1f} MB"
        )
    return office.workers() == [worker] and max(sizes) - sizes[0] < FLAT_BYTES


def report_time(book, label, formula, copies):
    book.clear("D1:D1000")
    for row in range(1, copies + 1):
        book.enter(f"D{row}", formula)
    times = []
    for _ in range(5):
        began = time.perf_counter()
        book.recalculate()
        assert isinstance(book.get("D1"), float)
        times.append(time.perf_counter() - began)
    print(f"LR_PVALUE on {label:<30}{min(times) / copies * 1e3:>10.2f} ms")


def main():
    if not find_soffice():
        sys.exit("To run this, install LibreOffice.")
    with tempfile.TemporaryDirectory() as home, office_with_extension(home) as office:
        with office.new() as book:
            is_flat = memory_is_flat(office, book)
        print("The worker's memory is", "flat." if is_flat else "NOT flat.")
        with office.new() as book:
            points = np.random.default_rng(1).normal(size=(100_000, 2)).tolist()
            book.set("A1", points[:100])
            report_time(book, "100 rows", "=LR_PVALUE(B1:B100,A1:A100)", 200)
            report_time(book, "100 rows, as whole columns", "=LR_PVALUE(B:B,A:A)", 1)
            book.clear("D1")
            book.set("A1", points)
            report_time(book, "100,000 rows", "=LR_PVALUE(B1:B100000,A1:A100000)", 1)
    sys.exit(not is_flat)


if __name__ == "__main__":
    main()
