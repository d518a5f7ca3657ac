"""From a word's vectors to its label, its scores and its sense."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from interp_core.features import lexicon
from interp_core.features.bases import Basis, find_asset, open_basis
from interp_core.features.lexicon import Entry, Mention
from interp_core.features.senses import SenseSpace, load_sense_space
from interp_core.foundations.records import Array, ModelId
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER
from interp_core.foundations.workspace import Workspace
from interp_core.mathematics.linear import softmax
from interp_core.outside.wordnet import WordNet

COSINE_WEIGHT = 10.0
SHARE_WEIGHT = 0.5


@dataclass(frozen=True)
class Labelling:
    coordinates: Array
    """(words, labels)"""
    scores: Array
    """(words, labels): the highest is the word's label."""
    senses: list[str | None]
    embeddings: Array | None
    """(words, components), in the probe's subspace."""


@dataclass(frozen=True)
class Labeller:
    basis: Basis
    wordnet: WordNet | None
    """None ranks by the coordinates alone, and names no senses."""
    space: SenseSpace | None

    @classmethod
    def open(
        cls, model: ModelId, basis: str, wordnet: WordNet | None, workspace: Workspace
    ) -> "Labeller":
        senses = find_asset("senses", workspace, model)
        space = load_sense_space(senses) if senses else None
        return cls(open_basis(basis, model, workspace), wordnet, space)

    @property
    def gives_probabilities(self) -> bool:
        return self.basis.sharpness is None or self.wordnet is not None

    def label(
        self, pooled: Callable[[tuple[int, ...]], Array], mentions: Sequence[Mention]
    ) -> Labelling:
        """`pooled` gives the words' mean vectors over any layers."""
        coordinates = self.basis.transform(pooled(self.basis.layers))
        embeddings = self.space.embed(pooled(self.space.layers)) if self.space else None
        if self.wordnet is None:
            scores = self.basis.scores(coordinates)
            return Labelling(coordinates, scores, [None] * len(mentions), embeddings)
        entries = {mention: lexicon.look_up(mention, self.wordnet) for mention in set(mentions)}
        logits = self.basis.logits(coordinates)
        senses = []
        for row, mention in enumerate(mentions):
            label = None
            if self.basis.has_supersenses:
                logits[row] = lexicon.weigh(
                    logits[row], self.basis.priors, mention, entries[mention]
                )
                label = int(logits[row].argmax())
            embedding = None if embeddings is None else embeddings[row]
            senses.append(self._sense(embedding, entries[mention], label))
        return Labelling(coordinates, softmax(logits), senses, embeddings)

    def _sense(self, embedding: Array | None, entry: Entry, label: int | None) -> str | None:
        """The best sense that agrees with the label. None if context overruled them all."""
        fitting = [
            index
            for index, sense in enumerate(entry.senses)
            if label in (None, SUPERSENSE_NUMBER[sense.supersense])
        ]
        if not fitting:
            return None
        senses = [entry.senses[index] for index in fitting]
        scores = SHARE_WEIGHT * np.log(entry.shares[fitting])
        if len(senses) > 1 and self.space and self.wordnet and embedding is not None:
            scores += COSINE_WEIGHT * self.space.cosines(embedding, senses, self.wordnet)
        return senses[int(scores.argmax())].key
