import numpy as np
import pytest

from interp_core.mathematics.change import measure_change, shift_in_shares
from interp_core.mathematics.linear import unit


def change_at(shares, seed, size=40):
    random = np.random.default_rng(seed)
    groups = np.arange(2 * size) % 2
    senses = (random.random(2 * size) < np.array(shares)[groups]).astype(int)
    rows = unit(np.eye(16)[senses] + random.normal(0, 0.2, (2 * size, 16)))
    return measure_change(rows, groups, senses)


def test_the_score_grows_with_the_shift_and_chance_seldom_passes_the_threshold():
    none, some, much = (change_at((0.1, share), 0) for share in (0.1, 0.5, 0.9))
    assert none.score < none.threshold < some.score < much.low <= much.score <= much.high <= 1
    halves = [change_at((0.4, 0.4), seed) for seed in range(60)]
    assert sum(each.score > each.threshold for each in halves) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("size", [20, 100])
@pytest.mark.parametrize("shares", [(0.4, 0.4), (0.1, 0.3), (0.1, 0.6), (0.03, 0.95)])
def test_the_interval_covers_the_score_of_all_uses(shares, size):
    truth = np.mean([change_at(shares, seed, 500).score for seed in range(1000, 1004)])
    found = [change_at(shares, seed, size) for seed in range(60)]
    assert np.mean([each.low <= truth <= each.high for each in found]) >= 0.9


def test_only_a_shift_that_is_more_than_slight_counts():
    assert shift_in_shares(np.array([[5000, 5000], [4500, 5500]])) == (pytest.approx(0.05), 1)
    assert shift_in_shares(np.array([[100], [100]])) == (0, 1)
    shift, p = shift_in_shares(np.array([[90, 10], [40, 60]]))
    assert (shift, p < 1e-6) == (pytest.approx(0.5), True)


@pytest.mark.slow
@pytest.mark.parametrize("sizes", [(10, 10), (10, 100), (100, 10), (30, 60), (100, 100)])
@pytest.mark.parametrize(
    "shares",
    [
        [(0.5, 0.5), (0.4, 0.6)],
        [(0.9, 0.1), (1, 0)],
        [(0.95, 0.05), (0.85, 0.15)],
        [(0.7, 0.1, 0.1, 0.1), (0.8, 0.1, 0.1, 0)],
    ],
)
def test_a_slight_shift_makes_few_false_alarms(shares, sizes):
    tables = np.random.default_rng(0).multinomial(sizes, shares, (2000, 2))
    alarms = [shift_in_shares(table)[1] < 0.05 for table in tables]
    assert np.mean(alarms) <= 0.05
