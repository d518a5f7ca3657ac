"""Find sense clusters without being told how many there are."""

from collections.abc import Sequence

import numpy as np

from interp_core.foundations.records import Array
from interp_core.mathematics.linear import unit
from interp_core.mathematics.neighbours import nearest

_NEIGHBOURS = 12
_PROBE_WEIGHT = 0.5
_MOST_CLUSTERS = 10
_ROWS_A_CLUSTER = 8
_MOST_LINKED_ROWS = 1500
_DISTINCT_BELOW = 0.70
# Where no split is sharp, a word has shades rather than senses, and near ties go to the finer one.
_FAINT_SILHOUETTE, _NEAR_TIE, _MOST_SHADES = 0.19, 0.85, 7


def _members(labels: Array) -> Array:
    """(clusters, rows), 1 where a row belongs."""
    return np.asarray(np.unique(labels)[:, None] == labels, np.float32)


def silhouette(rows: Array, labels: Array) -> float:
    """The mean silhouette by cosine distance between centred rows, in linear time."""
    members, rows = _members(labels), unit(rows - rows.mean(0))
    sizes, own = members.sum(1), members.argmax(0)
    totals = sizes - rows @ (members @ rows).T
    index = np.arange(len(rows)), own
    inside = totals[index] / np.maximum(sizes[own] - 1, 1)
    totals[index] = np.inf
    outside = (totals / sizes).min(1)
    scores = (outside - inside) / np.maximum(np.maximum(inside, outside), 1e-9)
    return float(np.where(sizes[own] > 1, scores, 0).mean())


def _settle(rows: Array, labels: Array) -> Array:
    """Spherical k-means from the centres of `labels`, which may cover only the first rows."""
    for _ in range(10):
        labels = (rows @ unit(_members(labels) @ rows[: len(labels)]).T).argmax(1)
    return np.asarray(np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels])


def _likeness(rows: Array, labels: Array) -> Array:
    """The cosine between each two clusters' centres; -inf between a cluster and itself."""
    centres = unit(_members(labels) @ rows)
    return np.asarray(np.where(np.eye(len(centres)), -np.inf, centres @ centres.T))


def _are_distinct(labels: Array, embeddings: Array, neighbours: Array) -> bool:
    """No two clusters both lie close in the probe's subspace and share many neighbour links."""
    links = np.zeros((labels.max() + 1,) * 2)
    np.add.at(links, (labels[:, None], labels[neighbours]), 1)
    links += links.T
    shared = links / np.minimum.outer(links.sum(1), links.sum(1))
    return bool((_likeness(embeddings, labels) + shared).max() < _DISTINCT_BELOW)


def cluster_levels(vectors: Array, embeddings: Array | None, details: Sequence[int]) -> list[Array]:
    """Each row's cluster, the largest being 0, at each level of detail. Detail 0 is the default.

    `embeddings` are the rows in the probe's subspace, if the model has one. The default has the
    best silhouette, or is finer where even then all its clusters are plainly distinct.
    """
    from scipy.cluster import hierarchy

    rows = unit(vectors - vectors.mean(0))
    if embeddings is not None:
        rows = unit(np.hstack([rows, _PROBE_WEIGHT * unit(embeddings - embeddings.mean(0))]))
    neighbours = nearest(rows, rows, min(_NEIGHBOURS, len(rows) // 6 + 1), same=True)[0]
    smooth = unit(rows + sum(rows[column] for column in neighbours.T))
    tree = hierarchy.linkage(smooth[:_MOST_LINKED_ROWS], "ward")

    def cut(count: int) -> Array:
        return _settle(smooth, hierarchy.fcluster(tree, count, "maxclust"))

    merged = cut(min(_MOST_CLUSTERS, max(2, len(rows) // _ROWS_A_CLUSTER)))
    by_count = {1: np.zeros(len(rows), int)}
    while merged.max() > 0:
        settled = _settle(smooth, merged)
        by_count.setdefault(int(settled.max()) + 1, settled)
        likeness = _likeness(rows, merged)
        kept, gone = np.unravel_index(likeness.argmax(), likeness.shape)
        merged = np.unique(np.where(merged == gone, kept, merged), return_inverse=True)[1]
    splits = sorted(by_count)[1:]
    scores = {count: silhouette(rows, by_count[count]) for count in splits}
    best = max(scores, key=scores.__getitem__, default=1)
    if 0 < scores.get(best, 0) < _FAINT_SILHOUETTE:
        nearly_as_good = (n for n in splits if scores[n] >= _NEAR_TIE * scores[best])
        best = max([best, *(n for n in nearly_as_good if n <= _MOST_SHADES)])
    if embeddings is not None:
        best = max(
            [best, *(n for n in splits if _are_distinct(by_count[n], embeddings, neighbours))]
        )

    def count_at(detail: int) -> int:
        scaled = round(best * 1.6**detail)
        return max(1, min(scaled, best + detail)) if detail < 0 else max(scaled, best + 2 * detail)

    return [by_count[n] if n in by_count else cut(n) for n in map(count_at, details)]
