"""Tell which uses have none of the senses that some examples stand for."""

from collections.abc import Sequence

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.senses.rule import Rule

_NEIGHBOURS = 3  # the fewest uses that can be a sense
_SHARPENING = 2.0  # of the logit; else the slight doubts of all uses add up to a missing sense
_UNDEFINED_SHARPENING = 5.0  # likewise. The cosines are means, which vary less than a use's
_LISTED_LOGIT = 0.7  # a dictionary has a word's sense more often than not
_RIVAL_MARGIN = 0.1  # two true definitions of one sense fit its uses within this of each other
_RIVAL_WEIGHT = 50.0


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


def unexemplified_logits(rule: Rule, rows: Array, examples: Sequence[Array]) -> Array:
    """Score each row: above 0, it has none of the senses that the examples show."""
    measures = cover_measures(rows, examples)
    logits = sum(weight * measures[name] for name, weight in rule.cover.items())
    return np.asarray(_SHARPENING * logits)


def undefined_logits(rule: Rule, cosines: Array) -> Array:
    """Score uses likewise, by their mean cosine to the nearest definition."""
    return np.asarray(-_UNDEFINED_SHARPENING * (rule.definition_logits(cosines) + _LISTED_LOGIT))


def rivalled_logits(to_listed: Array, to_gloss: Array) -> Array:
    """Give what is added to either score where a gloss fits far better than any definition."""
    return np.asarray(_RIVAL_WEIGHT * np.maximum(to_gloss - to_listed - _RIVAL_MARGIN, 0))
