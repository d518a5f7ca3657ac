"""UMAP's layout step, on whole arrays at a time.

umap-learn compiles for over a minute on first import and for many seconds in each new
process. This has the same forces and schedule, compiles nothing and is safe between threads.
Points are complex numbers, which halves the number of array operations.
"""

from functools import cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.neighbours import fuzzy_graph

_NEGATIVES_PER_EDGE = 5  # UMAP's own default
_NEGATIVES_DRAWN = 12  # for each point and epoch; their push is weighted to match
_LONGEST_STEP = 4.0  # where UMAP clips a gradient


@cache
def curve(min_dist: float) -> tuple[float, float]:
    """The a and b for which 1 / (1 + a·d^2b) best fits UMAP's target curve."""
    distances = np.linspace(0, 3, 300)
    target = np.minimum(1, np.exp(min_dist - distances))
    a, b = np.meshgrid(np.geomspace(0.1, 2.2, 90), np.linspace(0.75, 2, 64))
    errors = (1 / (1 + a[..., None] * distances ** (2 * b[..., None])) - target) ** 2
    best = errors.sum(-1).argmin()
    return float(a.flat[best]), float(b.flat[best])


def umap_layout(
    rows: Array, start: Array, n_neighbors: int, min_dist: float, n_epochs: int, rate: float
) -> Array:
    """Move the (rows, 2) points `start` to a UMAP of `rows`. A low `rate` stays nearer to them."""
    count = len(rows)
    heads, tails, weights = fuzzy_graph(rows, n_neighbors)
    a, b = curve(min_dist)
    random = np.random.default_rng(0)
    degree = np.bincount(heads, weights, count) + np.bincount(tails, weights, count)
    push_weight = (degree * _NEGATIVES_PER_EDGE / _NEGATIVES_DRAWN).astype(np.float32)
    jittered = start + random.normal(0, 1e-2, start.shape)  # coincident points feel no force
    points = (jittered[:, 0] + 1j * jittered[:, 1]).astype(np.complex64)
    for epoch in range(n_epochs):
        step = rate * (1 - epoch / n_epochs)
        due = random.random(len(weights), dtype=np.float32) < weights
        head = heads[due]
        tail = tails[due]
        gaps = points[tail] - points[head]
        squares = gaps.real**2 + gaps.imag**2 + 1e-6
        powers = a * squares**b
        # Each edge is sampled from both of its ends, and moves both.
        pulls = gaps * (4 * b * powers / (squares * (1 + powers)))
        moves = np.zeros_like(points)
        np.add.at(moves, head, pulls)
        np.subtract.at(moves, tail, pulls)
        gaps = points - points[random.integers(count, size=(_NEGATIVES_DRAWN, count))]
        squares = gaps.real**2 + gaps.imag**2 + 1e-6
        pushes = 2 * b / ((1e-3 + squares) * (1 + a * squares**b))
        moves += push_weight * (gaps * np.minimum(pushes, _LONGEST_STEP / np.sqrt(squares))).sum(0)
        points += step * moves
    return np.stack([points.real, points.imag], 1)
