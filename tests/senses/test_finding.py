"""Finding senses, on made-up vectors."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from interp_core.mathematics.linear import unit
from interp_core.research.fitting.rule import TaggedWord, fit_rule, score_rule
from interp_core.senses.finding import DETAILS, divide
from interp_core.senses.rule import UNFITTED


def uses(sizes, seed=0):
    """Each sense has a direction, and five patterns that lie near it."""
    random = np.random.default_rng(seed)
    senses = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    patterns = 5 * senses + random.integers(5, size=len(senses))
    of_senses = random.normal(size=(len(sizes), 96))[senses]
    of_patterns = random.normal(0, 0.4, (25, 96))[patterns]
    return unit(of_senses + of_patterns + random.normal(0, 0.7, (len(senses), 96))), senses


@pytest.mark.parametrize("sizes", [[200], [150, 30], [60, 60, 60], [90, 60, 40, 30, 30], [480, 14]])
def test_one_sense_stays_whole_and_a_rare_clear_one_stands_apart(sizes):
    rows, senses = uses(sizes)
    levels = divide(rows, UNFITTED, DETAILS)
    counts = [labels.max() + 1 for labels in levels]
    assert adjusted_rand_score(senses, levels[2]) == 1
    assert all(coarser <= finer for coarser, finer in pairwise(counts))
    assert min(len(sizes), 2) <= counts[0]
    assert counts[2] < counts[4]
    assert (np.diff(np.bincount(levels[2])) <= 0).all()


def test_the_widest_contrast_goes_last():
    rows, senses = uses([100, 100, 100, 30])
    rows[senses < 3] = unit(rows[senses < 3] + 0.04)  # three kinds of money, and one river
    coarsest, _, default, *_ = divide(rows, UNFITTED, DETAILS)
    assert default.max() > 1
    assert adjusted_rand_score(senses == 3, coarsest) == 1


@pytest.mark.parametrize("count", [0, 1, 3, 4, 10, 40])
@pytest.mark.parametrize("spread", [0, 1])
def test_few_or_identical_rows_are_divided(count, spread):
    rows = unit(1 + spread * np.random.default_rng(0).normal(size=(count, 8)))
    for labels in divide(rows, UNFITTED, DETAILS):
        assert len(labels) == count
        assert set(labels) == set(range(len(set(labels))))


def test_a_fitted_rule_ignores_a_view_that_says_nothing_and_finds_the_senses():
    def word(seed):
        rows, senses = uses([[40], [30, 10], [20, 10, 10]][seed % 3], seed)
        noise = unit(np.random.default_rng(seed).normal(size=(4, 8)))[np.arange(len(rows)) % 4]
        return TaggedWord({"meaning": rows, "substitutes": noise}, senses)

    rule = fit_rule([word(seed) for seed in range(12)])
    assert rule.views["meaning"] > 0.9
    assert score_rule([word(seed) for seed in range(12, 18)], rule)["b_cubed"] == 1
