"""The fitted rule: every weight that turns the model's vectors into a decision about senses."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.mathematics.tree import mean_likeness, nearest_likeness

RULE = "rule"
"""The kind of a rule's asset."""
WITH_WORDNET = "english"
ANY_LANGUAGE = "any"
"""A rule has two variants, since only a language's own WordNet is full enough to help."""


@dataclass(frozen=True)
class Rule:
    """Weights by name. `sense-atlas fit` learns them from dictionaries' senses."""

    views: Mapping[str, float]
    """Of each of the evidence's views, in the likeness of two uses. They sum to 1."""
    cut: Mapping[str, float]
    """Of each of `measures_of`, in the logit that two groups of uses are different senses."""
    cover: Mapping[str, float]
    """Of each of `cover_measures`, in the logit that a use has none of some known senses."""
    pair: Mapping[str, float]
    """In the logit that two uses share a sense."""
    definition: Mapping[str, float]
    """In the logit that a use has the sense that a definition gives."""

    def rows(self, views: Mapping[str, Array]) -> Array:
        """Set the views side by side, so that a dot product is the likeness of two uses."""
        weights = {name: weight for name, weight in self.views.items() if name in views}
        total = sum(weights.values())
        parts = [views[name] * (weight / total) ** 0.5 for name, weight in weights.items()]
        return np.hstack(parts).astype("f4")

    def apartness(self, likeness: Array, left: Array, right: Array) -> float:
        """Score two groups of uses: above 0, they are different senses."""
        measures = measures_of(likeness, left, right)
        return sum(weight * measures[name] for name, weight in self.cut.items())

    def pair_logits(self, cosines: Array) -> Array:
        """Score pairs of uses by the cosines of their meanings: above 0, they share a sense."""
        return self.pair["cosine"] * cosines + self.pair["bias"]

    def definition_logits(self, cosines: Array) -> Array:
        """Score uses by their cosines to a definition: above 0, it is true of them."""
        return self.definition["cosine"] * cosines + self.definition["bias"]

    def sense_logits(self, cosines: Array, counts: Array) -> Array:
        """Set (uses, senses) cosines against one another, given how common each sense is."""
        return np.asarray(_SHARPNESS * cosines + _COUNT_WEIGHT * np.log1p(counts))


_SHARPNESS = 15.0
_COUNT_WEIGHT = 0.3

# `python -m experiments.senses` fits this on the bare layers of several encoders.
UNFITTED = Rule(
    views={"meaning": 0.19, "substitutes": 0.81},
    cut={"between": -15.4, "within": 3.8, "nearest": -6.8, "smaller share": 0.5, "bias": 5.5},
    cover={"second sense": -1.5, "nearest example": -10.2, "neighbours": 4.8, "bias": -0.1},
    pair={"cosine": 6.0, "bias": -2.0},
    definition={"cosine": 6.0, "bias": -1.0},
)


@lru_cache(maxsize=8)
def load_rule(asset: Asset | None, variant: str) -> Rule:
    """Read a fitted rule. Whatever was not fitted is as for a model that has none."""
    return replace(UNFITTED, **asset.info["rules"][variant]) if asset else UNFITTED


def measures_of(likeness: Array, left: Array, right: Array) -> dict[str, float]:
    """Measure all that the decision to cut between two groups may weigh."""
    shares = np.array([len(left), len(right)]) / len(likeness)
    return {
        "between": mean_likeness(likeness, left, right),
        "within": (mean_likeness(likeness, left) + mean_likeness(likeness, right)) / 2,
        "nearest": nearest_likeness(likeness, left, right),
        "smaller share": float(np.log(shares.min())),
        "bias": 1.0,
    }
