"""How well two divisions of the same items agree."""

import numpy as np

from interp_core.foundations.arrays import Array

_NEARLY_ALL = 0.95


def b_cubed(gold: Array, found: Array) -> float:
    """The harmonic mean of each item's mean precision and mean recall (Bagga and Baldwin, 1998)."""
    rows = np.unique(gold, return_inverse=True)[1]
    columns = np.unique(found, return_inverse=True)[1]
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), 1)
    precision = (table**2 / table.sum(0, keepdims=True)).sum() / len(gold)
    recall = (table**2 / table.sum(1, keepdims=True)).sum() / len(gold)
    return float(2 * precision * recall / (precision + recall))


def best_matches(some: Array, others: Array) -> dict[int, int]:
    """Pair the groups of two divisions one to one, so that the most items lie in a pair."""
    from scipy.optimize import linear_sum_assignment

    own = np.unique(some)
    theirs = np.unique(others)
    shared = (some == own[:, None]).astype(int) @ (others == theirs[:, None]).T
    pairs = zip(*linear_sum_assignment(shared, maximize=True), strict=True)
    return {int(own[row]): int(theirs[column]) for row, column in pairs if shared[row, column]}


def is_one_group(labels: Array) -> bool:
    """Say whether nearly all the items lie in one group."""
    return bool(np.unique(labels, return_counts=True)[1].max() >= _NEARLY_ALL * len(labels))
