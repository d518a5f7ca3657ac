"""One tree over rows, and the cuts through it.

`likeness` is always the (rows, rows) matrix of their dot products.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.clustering import MOST_LINKED_ROWS, by_size, members_of
from interp_core.mathematics.linear import unit

_REFINEMENTS = 2
_MOST_SETTLINGS = 4  # of a fork's two sides; few rows move after the first
_DEEPEST = 50  # forks below one another; no word has so many senses
_NEAREST_SHARE = 0.1  # a share and not a count, so that a larger sample measures the same


@dataclass(frozen=True, eq=False)
class Fork:
    """A place where the tree parts into two sides that are both large enough to count."""

    left: Array
    right: Array
    below: tuple["Fork", ...]


def likeness_of(rows: Array) -> Array:
    """Compare the rows that a tree is grown on. Any more join a cluster when it is cut."""
    linked = rows[:MOST_LINKED_ROWS]
    return np.asarray(linked @ linked.T)


def _widest_parting(likeness: Array, smallest: int) -> tuple[Array, Array] | None:
    """Link rows by their average likeness, and find the last link of two large enough sides."""
    from scipy.cluster import hierarchy

    if len(likeness) < 2 * smallest:
        return None
    distances = np.maximum(1 - likeness, 0)[np.triu_indices(len(likeness), 1)]
    links = hierarchy.linkage(distances.astype(np.float64), "average")
    members = [[row] for row in range(len(likeness))]
    parting = None
    for left, right in links[:, :2].astype(int):
        members.append(members[left] + members[right])
        if min(len(members[left]), len(members[right])) >= smallest:
            parting = (np.array(members[left]), np.array(members[right]))
    return parting


def _cosines_to_mean(likeness: Array, is_member: Array) -> Array:
    to_sum = likeness @ is_member.astype(likeness.dtype)
    length = np.sqrt(max(to_sum[is_member].sum(), 1e-12))
    return np.asarray(to_sum / length)


def _settled(likeness: Array, left: Array, right: Array, smallest: int) -> tuple[Array, Array]:
    """Move each row to the side that it is more like. Links made early are often by chance."""
    both = np.concatenate([left, right])
    among = likeness[np.ix_(both, both)]
    is_left = np.isin(both, left)
    for _ in range(_MOST_SETTLINGS):
        goes_left = _cosines_to_mean(among, is_left) > _cosines_to_mean(among, ~is_left)
        if min(goes_left.sum(), (~goes_left).sum()) < smallest:
            break
        is_left = goes_left
    return both[is_left], both[~is_left]


def grow_tree(likeness: Array, smallest: int) -> Fork | None:
    """Part the rows in two, and then each side, for as long as both sides get `smallest` rows."""

    def fork_of(members: Array, depth: int) -> Fork | None:
        among = likeness[np.ix_(members, members)]
        parting = _widest_parting(among, smallest) if depth < _DEEPEST else None
        if parting is None:
            return None
        left, right = (members[side] for side in _settled(among, *parting, smallest))
        below = (fork_of(left, depth + 1), fork_of(right, depth + 1))
        return Fork(left, right, tuple(filter(None, below)))

    return fork_of(np.arange(len(likeness)), 0)


def rank_forks(top: Fork | None, score: Callable[[Fork], float]) -> list[tuple[float, Fork]]:
    """Order the forks for cutting: always the worthiest of those that the cuts have opened.

    A fork is worth its score and the gains that it opens, so a weak one hides no clear one below.
    """

    @cache
    def worth(fork: Fork) -> float:
        return score(fork) + sum(max(worth(lower), 0) for lower in fork.below)

    ranked: list[tuple[float, Fork]] = []
    waiting = [top] if top else []
    while waiting:
        best = max(waiting, key=worth)
        waiting.remove(best)
        waiting += best.below
        ranked.append((worth(best), best))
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


def mean_likeness(likeness: Array, some: Array, others: Array | None = None) -> float:
    """Average the likeness between two sets of rows, or between the different rows of one."""
    if others is not None:
        return float(likeness[np.ix_(some, others)].mean())
    among = likeness[np.ix_(some, some)]
    pairs = len(some) * (len(some) - 1)
    own = float(among.trace())
    return (float(among.sum()) - own) / pairs if pairs else own


def nearest_likeness(likeness: Array, some: Array, others: Array) -> float:
    """Average the likeness of the smaller set's rows to their nearest in the larger."""
    smaller, larger = sorted((some, others), key=len)
    count = max(1, round(_NEAREST_SHARE * len(larger)))
    between = likeness[np.ix_(smaller, larger)]
    return float(np.partition(between, -count, axis=1)[:, -count:].mean())
