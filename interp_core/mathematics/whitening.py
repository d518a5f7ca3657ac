"""ZCA whitening, fitted in two passes over a stream of batches."""

from collections.abc import Callable, Iterable
from functools import reduce
from operator import add
from typing import TypeAlias

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import LinearMap, Rows, centred_moments

Batches: TypeAlias = Callable[[], Iterable[Rows]]
"""Starts a fresh pass over the data each time it is called."""

PAPER_EPSILON = 1e-5


def mean_row(batches: Batches) -> Array:
    """The (width,) mean of all the batches' rows."""
    sums, counts = zip(*((b.sum(0, dtype=np.float64), b.shape[0]) for b in batches()), strict=True)
    return np.asarray(sum(sums) / sum(counts), dtype=np.float32)


def inverse_square_root(covariance: Array, epsilon: float) -> Array:
    """The symmetric matrix that whitens data with this covariance."""
    values, vectors = np.linalg.eigh(covariance)
    return np.asarray((vectors / np.sqrt(np.maximum(values, 0) + epsilon)) @ vectors.T)


def fit_whitening(batches: Batches, epsilon: float | None = PAPER_EPSILON) -> LinearMap:
    """Centre, normalise and decorrelate. With no `epsilon`, only centre and normalise.

    `epsilon` is added to each eigenvalue. A larger one leaves the faint directions faint.
    """
    centre = mean_row(batches)
    if epsilon is None:
        return LinearMap(centre, np.eye(len(centre), dtype=np.float32), np.zeros_like(centre))
    moments = reduce(add, (centred_moments(batch, centre) for batch in batches()))
    matrix = inverse_square_root(moments.covariance, epsilon)
    return LinearMap(centre, matrix.astype(np.float32), (-moments.mean @ matrix).astype(np.float32))
