import numpy as np
import pytest

from interp_core.mathematics.shares import share_with_interval


def test_the_interval_covers_the_true_share_in_nineteen_samples_of_twenty():
    random, chances = np.random.default_rng(0), np.repeat([0.05, 0.5], [2000, 200])
    is_member = random.random(2200) < np.repeat([0.1, 0.8], [2000, 200])
    drawn = random.random((400, 2200)) < chances
    found = np.array(
        [share_with_interval(is_member[d], np.ones(d.sum()), chances[d]) for d in drawn]
    )
    assert found[:, 0].mean() == pytest.approx(is_member.mean(), abs=0.005)
    assert ((found[:, 1] <= is_member.mean()) & (is_member.mean() <= found[:, 2])).mean() > 0.93
