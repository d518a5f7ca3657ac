"""One tree over rows, whose dot products say how alike they are, and the cuts through it."""

import heapq
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.clustering import MOST_LINKED_ROWS, by_size, members_of
from interp_core.mathematics.linear import unit

_REFINEMENTS = 2
_NEAREST_SHARE = 0.1  # a share and not a count, so that a larger sample measures the same


@dataclass(frozen=True, eq=False)
class Fork:
    """A place where the tree parts into two sides that are both large enough to count."""

    left: Array
    right: Array
    below: tuple["Fork", ...]


def grow_tree(rows: Array, smallest: int) -> Fork | None:
    """Link rows by their average likeness, and keep the forks with `smallest` on each side."""
    from scipy.cluster import hierarchy

    rows = rows[:MOST_LINKED_ROWS]
    if len(rows) < 2 * smallest:
        return None
    distances = np.maximum(1 - rows @ rows.T, 0)[np.triu_indices(len(rows), 1)]
    links = hierarchy.linkage(distances.astype(np.float64), "average")
    members = [[row] for row in range(len(rows))]
    forks: list[Fork | None] = [None] * len(rows)
    for left, right in links[:, :2].astype(int):
        members.append(members[left] + members[right])
        below = tuple(fork for fork in (forks[left], forks[right]) if fork)
        if min(len(members[left]), len(members[right])) >= smallest:
            forks.append(Fork(np.array(members[left]), np.array(members[right]), below))
        else:
            forks.append(below[0] if below else None)
    return forks[-1]


def rank_forks(top: Fork | None, score: Callable[[Fork], float]) -> list[tuple[float, Fork]]:
    """Order the forks for cutting: always the best scored of those that the cuts have opened."""
    ranked: list[tuple[float, Fork]] = []
    waiting = [(-score(top), id(top), top)] if top else []
    while waiting:
        cost, _, fork = heapq.heappop(waiting)
        ranked.append((-cost, fork))
        for lower in fork.below:
            heapq.heappush(waiting, (-score(lower), int(lower.left[0]), lower))
    return ranked


def cut_at(forks: Sequence[Fork], rows: Array) -> Array:
    """Cut at these forks, in order. Every row, strays too, then joins the cluster most like it."""
    labels = np.full(len(rows), -1)
    for number, fork in enumerate(forks):
        labels[labels == labels[fork.left[0]]] = -1
        labels[fork.left] = 2 * number
        labels[fork.right] = 2 * number + 1
    if not forks:
        return np.zeros(len(rows), int)
    for _ in range(_REFINEMENTS):
        placed = labels >= 0
        members = members_of(labels[placed])
        labels = (rows @ unit(members @ rows[placed]).T).argmax(1)
    return by_size(labels)


def mean_likeness(rows: Array, some: Array, others: Array | None = None) -> float:
    """Average the dot products between two sets of rows, or between the different rows of one."""
    total = rows[some].sum(0)
    if others is not None:
        return float(total @ rows[others].mean(0)) / len(some)
    pairs = len(some) * (len(some) - 1)
    own = float(np.square(rows[some]).sum())
    return (float(total @ total) - own) / pairs if pairs else own


def nearest_likeness(rows: Array, some: Array, others: Array) -> float:
    """Average the dot products of the smaller set's rows with their nearest in the larger."""
    smaller, larger = sorted((some, others), key=len)
    count = max(1, round(_NEAREST_SHARE * len(larger)))
    products = rows[smaller] @ rows[larger].T
    return float(np.partition(products, -count, axis=1)[:, -count:].mean())
