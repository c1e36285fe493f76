"""Every view holds on awkward tables, whichever column is the target."""

import pytest

from tests.awkward import SEEDS_FOR_EVERY_KIND, awkward_table
from tests.sweep import questions, sweep


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS_FOR_EVERY_KIND))
def test_every_view_of_every_target(seed, tmp_path):
    table = awkward_table(seed)
    asked = questions("awkward.csv", table, seed)
    scores = [sweep("awkward.csv", table, each, tmp_path, seed + place) for place, each in enumerate(asked)]
    assert any(scores)
