"""Measures for comparing classifiers and rankings."""

import numpy as np
from scipy import stats

from interp_core.foundations.arrays import Array


def expected_calibration_error(confidence: Array, correct: Array, n_bins: int = 15) -> float:
    """The mean gap between confidence and accuracy, over bins of equal width."""
    bins = np.minimum((confidence * n_bins).astype(int), n_bins - 1)
    return float(np.abs(np.bincount(bins, weights=confidence - correct)).sum() / len(bins))


def paired_bootstrap(first: Array, second: Array, n_samples: int = 1_000_000) -> float:
    """The p-value of Berg-Kirkpatrick et al. (2012) for "`first` is right more often".

    A resample is fixed by how many wins, losses and ties it draws, so those counts are drawn
    directly, and a million resamples take a moment.
    """
    count = len(first)
    wins = int((first & ~second).sum())
    losses = int((second & ~first).sum())
    if wins <= losses:
        return 1.0
    shares = np.array([wins, losses, count - wins - losses]) / count
    draws = np.random.default_rng(0).multinomial(count, shares, n_samples)
    return float((draws[:, 0] - draws[:, 1] > 2 * (wins - losses)).mean())


def spearman_by_column(first: Array, second: Array) -> Array:
    """The rank correlation of each pair of matching columns that both vary."""
    varying = np.flatnonzero((np.ptp(first, axis=0) > 0) & (np.ptp(second, axis=0) > 0))
    return np.array([stats.spearmanr(first[:, j], second[:, j]).statistic for j in varying])


def rank_biased_overlap(first: Array, second: Array, persistence: float) -> float:
    """Webber et al. (2010), extrapolated, for two scorings of the same items.

    At a `persistence` of 1 this is the plain average overlap of Fagin et al. (2003).
    """
    ranks = [np.argsort(np.argsort(-scores, kind="stable")) for scores in (first, second)]
    depths = np.arange(1, len(first) + 1)
    agreement = np.bincount(np.maximum(*ranks), minlength=len(first)).cumsum() / depths
    if persistence == 1:
        return float(agreement.mean())
    weights = (1 - persistence) * persistence ** (depths - 1.0)
    return float(agreement @ weights + agreement[-1] * persistence ** len(first))
