"""How much the centroids and the glosses count, on SemCor's held-out documents.

Those documents are first taken out of the centroids and out of WordNet's counts.
The sense branch learned from them, so it is not used.
With --refit 1, the gloss map is also trained again with each setting's neighbours.
"""

from collections import Counter
from dataclasses import replace
from functools import cache, partial

import numpy as np

from benchmarks.timing import arguments
from experiments.sweeps import sweep
from interp_core.encoders.models import MULTILINGUAL_MODEL, fetch_model
from interp_core.encoders.runtimes import fastest
from interp_core.encoders.vector_store import EncodingPlan
from interp_core.foundations.progress import silent
from interp_core.foundations.supersenses import SUPERSENSES
from interp_core.frontends.resolve import sources_for_each_axes
from interp_core.labelling import candidates
from interp_core.labelling.axes import CALIBRATED
from interp_core.labelling.centroid_space import key_number
from interp_core.labelling.labeller import open_labeller
from interp_core.mathematics import two_towers
from interp_core.mathematics.statistics import expected_calibration_error
from interp_core.research.evaluation.benchmark import either_label
from interp_core.research.fitting import glosses
from interp_core.research.fitting.training import Training
from interp_core.wordnet.dictionary import WordNet


class Uncounted(WordNet):
    def __init__(self, files, keys):
        super().__init__(files)
        self.keys = Counter(keys)

    def senses(self, lemma, pos=None):
        found = super().senses(lemma, pos)
        return [replace(s, count=max(0, s.count - self.keys[s.key])) for s in found]


def without_held_out(labeller, training):
    space, is_held_out = labeller.space, training.is_held_out[training.is_labelled]
    rows = {key: row for row, key in enumerate(space.keys.tolist())}
    of_word = np.array([rows.get(key_number(t.senses[0]), -1) for t in training.targets])
    used = (of_word >= 0) & ~is_held_out & [not t.name_kind for t in training.targets]
    sums = np.zeros(space.centroids.shape, np.float32)
    np.add.at(sums, of_word[used], space.embed(training.vectors(space.layers)[used]))
    counts = np.bincount(of_word[used], minlength=len(sums)) * (space.counts > 0)
    centroids, kept = np.where(counts[:, None], sums, space.centroids), counts >= (space.counts > 0)
    arrays = (array[kept] for array in (space.synsets, space.keys, counts, centroids))
    keys = [t.senses[0] for t, is_out in zip(training.targets, is_held_out, strict=True) if is_out]
    return replace(
        labeller,
        space=type(space)(space.layers, space.probe, *arrays),
        wordnet=Uncounted(labeller.wordnet.files, keys),
    )


class HeldOut:
    def __init__(self, name):
        self.training = training = Training(EncodingPlan(fastest(model := fetch_model(name))))
        words = [(p, t) for p in training.passages for t in p.targets or ()]
        rows = training.is_labelled & training.is_held_out & [not t.name_kind for _, t in words]
        self.words = [words[row] for row in np.flatnonzero(rows)]
        self.pooled = cache(partial(training.vectors, rows=rows))
        (sources,) = sources_for_each_axes(model, [CALIBRATED], silent)
        self.labeller = without_held_out(open_labeller(sources), training)

    def score(self, labeller=None):
        """Labels and senses given lemmas, then labels from the spans alone."""
        candidates.look_up.cache_clear()
        figures = []
        for hidden in ({}, {"lemma": None, "pos": None}):
            mentions = [
                candidates.Mention.of(p.text, replace(t, **hidden), "en") for p, t in self.words
            ]
            found = (labeller or self.labeller).label(self.pooled, mentions)
            triples = zip(self.words, found.scores.argmax(1), found.sense_keys, strict=True)
            right = [(SUPERSENSES[n] in either_label(t), s in t.senses) for (_, t), n, s in triples]
            figures += list(100 * np.mean(right, 0))
            figures.append(expected_calibration_error(found.scores.max(1), np.array(right)[:, 0]))
        form = "given: labels {0:.2f}, senses {1:.2f}, ECE {2:.3f}; spans only: {3:.2f}, {5:.3f}"
        return form.format(*figures)

    def refitted(self):
        return self.score(replace(self.labeller, glosses=glosses.fit_gloss_space(self.training)))


def main():
    options = arguments(__doc__, model=MULTILINGUAL_MODEL, refit=0)
    held_out = HeldOut(options.model)
    print("without glosses:", held_out.score(replace(held_out.labeller, glosses=None)))
    sweep(candidates, held_out.score, _CENTROID_SHARE=(0, 0.25, 1), _GLOSS_SHARE=(0.5, 1.5))
    sweep(candidates, held_out.score, _TEMPERATURE=(1, 1.2, 1.4, 1.6))
    if options.refit:
        sweep(two_towers, held_out.refitted, EPOCHS=(3, 8), DROPOUT=(0.05, 0.3))


if __name__ == "__main__":
    main()
