import re

import pytest

from census.base.errors import CensusError
from census.experiment.settings import SPECS

NUMBERS = {name: spec for name, spec in SPECS.items() if spec.form == "number"}


@pytest.mark.parametrize("spec", NUMBERS.values(), ids=NUMBERS)
def test_a_setting_takes_the_limits_that_its_refusal_states(spec):
    with pytest.raises(CensusError) as refusal:
        spec.value("1e999")
    limits = re.search(r"from (\S+) to (\S+), ", str(refusal.value)).groups()
    assert tuple(map(spec.value, limits)) == spec.bounds
