"""Describe each cluster: its name, its typical sentences and what WordNet would call it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.features.wordmap.naming import Features
from interp_core.features.wordmap.word_map import Cluster, Clustering
from interp_core.foundations.records import Array, Context
from interp_core.outside.wordnet import WordNet

_TYPICAL = 3
_AGREEING_SHARE = 0.34
_COMFORTABLE_LENGTH = 110  # characters


@dataclass(frozen=True)
class Describer:
    contexts: Sequence[Context]
    directions: Array
    """(contexts, width), of unit length."""
    features: Features
    supersenses: Sequence[str | None]
    senses: Sequence[str | None]
    wordnet: WordNet | None

    def describe(self, assignment: Array) -> Clustering:
        clusters: list[Cluster] = []
        for number in range(int(assignment.max()) + 1):
            taken = {cluster.label for cluster in clusters}
            clusters.append(
                self._cluster(number, np.flatnonzero(assignment == number).tolist(), taken)
            )
        return Clustering(tuple(clusters), tuple(assignment.tolist()))

    def _cluster(self, number: int, members: list[int], taken: set[str]) -> Cluster:
        keywords = [name for name in self.features.distinctive(members) if name not in taken]
        label = (
            keywords[0] if keywords else f"{self.contexts[members[0]].word.lower()} {number + 1}"
        )
        closeness = self.directions[members] @ self.directions[members].mean(0)
        overlong = [
            max(0, len(self.contexts[row].text) / _COMFORTABLE_LENGTH - 1) for row in members
        ]
        ranked = np.argsort(closeness.std() * np.array(overlong) - closeness, kind="stable")
        typical = tuple(members[index] for index in ranked[:_TYPICAL])
        supersense = Counter(self.supersenses[row] for row in members).most_common(1)[0][0]
        sense, votes = Counter(self.senses[row] for row in members).most_common(1)[0]
        sense = sense if votes >= _AGREEING_SHARE * len(members) else None
        gloss = self.wordnet.gloss(sense) if sense and self.wordnet else None
        return Cluster(
            number, label, len(members), tuple(keywords[1:]), typical, supersense, sense, gloss
        )
