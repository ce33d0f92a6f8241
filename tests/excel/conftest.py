import platformdirs
import pytest

from tests.excel.pythons import LocalPython
from tests.excel.stand_in import Excel


@pytest.fixture
def excel(monkeypatch, tmp_path):
    """The built add-in in the VBA interpreter, with this process as its Python."""
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    yield Excel(LocalPython(), monkeypatch)
    assert list(tmp_path.iterdir()) == [], "A temporary workbook with the user's data was left behind."
