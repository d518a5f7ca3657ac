"""Labelled examples that mean much the same as an annotated word."""

from interp_core.features.annotation.results import Word
from interp_core.features.senses import SenseSpace
from interp_core.foundations.records import Passage
from interp_core.outside.wordnet import WordNet
from interp_core.outside.wordnet_examples import examples_of

_SEARCHED = 40


def similar_examples(
    word: Word, space: SenseSpace, wordnet: WordNet, count: int = 4
) -> list[Passage]:
    """One example from each of the WordNet senses whose centroids are nearest."""
    if word._embedding is None:
        return []
    synsets = (wordnet.synset(n) for n, _ in space.nearest_synsets(word._embedding, _SEARCHED))
    examples = (next(examples_of(synset, wordnet), None) for synset in synsets if synset)
    return [example for example in examples if example][:count]
