"""How differently groups use a word, how sure that is, and what chance alone would give."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.clustering import members_of

# `evaluate --study change` on DWUG EN and DE chose these three.
GATE = 0.01  # the excess of distance at which the distance itself starts to count
SHARES_WEIGHT = 0.3  # of the shift in the senses' shares, beside the distance
SLIGHT_SHIFT = 0.1  # of the uses; any two periods of a corpus differ by about as much
_RESAMPLES = 1000
_TABLES = 4000
_MOST_CELLS = 10**7  # that are compared, in all the tables together
_UNSEEN_USES = 2.0  # that a group may hide, of the kinds that only the other groups show
_TINY = 1e-12


@dataclass(frozen=True)
class Change:
    """How far apart the two groups lie that differ most."""

    score: float
    low: float
    high: float
    by_chance: float
    """The mean score of random splits of the same uses."""
    threshold: float
    """What one random split in forty scores more than."""
    pair: tuple[int, int]
    excess: float
    """How much further apart two groups' uses lie than those within one."""
    excess_p: float
    """How often a random split has as large an excess."""


def _jensen_shannon(first: Array, second: Array) -> Array:
    middle = (first + second) / 2 + _TINY
    bits = sum((shares * np.log2(shares / middle + _TINY)).sum(-1) for shares in (first, second))
    return np.asarray(np.sqrt(np.maximum(bits / 2, 0)))


def _measure(distances: Array, senses: Array, weights: Array) -> tuple[Array, Array]:
    """Give the (draws, pairs) scores and excesses, from each use's (draws, groups, uses) weight.

    People's judgements follow the mean distance between two groups' uses. But a word that is
    merely vague has a large one too, so it counts only as far as it exceeds that within them.
    """
    weights = (weights / weights.sum(2, keepdims=True)).astype("f4")
    summed = (weights.reshape(-1, len(distances)) @ distances).reshape(weights.shape)
    summed = summed @ weights.transpose(0, 2, 1)
    # A use's distance to itself is left out of every mean.
    means = summed / np.maximum(1 - weights @ weights.transpose(0, 2, 1), _TINY)
    shares = weights @ senses
    scores, excesses = [], []
    for a, b in combinations(range(weights.shape[1]), 2):
        excess = means[:, a, b] - (means[:, a, a] + means[:, b, b]) / 2
        gated = means[:, a, b] * np.tanh(np.maximum(excess, 0) / GATE)
        shifted = _jensen_shannon(shares[:, a], shares[:, b])
        scores.append((gated + SHARES_WEIGHT * shifted) / (1 + SHARES_WEIGHT))
        excesses.append(excess)
    return np.array(scores).T, np.array(excesses).T


def _interval(score: float, resampled: Array, threshold: float) -> tuple[float, float]:
    """Widen the resampled scores' middle 95% on each side by the bias that the score may have.

    Chance raises the score where groups are alike, and the prior lowers it where they are not.
    """
    low, middle, high = np.quantile(resampled, [0.025, 0.5, 0.975]).tolist()
    lowest = min(low, 2 * score - high, score) if score > threshold else 0
    highest = high + max(0, score - middle)
    return max(0.0, lowest), min(1.0, highest)


def measure_change(rows: Array, groups: Array, senses: Array, seed: int = 0) -> Change:
    """Score from 0 to 1 how (uses, width) unit rows, and their senses, differ between groups."""
    distances = np.clip(1 - rows @ rows.T, 0, 1)
    np.fill_diagonal(distances, 0)
    random = np.random.default_rng(seed)
    members = members_of(groups)
    of_sense = members_of(senses).T

    (scores,), (excesses,) = _measure(distances, of_sense, members[None])
    shuffled = np.array([random.permutation(members, 1) for _ in range(_RESAMPLES)])
    chance_scores, chance_excesses = (x.max(1) for x in _measure(distances, of_sense, shuffled))
    # A Bayesian bootstrap whose prior is all the uses, so that a small, pure group is not sure.
    prior = _UNSEEN_USES / len(rows)
    weights = random.gamma(members + prior, size=(_RESAMPLES, *members.shape))
    resampled = _measure(distances, of_sense, weights)[0].max(1)

    score = float(scores.max())
    threshold = float(np.quantile(chance_scores, 0.975))
    return Change(
        score,
        *_interval(score, resampled, threshold),
        by_chance=float(chance_scores.mean()),
        threshold=threshold,
        pair=list(combinations(np.unique(groups).tolist(), 2))[scores.argmax()],
        excess=float(excesses.max()),
        excess_p=float((1 + np.sum(chance_excesses >= excesses.max())) / (1 + _RESAMPLES)),
    )


def _widest_shift(shares: Array) -> Array:
    """Of (..., groups, senses) shares: the distance between the two groups that differ most."""
    distances = np.abs(shares[..., :, None, :] - shares[..., None, :, :]).sum(-1) / 2
    return np.asarray(distances.max((-2, -1)))


def _nearest_slight(counts: Array, slight: float) -> Array:
    """Move the groups' shares towards those of all the uses, until the shift is only slight."""
    shares = counts / counts.sum(-1, keepdims=True)
    pooled = counts.sum(-2, keepdims=True) / counts.sum((-2, -1), keepdims=True)
    kept = slight / np.maximum(_widest_shift(shares), slight)
    return np.asarray(pooled + kept[..., None, None] * (shares - pooled))


def _beyond_slight(counts: Array, slight: float) -> Array:
    """The likelihood ratio statistic of (..., groups, senses) counts, against a slight shift."""
    expected = _nearest_slight(counts, slight) * counts.sum(-1, keepdims=True)
    return np.asarray(2 * (counts * np.log((counts + _TINY) / (expected + _TINY))).sum((-2, -1)))


def shift_in_shares(counts: Array, slight: float = SLIGHT_SHIFT) -> tuple[float, float]:
    """Give the share of uses that changed sense, and the p-value that it is more than slight.

    `counts` is (groups, senses). The share is between the two groups that differ most. Groups
    may be too small for any formula, so tables of their sizes are drawn from a slight shift.
    """
    from scipy.stats import chi2

    counts = counts[counts.sum(1) > 0][:, counts.sum(0) > 0]
    sizes = counts.sum(1)
    shift = float(_widest_shift(counts / sizes[:, None]))
    if shift <= slight:
        return shift, 1.0
    observed = _beyond_slight(counts, slight)
    n_draws = min(_TABLES, max(_RESAMPLES, _MOST_CELLS // (len(counts) * counts.size)))
    drawn = np.random.default_rng(0).multinomial(
        sizes, _nearest_slight(counts, slight), (n_draws, len(sizes))
    )
    as_large = int((_beyond_slight(drawn, slight) >= observed - 1e-9).sum())
    p = (1 + as_large) / (1 + n_draws)
    # Further out than any draw, the usual formula errs on the safe side.
    freedom = (counts.shape[0] - 1) * (counts.shape[1] - 1)
    return shift, p if as_large else min(p, float(chi2.sf(observed, freedom)))
