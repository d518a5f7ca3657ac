"""Fit the map from a word's vectors to those of WordNet's glosses. The encoder stays frozen."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

import numpy as np

from interp_core.encoders.models import fetch_model
from interp_core.encoders.runtimes import fastest
from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Passage, Target
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER, SUPERSENSES
from interp_core.labelling.gloss_space import GlossSpace
from interp_core.mathematics.two_towers import fit_towers
from interp_core.research.fitting.training import Training
from interp_core.wordnet.dictionary import Synset, WordNet
from interp_core.wordnet.examples import all_examples, draw_sample

GLOSS_READER = "sentence-transformers/all-MiniLM-L6-v2"
_WORDS_BEFORE_GLOSS = 4
_MOST_RIVALS = 12
SHARE_WEIGHT = 0.5  # near what the labeller gives the counts


def gloss_layers(n_layers: int) -> tuple[int, ...]:
    """The layers that are averaged for a word that is set against glosses."""
    return tuple(range(n_layers))[-5:]


def gloss_vectors(training: Training, synsets: Sequence[Synset]) -> Array:
    """Each gloss as a sentence model reads it, then its relatives' glosses, then its supersense."""
    texts = (f"{', '.join(s.words[:_WORDS_BEFORE_GLOSS])}: {s.gloss}" for s in synsets)
    passages = [Passage(text, (Target(0, len(text)),)) for text in texts]
    reader = fetch_model(GLOSS_READER, training.report)
    plan = replace(training.plan, model=fastest(reader))
    store = plan.encode("WordNet's glosses", passages, training.report)
    own = store.pooled([store.n_layers - 1])
    row = {s.id: n for n, s in enumerate(synsets)}
    near = [
        own[[row[id] for id in s.relatives if id in row] or [row[s.id]]].mean(0) for s in synsets
    ]
    kinds = np.eye(len(SUPERSENSES), dtype="f4")[[SUPERSENSE_NUMBER[s.supersense] for s in synsets]]
    return np.hstack([own, np.array(near), kinds])


def _rivals(
    words: Sequence[tuple[str, Target, bool]], wordnet: WordNet
) -> tuple[Array, Array, Array]:
    """Which words can be learned from, their candidate synsets, and the logarithms of the counts.

    A word of SemCor is left out of its own count. An example says nothing of how common it is.
    """
    senses_of_form = cache(wordnet.senses_of_form)
    sense_of = cache(wordnet.sense)
    ids = np.zeros((len(words), _MOST_RIVALS), int)
    offsets = np.zeros((len(words), _MOST_RIVALS))
    random = np.random.default_rng(0)
    for row, (form, target, is_counted) in enumerate(words):
        if target.name_kind or not (right := sense_of(target.senses[0])):
            continue
        others = [s for s in senses_of_form(form.lower()) if s.key not in target.senses]
        others.sort(key=lambda sense: (sense.pos != right.pos) + sense.number * random.random() / 4)
        senses = [right, *others[: _MOST_RIVALS - 1]]
        counts = [max(s.count - (s is right), 0) + 1 / s.number for s in senses]
        ids[row, : len(senses)] = [sense.synset for sense in senses]
        offsets[row, : len(senses)] = SHARE_WEIGHT * np.log(counts) * is_counted
    kept = ids[:, 0] > 0
    return kept, ids[kept], offsets[kept]


def fit_gloss_space(training: Training) -> GlossSpace:
    """On SemCor less its held-out documents, and WordNet's examples less the Axes sample."""
    wordnet = training.wordnet
    layers = gloss_layers(training.store.n_layers)
    reserved = {passage.text for passage in draw_sample(wordnet)}
    free = (passage for passage in all_examples(wordnet) if passage.text not in reserved)
    examples = list(islice(free, None if training.is_whole else len(training.passages)))
    encoded = training.plan.encode("WordNet's examples", examples, training.report)
    rows = training.is_labelled & ~training.is_held_out
    tagged = [
        (p.text[t.start : t.end], t, True) for p in training.passages for t in p.targets or ()
    ]
    words = [word for word, is_used in zip(tagged, rows, strict=True) if is_used]
    words += [(p.text[t.start : t.end], t, False) for p in examples for t in p.targets or ()]

    kept, candidates, offsets = _rivals(words, wordnet)
    met = set(np.unique(candidates).tolist())
    synsets = [s for s in wordnet.all_synsets() if training.is_whole or s.id in met]
    synsets.sort(key=lambda synset: synset.id)
    ids = np.array([s.id for s in synsets], np.int32)
    glosses = gloss_vectors(training, synsets)
    rivals = np.where(candidates > 0, np.searchsorted(ids, candidates), -1)
    vectors = np.concatenate([training.vectors(layers, rows), encoded.pooled(layers)])[kept]
    tower, of_glosses = fit_towers(vectors, glosses, rivals, offsets, training.report)
    directions = np.concatenate(
        [of_glosses.transform(part) for part in np.array_split(glosses, 20)]
    )
    rounded = np.rint(127 * directions / np.abs(directions).max(1, keepdims=True)).astype(np.int8)
    return GlossSpace(layers, tower, ids, rounded)
