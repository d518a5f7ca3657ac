import numpy as np
import pytest

from interp_core.mathematics import clustering
from interp_core.mathematics.agreement import b_cubed
from interp_core.mathematics.linear import unit


def uses(sizes, seed=0):
    """Each sense has a direction, and five patterns that lie near it."""
    random = np.random.default_rng(seed)
    senses = random.permutation(np.repeat(np.arange(len(sizes)), sizes))
    patterns = 5 * senses + random.integers(5, size=len(senses))
    parts = (
        random.normal(size=(len(sizes), 96))[senses],
        random.normal(0, 0.4, (25, 96))[patterns],
    )
    return unit(sum(parts) + random.normal(0, 0.7, (len(senses), 96))), senses


def test_a_use_halfway_between_two_senses_is_marked():
    rows, senses = uses([80, 80])
    rows[0] = unit(rows[senses == 0].mean(0) + rows[senses == 1].mean(0))
    between = clustering.runners_up(rows, senses, 0.25)
    assert between[0] == 1 - senses[0]
    assert (between[1:] == -1).all()


def test_b_cubed_on_a_worked_example():
    precision, recall = (2 / 3 + 2 / 3 + 1 / 3 + 1) / 4, (1 + 1 + 1 / 2 + 1 / 2) / 4
    expected = 2 * precision * recall / (precision + recall)
    assert b_cubed(np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1])) == pytest.approx(expected)
