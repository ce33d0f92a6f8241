"""Time and memory up to a full sheet, and the time to refuse each limit: python -m benchmarks.steadiness

Linux only. Memory is the growth of the process's peak beyond what its input took.
"""

import re
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.speed import sample
from linreg_xl import evaluate, fit
from tests import oversized
from tests.cli.running import run

SIZES = (100_000, 1_048_576)


def fitting(predictors, degree=1):
    def prepare(rows, _):
        y, x = sample(rows, predictors)
        return lambda: fit(y, x, degree=degree).standard_errors

    return prepare


def formula(name, *options, predictors=1):
    def prepare(rows, _):
        y, x = sample(rows, predictors)
        ranges = y[:, None].tolist(), x.tolist()
        return lambda: evaluate(name, *ranges, *options)

    return prepare


def report(rows, folder):
    path = Path(folder, "data.csv")
    np.savetxt(path, np.column_stack(sample(rows - 1, 1)[::-1]), "%.4f", ",", header="x,y", comments="")

    def write():
        assert run("report", path, "-o", path.with_suffix(".xlsx")).exit_code == 0

    return write


WORK = {
    "`fit`, 1 predictor (16 bytes a row)": fitting(1),
    "`fit`, 10 predictors (88 bytes a row)": fitting(10),
    "`fit`, a cubic, solved exactly (16 bytes a row)": fitting(1, 3),
    "`LR_PVALUE`": formula("LR_PVALUE"),
    "`LR_RESIDUALS`": formula("LR_RESIDUALS"),
    "`LR_PSIM`, 1,000,000 normal runs": formula("LR_PSIM", 1_000_000),
    "`LR_PSIM`, 200 shuffles": formula("LR_PSIM", 200, 1, "shuffle"),
    "`linreg-xl report` on a csv": report,
}


def megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def measure(name, rows):
    with tempfile.TemporaryDirectory() as warm_up, tempfile.TemporaryDirectory() as folder:
        WORK[name](100, warm_up)()
        work = WORK[name](rows, folder)
        Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
        before, start = megabytes("VmRSS"), time.perf_counter()
        work()
        return time.perf_counter() - start, megabytes("VmHWM") - before


def main():
    print("| Work | 100,000 rows | 1,048,576 rows |\n|---|--:|--:|")
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for name in WORK:
            found = [pool.submit(measure, name, rows).result() for rows in SIZES]
            print(
                f"| {name} | " + " | ".join(f"{s:,.3f} s, {mb:,.0f} MB" for s, mb in found) + " |", flush=True
            )
    print("\n| Refused | Seconds |\n|---|--:|")
    for case in oversized.CASES:
        with tempfile.TemporaryDirectory() as folder:
            print(f"| {case} | {oversized.refusal(case, folder)[0]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
