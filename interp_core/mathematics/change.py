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
_GRID = 500  # shares, among which the likeliest is sought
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


def _score_beyond(first: Array, second: Array, slight: float) -> float:
    """Say by how many standard errors two groups' counts differ by more than a slight shift.

    The senses that the first has more of are taken as one, and scored as by Farrington and
    Manning (1990). Half a use is taken from each side, since counts may be small.
    """
    sizes = np.array([first.sum(), second.sum()])
    has_more = first / sizes[0] > second / sizes[1]
    counts = np.array([first[has_more].sum(), second[has_more].sum()])
    lower = np.linspace(0, 1 - slight, _GRID)
    shares = np.column_stack([lower + slight, lower]).clip(_TINY, 1 - _TINY)
    likeliest = shares[(np.log(shares) @ counts + np.log1p(-shares) @ (sizes - counts)).argmax()]
    error = np.sqrt((likeliest * (1 - likeliest) / sizes).sum())
    shift = (counts[0] - 0.5) / sizes[0] - (counts[1] + 0.5) / sizes[1]
    return float((shift - slight) / error)


def shift_in_shares(counts: Array, slight: float = SLIGHT_SHIFT) -> tuple[float, float]:
    """Give the share of uses that changed sense, and the p-value that it is more than slight.

    `counts` is (groups, senses). The share is between the two groups that differ most. The
    p-value allows for each pair of groups, and for each way to part the senses in two.
    """
    from scipy.stats import chi2, norm

    counts = counts[counts.sum(1) > 0][:, counts.sum(0) > 0]
    shares = counts / counts.sum(1, keepdims=True)
    shift = float(np.abs(shares[:, None] - shares).sum(-1).max() / 2)
    if shift <= slight:
        return shift, 1.0
    scores = [_score_beyond(*pair, slight) for pair in combinations(counts, 2)]
    score = max(*scores, 0)
    freedom = counts.shape[1] - 1
    by_bonferroni = (2.0**freedom - 1) * norm.sf(score)
    by_scheffe = chi2.sf(score**2, freedom)
    return shift, float(min(1, len(scores) * min(by_bonferroni, by_scheffe)))
