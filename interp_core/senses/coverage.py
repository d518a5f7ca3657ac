"""Tell which uses have none of the senses that some examples stand for."""

from collections.abc import Sequence

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.mathematics.linear import sigmoid
from interp_core.senses.rule import Rule

_NEIGHBOURS = 3  # the fewest uses that can be a sense
_SHARPENING = 2.0  # of the logit; else the slight doubts of all uses add up to a missing sense


def cover_measures(rows: Array, examples: Sequence[Array]) -> dict[str, Array]:
    """Measure, for each of (uses, width) rows, all that may show that no sense covers it.

    `examples` has each sense's (examples, width) rows.
    """
    to_senses = np.sort([np.zeros(len(rows)), *(rows @ each.mean(0) for each in examples)], 0)
    nearest = (rows @ np.vstack(examples).T).max(1)
    likeness = rows @ rows.T
    np.fill_diagonal(likeness, -1)
    neighbours = np.argsort(-likeness, 1)[:, :_NEIGHBOURS]
    return {
        "best sense": to_senses[-1],
        "second sense": to_senses[-2],
        "nearest example": nearest,
        "neighbours": np.take_along_axis(likeness, neighbours, 1).clip(0).mean(1),
        "bias": np.ones(len(rows)),
    }


def uncovered_chances(rule: Rule, rows: Array, examples: Sequence[Array]) -> Array:
    """Give each row's chance of having none of the senses."""
    measures = cover_measures(rows, examples)
    logits = sum(weight * measures[name] for name, weight in rule.cover.items())
    return sigmoid(_SHARPENING * np.asarray(logits))


def nearest_uses(definition: Array, rows: Array) -> Array:
    """Pick the rows that stand for a definition, which itself is too unlike any sentence."""
    if not len(rows):
        return definition
    return np.asarray(rows[np.argsort(-rows @ definition.mean(0))[:_NEIGHBOURS]])
