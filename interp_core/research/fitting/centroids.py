"""Fit the semantic probe, and a compact centroid for every sense with any evidence."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import targets_of
from interp_core.foundations.progress import Progress
from interp_core.labelling.centroid_space import CentroidSpace, key_number
from interp_core.mathematics.centroids import centroids
from interp_core.mathematics.linear import LinearMap, unit
from interp_core.mathematics.probe import fit_probe, random_probe, sample_triples
from interp_core.research.fitting.training import Training
from interp_core.research.fitting.unseen_senses import texts_for_unseen
from interp_core.wordnet.dictionary import WordNetSense

SHIPPED_COMPONENTS = 128  # the paper's probe loses little at this size
_TRIPLES = 150_000


@dataclass(frozen=True)
class SeenSenses:
    """The WordNet senses that SemCor shows."""

    senses: list[WordNetSense]
    of_row: Array
    """Each labelled word's index into `senses`; -1 for names and for keys that WordNet lacks."""
    triples: Array

    @classmethod
    def of(cls, training: Training) -> "SeenSenses":
        """Number the senses, and draw the triples that the probe learns from."""
        known = {sense.key: sense for sense in training.wordnet.all_senses()}
        keys = [
            None if t.name_kind or t.senses[0] not in known else t.senses[0]
            for t in training.targets
        ]
        numbers = {key: n for n, key in enumerate(dict.fromkeys(filter(None, keys)))}
        senses = [known[key] for key in numbers]
        of_row = np.array([numbers[key] if key else -1 for key in keys])
        words = np.unique([f"{s.lemma}.{s.pos}" for s in senses], return_inverse=True)[1]
        count = min(_TRIPLES, 4 * len(keys))
        return cls(senses, of_row, sample_triples(words[of_row], of_row, count))


def fit_centroid_space(training: Training) -> CentroidSpace:
    """Train the probe on SemCor, and place each sense's centroid in its subspace."""
    layers = training.paper_layers
    seen = SeenSenses.of(training)
    candidates = texts_for_unseen(training.wordnet, {sense.synset for sense in seen.senses})
    unseen = list(islice(candidates, len(training.passages)))  # a trial run takes fewer
    unseen_vectors = training.plan.encode("WordNet's examples and glosses", unseen, training.report)

    training.report(Progress("Training the probe"))
    vectors = training.vectors(layers)
    centre = vectors.mean(0, dtype=np.float64).astype(np.float32)
    vectors -= centre
    width = vectors.shape[1]
    matrix = fit_probe(vectors, seen.triples, random_probe(width, min(width, SHIPPED_COMPONENTS)))
    probe = LinearMap(centre, matrix, np.zeros(matrix.shape[1], np.float32))
    of_seen = centroids(unit(vectors @ matrix), seen.of_row, len(seen.senses))

    of_unseen = unit(probe.transform(unseen_vectors.pooled(layers)))
    is_gloss = np.array([passage.source == "WordNet glosses" for passage in unseen])
    if is_gloss.any():  # a headword before its gloss has a look of its own, which is no sense
        of_unseen[is_gloss] -= of_unseen[is_gloss].mean(0) - of_seen.mean(0)

    found = map(training.wordnet.sense, (target.senses[0] for target in targets_of(unseen)))
    senses = seen.senses + list(filter(None, found))
    counts = np.bincount(seen.of_row[seen.of_row >= 0], minlength=len(senses))
    directions = np.concatenate([of_seen, of_unseen])
    rounded = np.rint(127 * directions / np.abs(directions).max(1, keepdims=True)).astype(np.int8)
    synsets = np.array([sense.synset for sense in senses], np.int32)
    keys = np.array([key_number(sense.key) for sense in senses], np.int64)
    order = np.argsort(synsets, kind="stable")
    return CentroidSpace(
        layers, probe, synsets[order], keys[order], counts[order].astype("i4"), rounded[order]
    )
