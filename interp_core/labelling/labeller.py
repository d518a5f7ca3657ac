"""From a word's vectors to its label, its scores and its WordNet sense."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.foundations.storage import digest
from interp_core.labelling.axes import DENSE, SPARSE, Axes, load_axes
from interp_core.labelling.candidates import (
    Candidates,
    Mention,
    closeness,
    look_up,
    name_heads,
    sense_logits,
    weigh,
)
from interp_core.labelling.centroid_space import CentroidSpace, load_centroid_space
from interp_core.labelling.gloss_space import GlossSpace, load_gloss_space
from interp_core.mathematics.linear import softmax, unit
from interp_core.text.resources import has_wordnet
from interp_core.wordnet.dictionary import DictionaryFiles, WordNet, open_wordnet

BRANCH = "branch"
"""The kind of a sense branch's asset."""
Pooled = Callable[[tuple[int, ...]], Array]
"""Gives some words' (words, width) mean vectors over any layers."""


@dataclass(frozen=True)
class Labelling:
    """What a labeller makes of some words."""

    coordinates: Array
    """(words, labels)"""
    scores: Array
    """(words, labels): the highest is the word's label."""
    sense_keys: list[str | None]
    """Each word's WordNet sense."""
    embeddings: Array | None
    """(words, components), in the probe's subspace."""
    as_glosses: Array | None = None
    """(words, components), among WordNet's glosses. Zero for a word that nothing can put there."""


@dataclass(frozen=True)
class Labeller:
    """Axes, and whatever of the dictionary is there to help them."""

    axes: Axes
    wordnet: WordNet | None
    """None ranks by the coordinates alone, and names no senses."""
    space: CentroidSpace | None
    glosses: GlossSpace | None = None
    branch_to_glosses: Array | None = None
    """(width, components): it takes the sense branch's vectors among the glosses."""

    @property
    def gives_probabilities(self) -> bool:
        """Whether a word's scores are probabilities, and not raw coordinates."""
        return self.axes.sharpness is None or self.wordnet is not None

    def label(
        self, pooled: Pooled, mentions: Sequence[Mention], sense_vectors: Array | None = None
    ) -> Labelling:
        """Label words. Their (words, width) vectors from the sense branch help, if given."""
        coordinates = self.axes.transform(pooled(self.axes.layers))
        embeddings = self.space.embed(pooled(self.space.layers)) if self.space else None
        if self.wordnet is None:
            scores = self.axes.scores(coordinates)
            return Labelling(coordinates, scores, [None] * len(mentions), embeddings)
        logits = self.axes.logits(coordinates)
        as_glosses = self._among_glosses(pooled, mentions, sense_vectors)
        scores = softmax(logits)
        sense_keys = []
        for row, mention in enumerate(mentions):
            candidates = look_up(mention, self.wordnet)
            cosines = self._closeness(mention, candidates, row, embeddings, as_glosses)
            if self.axes.has_supersenses:
                scores[row] = weigh(logits[row], self.axes.priors, mention, candidates, cosines)
            sense_keys.append(self._choose_sense(candidates, cosines, scores[row]))
        return Labelling(coordinates, scores, sense_keys, embeddings, as_glosses)

    def _among_glosses(
        self, pooled: Pooled, mentions: Sequence[Mention], sense_vectors: Array | None
    ) -> Array | None:
        """The frozen model's way to the glosses holds in English alone, the branch's anywhere."""
        if self.glosses is None:
            return None
        opinions = []
        is_trained_on = np.array([has_wordnet(mention.lang) for mention in mentions])
        if is_trained_on.any():
            by_tower = self.glosses.tower.transform(pooled(self.glosses.layers))
            opinions.append(by_tower * is_trained_on[:, None])
        if self.branch_to_glosses is not None and sense_vectors is not None:
            opinions.append(unit(sense_vectors @ self.branch_to_glosses))
        return unit(np.sum(opinions, 0)) if opinions else None

    def _closeness(
        self,
        mention: Mention,
        candidates: Candidates,
        row: int,
        embeddings: Array | None,
        as_glosses: Array | None,
    ) -> Array | None:
        senses = candidates.senses
        if not (self.space and self.wordnet) or embeddings is None or len(senses) < 2:
            return None
        to_centroids = self.space.cosines(embeddings[row], senses, self.wordnet)
        if self.glosses is None or as_glosses is None or not has_wordnet(mention.lang):
            return to_centroids
        return closeness(to_centroids, self.glosses.directions(senses) @ as_glosses[row])

    def _choose_sense(
        self, candidates: Candidates, cosines: Array | None, scores: Array
    ) -> str | None:
        """Take the best sense of the best label. A class's head moves its score in `scores`."""
        fit = sense_logits(candidates, cosines)
        if self.axes.has_supersenses:
            labels = candidates.labels
            if self.axes.name not in (DENSE, SPARSE):  # the paper's keep WordNet's filing
                labels = name_heads(scores, candidates, fit)
            fit[labels != scores.argmax()] = -np.inf
        # No sense is left where context has overruled the dictionary.
        return candidates.senses[fit.argmax()].key if np.isfinite(fit).any() else None


@dataclass(frozen=True)
class LabelSources:
    """All that labels depend on besides the vectors. Small enough to travel to a worker."""

    axes: Asset | None
    centroids: Asset | None
    content: Asset | None
    dictionary: DictionaryFiles | None
    glosses: Asset | None = None
    branch: Asset | None = None

    @property
    def key(self) -> str:
        """What tells these sources from any others."""
        assets = (self.axes, self.centroids, self.content, self.glosses, self.branch)
        return digest([asset and asset.info for asset in assets], self.dictionary is not None)

    def branch_for(self, languages: Collection[str | None]) -> Asset | None:
        """The branch, if it is worth running to label these languages. It helps English alone."""
        helps = self.dictionary and self.glosses and any(map(has_wordnet, languages))
        return self.branch if helps else None


def open_dictionary(sources: LabelSources) -> WordNet | None:
    """Open the dictionary of these sources, if they have one."""
    return open_wordnet(sources.dictionary) if sources.dictionary else None


def open_labeller(sources: LabelSources) -> Labeller:
    """Load the assets of sources that have axes."""
    assert sources.axes, "only a word map does without axes"
    space = load_centroid_space(sources.centroids) if sources.centroids else None
    wordnet = open_dictionary(sources)
    glosses = load_gloss_space(sources.glosses) if sources.glosses and wordnet else None
    to_glosses = _way_to_glosses(sources.branch) if sources.branch and glosses else None
    return Labeller(load_axes(sources.axes), wordnet, space, glosses, to_glosses)


@lru_cache(maxsize=3)
def _way_to_glosses(branch: Asset) -> Array | None:
    way = branch.arrays().get("to_gloss")  # a branch that was trained before the glosses has none
    return None if way is None else way.astype("f4")
