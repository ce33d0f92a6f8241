import pytest

from tests.excel.pythons import LocalPython
from tests.excel.stand_in import Excel


@pytest.fixture
def excel(monkeypatch):
    """The built add-in in the VBA interpreter, with this process as its Python."""
    return Excel(LocalPython(), monkeypatch)
