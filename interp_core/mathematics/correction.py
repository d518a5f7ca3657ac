"""Estimates from a checked sample: a (predicted, true) table of counts.

Each interval is the middle 95% of a Dirichlet posterior, widened to hold the estimate itself.
"""

from dataclasses import dataclass

import numpy as np

from interp_core.foundations.arrays import Array

_DRAWS = 4000
_UNSEEN = 1.0  # items' worth of doubt about each predicted class: half right, half wrong


@dataclass(frozen=True)
class Estimate:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, value: float, draws: Array) -> "Estimate":
        """Take the interval from draws of the posterior."""
        low, high = np.quantile(draws, [0.025, 0.975])
        return cls(*(round(float(each), 4) for each in (value, min(low, value), max(high, value))))


def _prior(n_classes: int) -> Array:
    wrong = (1 - np.eye(n_classes)) / max(n_classes - 1, 1)
    return np.asarray(_UNSEEN * (np.eye(n_classes) + wrong) / 2)


def _tables(table: Array) -> Array:
    """Draw (draws, classes, classes) tables of shares."""
    counts = table + _prior(len(table)) / len(table)
    drawn = np.random.default_rng(0).gamma(counts, size=(_DRAWS, *table.shape))
    return np.asarray(drawn / drawn.sum((1, 2), keepdims=True))


def _agreement(shares: Array) -> Array:
    return np.asarray(np.trace(shares, axis1=-2, axis2=-1))


def _by_chance(shares: Array) -> Array:
    return np.asarray((shares.sum(-1) * shares.sum(-2)).sum(-1))


def _kappa(shares: Array) -> Array:
    return np.asarray(1 - (1 - _agreement(shares)) / np.maximum(1 - _by_chance(shares), 1e-12))


def agreement_of(table: Array) -> Estimate:
    """The share of items whose predicted class is the true one."""
    return Estimate.of(float(_agreement(table / table.sum())), _agreement(_tables(table)))


def kappa_of(table: Array) -> Estimate | None:
    """Cohen's kappa: the agreement beyond chance. None if chance alone agrees throughout."""
    shares = table / table.sum()
    if _by_chance(shares) > 1 - 1e-9:
        return None
    return Estimate.of(float(_kappa(shares)), _kappa(_tables(table)))


def corrected_shares(table: Array, predicted: Array, known: Array, worth: float) -> list[Estimate]:
    """Estimate each class's true share, by dividing each predicted class as its checked items do.

    `predicted` holds the classes' shares by prediction, from a sample that is `worth` so many
    random items. `known` holds the shares that need no correction. Together they sum to 1.
    """
    random = np.random.default_rng(0)
    checked = table.sum(1, keepdims=True)
    seen = np.where(checked > 0, table / np.maximum(checked, 1), np.eye(len(table)))
    values = known + predicted @ seen

    rates = random.gamma(table + _prior(len(table)), size=(_DRAWS, *table.shape))
    rates /= rates.sum(2, keepdims=True) + 1e-300
    sizes = random.gamma(predicted * worth + 1e-9, size=(_DRAWS, len(table)))
    sizes *= predicted.sum() / (sizes.sum(1, keepdims=True) + 1e-300)
    draws = known + np.einsum("dp,dpt->dt", sizes, rates)
    return [Estimate.of(value, column) for value, column in zip(values, draws.T, strict=True)]
