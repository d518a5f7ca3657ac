import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from interp_core.mathematics.correction import agreement_of, corrected_shares, kappa_of

# The joint shares of (predicted, true) senses; the last is "none of these".
WORLDS = {
    "good": [[0.66, 0.03, 0.01], [0.02, 0.27, 0.01], [0, 0, 0]],
    "poor": [[0.45, 0.25, 0.05], [0.1, 0.15, 0], [0, 0, 0]],
    "a rare sense": [[0.9, 0.04, 0], [0.01, 0.05, 0], [0, 0, 0]],
}


@pytest.mark.parametrize("size", [20, 100])
@pytest.mark.parametrize("world", WORLDS)
def test_intervals_cover_the_truth(world, size):
    joint = np.array(WORLDS[world])
    random = np.random.default_rng(0)
    covered = []
    for _ in range(100):
        table = random.multinomial(size, joint.ravel()).reshape(3, 3)
        on_the_map = (table.sum(1) + random.multinomial(300 - size, joint.sum(1))) / 300
        found = [*corrected_shares(table, on_the_map, np.zeros(3), 300), agreement_of(table)]
        truths = [*joint.sum(0), joint.trace()]
        pairs = zip(found, truths, strict=True)
        covered.append([each.low <= truth <= each.high for each, truth in pairs])
    assert np.mean(covered, 0).min() >= 0.9


def test_a_worked_example_and_kappa_match_scikit_learn():
    table = np.array([[6, 2], [0, 2]])
    shares = corrected_shares(table, np.array([0.8, 0.1]), np.array([0, 0.1]), 100)
    assert [each.value for each in shares] == pytest.approx([0.6, 0.4])
    oracle = cohen_kappa_score([0] * 8 + [1] * 2, [0] * 6 + [1] * 4)
    assert kappa_of(table).value == pytest.approx(oracle, abs=1e-4)
    assert kappa_of(np.array([[9, 0], [0, 0]])) is None
