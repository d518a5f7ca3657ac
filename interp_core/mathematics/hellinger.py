"""The change of basis of Ficsor and Berend (2021), sections 3.2 to 3.4."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Literal

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import LinearMap, Rows
from interp_core.mathematics.moments import ClassMoments
from interp_core.mathematics.whitening import PAPER_EPSILON, Batches, fit_whitening

_SMALLEST_VARIANCE = 1e-12


@dataclass(frozen=True)
class Steps:
    """The paper's steps, each of which can be left out."""

    whiten: bool = True
    distance: Literal["hellinger", "bhattacharyya"] = "hellinger"
    normalise: bool = True
    sign: bool = True
    frequency: bool = True


def bhattacharyya(mean_p: Array, variance_p: Array, mean_q: Array, variance_q: Array) -> Array:
    """The Bhattacharyya distance between two normal distributions, element by element."""
    variance_p = np.maximum(variance_p, _SMALLEST_VARIANCE)
    variance_q = np.maximum(variance_q, _SMALLEST_VARIANCE)
    total = variance_p + variance_q
    spread = np.log(total / (2 * np.sqrt(variance_p * variance_q))) / 2
    return np.asarray(np.maximum(spread + (mean_p - mean_q) ** 2 / (4 * total), 0))


def hellinger(mean_p: Array, variance_p: Array, mean_q: Array, variance_q: Array) -> Array:
    """The Hellinger distance. The exponential is under the outer square root."""
    return np.asarray(np.sqrt(-np.expm1(-bhattacharyya(mean_p, variance_p, mean_q, variance_q))))


def transformation_matrix(inside: ClassMoments, steps: Steps) -> Array:
    """(width, classes): how much, and which way, each dimension speaks of each class."""
    outside = inside.complement()
    distance = hellinger if steps.distance == "hellinger" else bhattacharyya
    matrix = distance(inside.mean, inside.variance, outside.mean, outside.variance)
    matrix *= inside.count > 1  # one word has no spread, and would look infinitely telling
    if steps.normalise:
        matrix /= np.maximum(matrix.sum(1, keepdims=True), _SMALLEST_VARIANCE)
    if steps.sign:
        matrix *= np.sign(inside.mean - outside.mean)
    if steps.frequency:
        matrix *= 1 + inside.count / np.linalg.norm(inside.count)
    return matrix.T


def _with_classes(batches: Batches, classes: Array) -> Iterator[tuple[Rows, Array]]:
    start = 0
    for batch in batches():
        yield batch, classes[start : start + batch.shape[0]]
        start += batch.shape[0]


def gather(
    batches: Batches, classes: Array, n_classes: int, *, whiten: bool = True
) -> tuple[LinearMap, ClassMoments]:
    """The whitening, and each class's moments after it: all that the later steps need."""
    whitening = fit_whitening(batches, PAPER_EPSILON if whiten else None)
    parts = (
        ClassMoments.of(whitening.transform(batch), labels, n_classes)
        for batch, labels in _with_classes(batches, classes)
    )
    return whitening, reduce(add, parts)


def fit_hellinger(batches: Batches, classes: Array, n_classes: int, steps: Steps) -> LinearMap:
    """Fit the paper's map from a stream of (rows, width) batches to one axis for each class."""
    whitening, moments = gather(batches, classes, n_classes, whiten=steps.whiten)
    return whitening.then(transformation_matrix(moments, steps))
