"""A text for each of the senses that SemCor never shows."""

from collections import Counter
from collections.abc import Iterator, Set

from interp_core.foundations.passages import Passage, Target
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import draw_sample, examples_of

_GLOSS_WORDS = 12  # the rest of a gloss mostly qualifies these


def texts_for_unseen(wordnet: WordNet, seen_synsets: Set[int]) -> Iterator[Passage]:
    """One text for each unseen synset of an ambiguous lemma: an example, or else its gloss.

    The synsets of unambiguous lemmas, and names, borrow their relatives' centroids instead.
    `source` says which kind a text is.
    """
    senses = wordnet.all_senses()
    polysemy = Counter((sense.lemma, sense.pos) for sense in senses)
    ambiguous = {s.synset: s for s in senses if polysemy[s.lemma, s.pos] > 1}
    reserved = {passage.text for passage in draw_sample(wordnet)}
    for synset in wordnet.all_synsets():
        if synset.id in seen_synsets or synset.id not in ambiguous or synset.is_instance:
            continue
        example = next((p for p in examples_of(synset, wordnet) if p.text not in reserved), None)
        sense = ambiguous[synset.id]
        word = sense.lemma.replace("_", " ")
        gloss = " ".join(synset.gloss.split()[:_GLOSS_WORDS])
        target = Target(0, len(word), senses=(sense.key,))
        yield example or Passage(f"{word}: {gloss}", (target,), "en", "WordNet glosses")
