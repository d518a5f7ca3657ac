"""Class centroids, and the nearest one among a row's own candidates."""

from collections.abc import Sequence

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import unit


def centroids(vectors: Array, classes: Array, n_classes: int) -> Array:
    """The (classes, width) mean of each class.

    A row with class -1 is left out, and a class with no rows is zero.
    """
    from scipy import sparse

    rows = np.flatnonzero(classes >= 0)
    weights = 1 / np.bincount(classes[rows], minlength=n_classes)[classes[rows]]
    shape = (n_classes, len(vectors))
    averaging = sparse.csr_array((weights.astype(np.float32), (classes[rows], rows)), shape)
    return np.asarray(averaging @ vectors)


def nearest_candidate(
    vectors: Array, centres: Array, candidates: Sequence[Sequence[int]]
) -> list[int | None]:
    """For each row, the candidate centre with the highest cosine; None if it has no candidates."""
    directions = unit(centres)
    return [
        choices[int(np.argmax(directions[list(choices)] @ vector))] if choices else None
        for vector, choices in zip(vectors, candidates, strict=True)
    ]
