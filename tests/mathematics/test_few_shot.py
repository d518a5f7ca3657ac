import numpy as np

from interp_core.mathematics.few_shot import (
    followers,
    left_out_nearest,
    spread_labels,
    wins_clearly,
)
from interp_core.mathematics.linear import unit


def test_a_few_labels_spread_over_their_own_clouds():
    true = np.arange(90) % 3
    rows = unit(np.eye(20)[true] + np.random.default_rng(0).normal(0, 0.15, (90, 20)))
    assert (spread_labels(rows[:6], true[:6] + 7, rows[6:]) == true[6:] + 7).all()
    labels, leaders = np.minimum(true, 1), np.array([2, 5, 8])
    labels[leaders] = 2
    is_fixed = np.isin(np.arange(90), [1, *leaders])
    assert (followers(rows, labels, leaders, is_fixed) == (true == 2) & ~is_fixed).all()


def test_an_example_has_no_say_in_its_own_nearest_class():
    examples = np.array([[1, 0], [1, 0], [0, 1], [0, 1], [0, 1], [-1, 0]], float)
    classes = np.array([4, 4, 4, 7, 7, 9])
    assert left_out_nearest(examples, classes).tolist() == [4, 4, 7, 7, 7, 9]


def test_only_a_lead_that_luck_rarely_gives_is_clear():
    def wins(won, lost):
        is_right = np.array([True] * won + [False] * lost, bool)
        return wins_clearly(is_right, ~is_right)

    assert [wins(0, 0), wins(2, 0), wins(6, 3), wins(3, 0), wins(15, 5)] == [0, 0, 0, 1, 1]
