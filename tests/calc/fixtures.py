"""One LibreOffice of each kind for the whole test run."""

import pytest

from tests.calc.office import Office, find_soffice, office_with_extension
from tests.support import need


@pytest.fixture(scope="session")
def plain_calc(tmp_path_factory):
    """An Office without the extension."""
    need(find_soffice(), "LibreOffice is not installed")
    with Office(tmp_path_factory.mktemp("plain_profile")) as office:
        yield office


@pytest.fixture(scope="session")
def calc(tmp_path_factory):
    """An Office with the extension installed."""
    need(find_soffice(), "LibreOffice is not installed")
    with office_with_extension(tmp_path_factory.mktemp("calc")) as office:
        yield office
