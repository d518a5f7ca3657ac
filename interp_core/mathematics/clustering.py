"""Flat clusters of unit rows: making small ones, and measuring any."""

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import unit

MOST_LINKED_ROWS = 1500
"""A tree costs the square of its rows. Any more are placed by their nearest cluster."""
_MOST_GROUPS = 24  # a card has room for only a few patterns
_ROWS_A_GROUP = 4
_REFINEMENTS = 6


def members_of(labels: Array) -> Array:
    """(clusters, rows), 1 where a row belongs."""
    return np.asarray(np.unique(labels)[:, None] == labels, np.float32)


def by_size(labels: Array) -> Array:
    """The same clusters, numbered from the largest."""
    _, dense, sizes = np.unique(labels, return_inverse=True, return_counts=True)
    return np.asarray(np.argsort(np.argsort(-sizes, kind="stable"))[dense])


def silhouette(rows: Array, labels: Array) -> float:
    """The mean silhouette by cosine distance between centred rows, in linear time."""
    members = members_of(labels)
    rows = unit(rows - rows.mean(0))
    sizes = members.sum(1)
    own = members.argmax(0)
    totals = sizes - rows @ (members @ rows).T
    index = np.arange(len(rows)), own
    inside = totals[index] / np.maximum(sizes[own] - 1, 1)
    totals[index] = np.inf
    outside = (totals / sizes).min(1)
    scores = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-9)
    return float(np.where(sizes[own] > 1, scores, 0).mean())


def small_groups(rows: Array, count: int | None = None) -> Array:
    """Cut Ward's tree over unit rows finely, and refine the cut by spherical k-means."""
    from scipy.cluster import hierarchy

    count = count or max(2, min(_MOST_GROUPS, len(rows) // _ROWS_A_GROUP))
    first = rows[:MOST_LINKED_ROWS]
    distances = np.sqrt(np.maximum(2 - 2 * first @ first.T, 0))
    tree = hierarchy.linkage(distances[np.triu_indices(len(first), 1)], "ward")
    labels = hierarchy.fcluster(tree, count, "maxclust")
    for _ in range(_REFINEMENTS):
        centres = unit(members_of(labels) @ rows[: len(labels)])
        labels = (rows @ centres.T).argmax(1)
    return by_size(labels)


def runners_up(rows: Array, labels: Array, margin: float) -> Array:
    """For a row nearly as close to another cluster as to its own, that cluster; else -1."""
    members = members_of(labels)
    index = np.arange(len(rows))
    closeness = rows @ unit(members @ rows).T
    others = np.where(members.T, -np.inf, closeness)
    second = others.argmax(1)
    lead = closeness[index, labels] - closeness[index, second]
    typical = members @ closeness / members.sum(1, keepdims=True)
    usual_lead = typical[labels, labels] - typical[labels, second]
    return np.asarray(np.where(lead < margin * usual_lead, second, -1))
