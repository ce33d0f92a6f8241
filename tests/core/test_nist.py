import pytest

from tests import nist
from tests.support import reference_data


@pytest.mark.parametrize("name", nist.REGRESSION_SETS + nist.ANOVA_SETS)
def test_every_certified_value_has_14_digits(name):
    reference = nist.read(reference_data("nist", f"{name}.dat"))
    assert nist.fewest_digits(reference, nist.our_answers(reference)) >= 14
