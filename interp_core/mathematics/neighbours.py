"""Exact nearest neighbours by cosine, and UMAP's weighted graph over them."""

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import unit

_BLOCK = 1024


def nearest(queries: Array, rows: Array, k: int, *, same: bool = False) -> tuple[Array, Array]:
    """Indices into `rows` and cosine distances, both (queries, k), nearest first.

    With `same`, the queries are the rows, and none is its own neighbour.
    """
    queries = unit(queries)
    rows = unit(rows)
    k = min(k, len(rows) - same)
    indices = []
    distances = []
    for start in range(0, len(queries), _BLOCK):
        block = 1 - queries[start : start + _BLOCK] @ rows.T
        if same:
            block[np.arange(len(block)), start + np.arange(len(block))] = np.inf
        chosen = np.argpartition(block, k - 1, axis=1)[:, :k]
        order = np.take_along_axis(block, chosen, 1).argsort(1, kind="stable")
        indices.append(np.take_along_axis(chosen, order, 1))
        distances.append(np.take_along_axis(block, indices[-1], 1))
    return np.concatenate(indices), np.maximum(np.concatenate(distances), 0)


def memberships(distances: Array) -> Array:
    """UMAP's smooth neighbourhoods: the nearest weighs 1, and each row sums to log2(k + 1)."""
    gaps = distances - distances[:, :1]
    target = np.log2(distances.shape[1] + 1)
    low = np.full((len(gaps), 1), -16.0)
    high = np.full((len(gaps), 1), 4.0)
    for _ in range(16):  # bisect on the logarithm of each row's bandwidth
        middle = (low + high) / 2
        weights = np.exp(-gaps / np.exp(middle))
        too_wide = weights.sum(1, keepdims=True) > target
        low = np.where(too_wide, low, middle)
        high = np.where(too_wide, middle, high)
    return np.asarray(weights)


def fuzzy_graph(rows: Array, n_neighbors: int) -> tuple[Array, Array, Array]:
    """Heads, tails and weights of the undirected edges, each once. A row counts itself."""
    indices, distances = nearest(rows, rows, n_neighbors - 1, same=True)
    heads = np.repeat(np.arange(len(rows)), indices.shape[1])
    tails = indices.ravel()
    pairs, edge = np.unique(
        np.minimum(heads, tails) * len(rows) + np.maximum(heads, tails), return_inverse=True
    )
    absent = np.ones(len(pairs))
    np.multiply.at(absent, edge, 1 - memberships(distances).ravel())
    return pairs // len(rows), pairs % len(rows), 1 - absent
