import numpy as np
import pytest

from interp_core.mathematics.linear import unit
from interp_core.mathematics.tree import Fork, grow_tree, likeness_of, rank_forks


def test_a_weak_fork_hides_no_clear_one_below_it():
    rows = np.arange(2)
    clear = Fork(rows, rows, ())
    poor = Fork(rows, rows, ())
    top = Fork(rows, rows, (poor, clear))
    ranked = rank_forks(top, {top: -1, clear: 3, poor: -2}.get)
    assert ranked == [(2, top), (3, clear), (-2, poor)]


@pytest.mark.parametrize("seed", range(5))
def test_each_fork_parts_one_side_of_the_fork_above_into_two_large_enough(seed):
    rows = unit(np.random.default_rng(seed).normal(size=(90, 6)))
    forks = [fork for _, fork in rank_forks(grow_tree(likeness_of(rows), 5), lambda _: 0)]
    assert len(forks) > 3
    for fork in forks:
        assert min(len(fork.left), len(fork.right)) >= 5
        assert set(fork.left).isdisjoint(fork.right)
        for lower in fork.below:
            members = {*lower.left, *lower.right}
            assert members <= set(fork.left) or members <= set(fork.right)
