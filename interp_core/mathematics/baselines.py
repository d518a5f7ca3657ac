"""The three baselines of Ficsor and Berend (2021), section 4.2. Each gives (width, classes)."""

import numpy as np
from scipy import sparse

from interp_core.foundations.arrays import Array
from interp_core.foundations.progress import Report, silent
from interp_core.mathematics.linear import Rows
from interp_core.mathematics.logistic import fit_logistic
from interp_core.mathematics.moments import Moments


def logistic_regression(
    vectors: Array, classes: Array, n_classes: int, report: Report = silent
) -> Array:
    """Fit a classifier as the paper does: with no bias, and scikit-learn's default penalty."""
    decay = 1 / len(vectors)
    return fit_logistic(vectors, classes, n_classes, decay, intercept=False, report=report)[0]


def pca_logistic_regression(
    vectors: Array, classes: Array, n_classes: int, report: Report = silent
) -> tuple[Array, Array]:
    """Fit that classifier on one principal component for each class. Also gives the mean."""
    moments = Moments.of(vectors)
    mean = moments.mean.astype(np.float32)
    components = np.linalg.eigh(moments.covariance)[1][:, -n_classes:].astype(np.float32)
    reduced = vectors @ components - mean @ components
    return components @ logistic_regression(reduced, classes, n_classes, report), mean


def sparsity_makes_sense(codes: Rows, classes: Array, n_classes: int) -> Array:
    """Normalised positive pointwise mutual information of atoms and classes (Berend, 2020)."""
    count = len(classes)
    members = sparse.csr_array((np.ones(count), (np.arange(count), classes)), (count, n_classes))
    joint = (codes.T @ members).toarray()
    joint /= joint.sum()
    expected = np.outer(joint.sum(1), joint.sum(0))
    seen = joint > 0
    scores = np.zeros_like(joint)
    scores[seen] = np.log(joint[seen] / expected[seen]) / -np.log(joint[seen])
    return np.asarray(np.maximum(scores, 0))
