"""WordNet's own entries, as any other dictionary's."""

from interp_core.foundations.wording import shortened
from interp_core.senses.dictionaries.records import ListedExample, ListedSense
from interp_core.wordnet.dictionary import WordNet
from interp_core.wordnet.examples import examples_of

WORDNET = "wordnet"
"""What a user calls it, in place of a file."""
_IN_NAME = 2  # synonyms
_LONGEST_NAME = 40  # characters


def wordnet_entry(word: str, wordnet: WordNet) -> list[ListedSense]:
    """List a lemma's senses, each with the examples that have this very lemma."""
    lemma = word.lower().replace(" ", "_")
    listed = []
    for sense in wordnet.senses(lemma):
        synset = wordnet.synset(sense.synset)
        if synset is None:
            continue
        examples = [
            ListedExample(passage.text, passage.spans[0])
            for passage in examples_of(synset, wordnet)
            if any(target.lemma == lemma for target in passage.targets or ())
        ]
        synonyms = [each for each in synset.words if each.lower() != word.lower()][:_IN_NAME]
        name = ", ".join(synonyms) or shortened(synset.gloss, _LONGEST_NAME)
        listed.append(ListedSense(name, synset.gloss, tuple(examples), sense.pos))
    return listed
