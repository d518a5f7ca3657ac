"""The words that mean the opposite of a sense."""

from collections.abc import Iterable

from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.files import linked

_ANTONYM = "!"
_SIMILAR = "&^"
_BROADER = "@"


def opposites(sense: WordNetSense, wordnet: WordNet) -> set[str]:
    """Collect the antonyms of a sense and of its neighbours, with the words that are like them."""
    folder = wordnet.files.wordnet
    if folder is None:
        return set()

    def around(synsets: Iterable[int], symbols: str) -> list[int]:
        return [other for synset in synsets for other in linked(folder, synset, symbols)]

    neighbours = around([sense.synset], _BROADER + _SIMILAR)
    antonyms = around([sense.synset, *neighbours], _ANTONYM)
    synsets = map(wordnet.synset, {*antonyms, *around(antonyms, _SIMILAR)})
    return {word for synset in synsets if synset for word in synset.words}
