"""Name a word's WordNet sense by the nearest centroid in the probe's subspace."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.assets import Asset
from interp_core.mathematics.linear import LinearMap, unit
from interp_core.wordnet.dictionary import WordNet, WordNetSense

_RELATIVE_STEPS = 3


def key_number(sense_key: str) -> int:
    """Stands for a sense key in the stored arrays."""
    return int.from_bytes(hashlib.blake2b(sense_key.encode(), digest_size=8).digest(), signed=True)


@dataclass(frozen=True, eq=False)
class CentroidSpace:
    """One centroid for each sense that has any evidence, in order of synset."""

    layers: tuple[int, ...]
    probe: LinearMap
    synsets: Array
    keys: Array
    counts: Array
    """Uses in SemCor; 0 for a centroid from an example or a gloss."""
    centroids: Array
    """(senses, components), int8: only the direction matters."""

    def embed(self, pooled: Array) -> Array:
        """Map (words, width) vectors to unit rows in the probe's subspace."""
        return unit(self.probe.transform(pooled))

    def centroid(self, sense: WordNetSense, wordnet: WordNet) -> Array:
        """A sense's direction in the subspace."""
        return self._centroid(sense.key, sense.synset, wordnet)

    @lru_cache(maxsize=50_000)  # noqa: B019  (a space lives as long as the process)
    def _centroid(self, key: str, synset: int, wordnet: WordNet) -> Array:
        """The sense's own, helped by its synonyms'; or else its nearest relatives'."""
        synsets = [synset]
        for _ in range(_RELATIVE_STEPS + 1):
            bounds = np.searchsorted(self.synsets, np.add.outer(synsets, [0, 1]).astype("i4"))
            rows = [row for first, last in bounds for row in range(first, last)]
            if rows:
                own = self.keys[rows] == key_number(key)
                weights = np.where(own, 1 + np.sqrt(self.counts[rows]), 1 / len(rows))
                return unit(weights @ unit(self.centroids[rows].astype("f4"))).astype("f4")
            found = filter(None, map(wordnet.synset, synsets))
            synsets = [relative for known in found for relative in known.relatives] or synsets
        return np.zeros(self.centroids.shape[1], np.float32)

    def cosines(self, embedding: Array, senses: Sequence[WordNetSense], wordnet: WordNet) -> Array:
        """How near one embedding lies to each sense's centroid."""
        return np.array([self.centroid(sense, wordnet) @ embedding for sense in senses])

    @cached_property
    def _directions(self) -> Array:
        return unit(self.centroids.astype(np.float32))

    def nearest_synsets(self, embedding: Array, count: int) -> list[int]:
        """The synsets of the `count` centroids nearest to an embedding."""
        rows = np.argsort(-(self._directions @ embedding))[:count]
        return list(dict.fromkeys(self.synsets[rows].tolist()))


@lru_cache(maxsize=4)
def load_centroid_space(asset: Asset) -> CentroidSpace:
    """Read the probe and the centroids from their asset."""
    arrays = asset.arrays()
    probe = LinearMap(arrays.pop("centre"), arrays.pop("weights"), arrays.pop("bias"))
    return CentroidSpace(tuple(asset.info["pooling"]["mean_of_layers"]), probe, **arrays)
