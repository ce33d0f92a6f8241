"""The Self-test button. It is meant for a real Excel; here it runs as far as the interpreter reaches."""

import pytest
import xlsxwriter

from linreg_xl.excel import commands
from linreg_xl.functions import FUNCTIONS
from tests.excel.reports import settings

BEYOND_THE_INTERPRETER = {
    "A link to another user's add-in is repaired",
    "The report's charts read the report itself",
    "The charts follow a refresh",
}


@pytest.fixture(autouse=True)
def small_template(monkeypatch, tmp_path_factory):
    """The interpreter is slow to open the real one, which test_opening.py does once."""
    path = tmp_path_factory.mktemp("template") / "small.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet().write_formula("A1", "=ISTEXT(LR_VERSION())", None, False)
        book.define_name("add_in_loaded", "=Sheet1!$A$1")
    monkeypatch.setattr(commands, "TEMPLATE", path)


def test_it_finds_a_planted_fault_passes_the_rest_and_leaves_only_its_results(excel, monkeypatch):
    monkeypatch.setitem(FUNCTIONS, "LR_RSQ", FUNCTIONS["LR_ADJRSQ"])
    before = settings(excel)
    assert excel.press("linregSelfTest") == ["Failed: 4. The sheet says which."]
    failed = {tried: result for tried, result in excel.read("A5:B60") if tried and result != "Pass"}
    assert set(failed) == {"LR_RSQ is 0.64", *BEYOND_THE_INTERPRETER}
    assert all("interpreter" in failed[tried] for tried in BEYOND_THE_INTERPRETER)
    assert excel.app.evaluate("Workbooks.Count") == 2
    assert (excel.book.sheets_[0].cells_, settings(excel)) == ({}, before)
