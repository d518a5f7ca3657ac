import numpy as np

from interp_core.mathematics.few_shot import followers, spread_labels
from interp_core.mathematics.linear import unit


def test_a_few_labels_spread_over_their_own_clouds():
    true = np.arange(90) % 3
    rows = unit(np.eye(20)[true] + np.random.default_rng(0).normal(0, 0.15, (90, 20)))
    assert (spread_labels(rows[:6], true[:6] + 7, rows[6:]) == true[6:] + 7).all()
    labels, leaders = np.minimum(true, 1), np.array([2, 5, 8])
    labels[leaders] = 2
    is_fixed = np.isin(np.arange(90), [1, *leaders])
    assert (followers(rows, labels, leaders, is_fixed) == (true == 2) & ~is_fixed).all()
