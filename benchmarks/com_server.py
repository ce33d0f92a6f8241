"""Our COM server against xlwings' own, under Wine: `python -m benchmarks.com_server`.

Both sides are driven as VBA drives them, through xlwings' DLL. They take turns, and the best time counts.
"""

import random
import sys
import time
from pathlib import Path

from linreg_xl.excel import launcher
from tools import wine

if sys.platform == "win32":
    from tools.com_calls import in_server, invoke, variant

CALL_TARGET, START_TARGET = 1.5, 0.7
MEMORY_CALLS = 10_000
EMPTY_MODULE = """
import xlwings

@xlwings.func
@xlwings.arg("y", "raw")
@xlwings.arg("x", "raw")
def empty(y, x):
    return 0.0
"""


class Side:
    """One server, and the function to call in it."""

    def __init__(self, command, module, function):
        self.command, self.module, self.function = command, module, function
        self.starts = 0

    def start(self):
        self.starts += 1
        self.launcher = launcher.Launcher(f"{self.command} {self.starts}", sys.prefix)
        self.server = self.launcher.connect()

    def stop(self):
        del self.server
        self.launcher.stop()

    def caller(self, arguments):
        passed = variant(self.module), variant(self.function), arguments
        return lambda: invoke(self.server, "CallUDF", *passed)


def data(rows):
    """y and x, as the add-in sends two ranges."""
    chance = random.Random(1)
    x = [chance.gauss(0, 1) for _ in range(rows)]
    y = [0.1 * value + chance.gauss(0, 1) for value in x]
    areas = [[{"rows": [[value] for value in values]}] for values in (y, x)]
    return variant(areas)


def seconds(call):
    began = time.perf_counter()
    answer = call()
    taken = time.perf_counter() - began
    assert isinstance(answer, float), answer
    return taken


def first_answer(side, arguments):
    call = side.caller(arguments)
    taken = seconds(lambda: side.start() or call())
    side.stop()
    return taken


def report(work, turns, target):
    ours, theirs = map(min, zip(*turns, strict=True))
    verdict = "ok" if ours / theirs <= target else "MISSED"
    print(f"{work:<34}{ours * 1e3:>10.2f}{theirs * 1e3:>10.2f}{ours / theirs:>8.2f}{target:>8}  {verdict}")


def report_memory(side, arguments):
    working_set = "__import__('win32process').GetProcessMemoryInfo(-1)['WorkingSetSize']"
    call = side.caller(arguments)
    for done in range(MEMORY_CALLS + 1):
        if done % (MEMORY_CALLS // 4) == 0:
            size = int(in_server(side.server, working_set))
            blocks = int(in_server(side.server, "__import__('sys').getallocatedblocks()"))
            print(f"Server after {done:>6,} more calls: {size / 1e6:6.1f} MB, {blocks:,} Python blocks")
        call()


def measure():
    this = launcher.for_this_python()
    Path(sys.prefix, "empty_udf.py").write_text(EMPTY_MODULE)
    serve = "import sys, xlwings; sys.path.append(sys.prefix); xlwings.serve(sys.argv[1])"
    sides = (
        Side(this.command, launcher.UDF_MODULE, "LR_PVALUE"),
        Side(f'"{this.python}" -I -c "{serve}" $(CLSID)', "empty_udf", "empty"),
    )
    small = data(100)
    print(f"{'LR_PVALUE against an empty UDF':<34}{'Ours, ms':>10}{'Stock':>10}{'Ratio':>8}{'Target':>8}")
    starts = [[first_answer(side, small) for side in sides] for _ in range(8)]
    report("Server start to first answer", starts, START_TARGET)
    for side in sides:
        side.start()
    for rows, turns in ((100, 2000), (100_000, 15)):
        calls = [side.caller(data(rows)) for side in sides]
        report(f"A call with {rows:,} rows", [list(map(seconds, calls)) for _ in range(turns)], CALL_TARGET)
    report_memory(sides[0], small)
    for side in sides:
        side.stop()


def main():
    if not wine.is_available():
        sys.exit(f"To run this, {wine.MISSING}.")
    checkout = wine.windows_path(wine.CHECKOUT)
    # The checkout goes last on the path, so that the package measured is the installed one.
    inside = f"import sys; sys.path.append({checkout!r}); import benchmarks.com_server as it; it.measure()"
    with wine.fresh_windows() as windows:
        print(windows.run(wine.PYTHON, "-I", "-c", inside).stdout)


if __name__ == "__main__":
    main()
