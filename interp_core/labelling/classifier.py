"""Axes that are trained to tell labels apart: logistic regression on a word's vector."""

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Report, silent
from interp_core.mathematics.linear import LinearMap
from interp_core.mathematics.logistic import fit_logistic
from interp_core.mathematics.whitening import mean_row


def shares(classes: Array, n_classes: int) -> Array:
    """Each class's share of the rows, counting one more of each."""
    counts = np.bincount(classes, minlength=n_classes) + 1
    return np.asarray(counts / counts.sum(), np.float32)


def fit_classifier(
    vectors: Array, classes: Array, n_classes: int, decay: float, report: Report = silent
) -> LinearMap:
    """Logistic regression on centred, unit-length vectors.

    There is no whitening: weight decay then holds back the faint directions most, and those are
    the ones that differ between languages.
    """
    centre = mean_row(lambda: [vectors])
    rows = vectors - centre
    rows /= np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-12)
    return LinearMap(centre, *fit_logistic(rows, classes, n_classes, decay, report=report))


def sharpened(axes: LinearMap, factor: float) -> LinearMap:
    """The same map, with its logits multiplied by `factor`."""
    return LinearMap(axes.centre, axes.weights * factor, axes.bias * factor)
