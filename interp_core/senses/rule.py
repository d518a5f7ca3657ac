"""The fitted rule: one score for how alike two uses are, and one decision where to cut."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.labelling.candidates import POS_OF_LABEL
from interp_core.mathematics.clustering import members_of
from interp_core.mathematics.linear import unit
from interp_core.mathematics.tree import mean_likeness, nearest_likeness
from interp_core.senses.evidence import Evidence

ENGLISH = "english"
ANY_LANGUAGE = "any"
"""A rule has two variants, since only English has a dictionary that is full enough to help."""
_ABROAD = 1.0  # added to a cut's score: outside English, a branch holds senses less far apart
_LEAST_SPREAD = 0.05  # below it the uses are near copies, and their differences are noise
_MOST_SHARED = 0.35  # of a bare model's likeness, the part that may come from being the same word


@dataclass(frozen=True)
class Rule:
    """Weights by name. `sense-atlas fit` learns them from a dictionary's senses."""

    views: Mapping[str, float]
    """Of each of `views_of`, in the likeness of two uses. They sum to 1."""
    cut: Mapping[str, float]
    """Of each of `measures_of`, in the logit that two groups of uses are different senses."""
    cover: Mapping[str, float]
    """Of each of `cover_measures`, in the logit that a use has none of some known senses."""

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

    def for_language(self, lang: str) -> "Rule":
        """Adapt the rule, which was fitted on English, to the language of the uses."""
        if lang == "en":
            return self
        return replace(self, cut={**self.cut, "bias": self.cut["bias"] + _ABROAD})


# `python -m experiments.senses` fits this on the bare layers of several encoders.
UNFITTED = Rule(
    {"meaning": 0.19, "substitutes": 0.81},
    {"between": -15.4, "within": 3.8, "nearest": -6.8, "smaller share": 0.5, "bias": 5.5},
    {"second sense": -1.5, "nearest example": -10.2, "neighbours": 4.8, "bias": -0.1},
)


def variant_for(evidence: Evidence) -> str:
    """Say which of a rule's variants this evidence allows."""
    return ENGLISH if evidence.lang == "en" and evidence.glossary else ANY_LANGUAGE


@lru_cache(maxsize=8)
def load_rule(asset: Asset | None, variant: str) -> Rule:
    """Read a fitted rule, or give the one for a model that has none."""
    return Rule(**asset.info["rules"][variant]) if asset else UNFITTED


def _less_of_the_word(rows: Array) -> Array:
    """Shorten the mean of unit rows. Models differ in how much of the word itself they keep."""
    mean = rows.mean(0)
    shared = float(mean @ mean)
    if not _MOST_SHARED < shared < 1 - _LEAST_SPREAD:
        return rows
    wanted = (1 - shared) * _MOST_SHARED / (1 - _MOST_SHARED)
    return unit(rows - mean + mean * (wanted / shared) ** 0.5)


def views_of(evidence: Evidence, variant: str) -> dict[str, Array]:
    """Give each way of looking at the uses, as rows whose dot products are at most 1."""
    meanings = evidence.meanings
    views = {"meaning": meanings if evidence.has_branch else _less_of_the_word(meanings)}
    if evidence.substitutes:
        views["substitutes"] = unit(evidence.substitutes.weights)
    if variant == ENGLISH and evidence.glossary and evidence.scores is not None:
        views["part of speech"] = evidence.scores @ members_of(POS_OF_LABEL).T
        views["supersense"] = evidence.scores
        if evidence.glossary.chances is not None:
            views["WordNet sense"] = evidence.glossary.chances
    return views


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
