"""Labelled examples that mean much the same as an annotated word."""

from itertools import islice

from interp_core.foundations.passages import Passage
from interp_core.labelling.annotation import Word
from interp_core.labelling.centroid_space import CentroidSpace
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import examples_of

_SEARCHED = 300


def similar_examples(
    word: Word, space: CentroidSpace, wordnet: WordNet, count: int = 4
) -> list[Passage]:
    """One example from each of the WordNet senses whose centroids are nearest."""
    if word.embedding is None:
        return []
    synsets = filter(None, map(wordnet.synset, space.nearest_synsets(word.embedding, _SEARCHED)))
    # Many concrete senses have no example, so the nearest that do can be far off in kind.
    alike_first = sorted(synsets, key=lambda synset: synset.supersense != word.top[0][0])
    examples = (next(examples_of(synset, wordnet), None) for synset in alike_first)
    return list(islice(filter(None, examples), count))
