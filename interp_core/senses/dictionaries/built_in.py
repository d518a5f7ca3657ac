"""WordNet as an inventory: of English, and by translation of other languages."""

from dataclasses import dataclass
from functools import lru_cache

from interp_core.labelling.candidates import Mention, look_up
from interp_core.senses.inventory import ListedExample, ListedSense
from interp_core.text.resources import ENGLISH, capitalises_nouns, has_wordnet
from interp_core.wordnet.dictionary import DictionaryFiles, WordNet, WordNetSense, open_wordnet
from interp_core.wordnet.examples import examples_of
from interp_core.wordnet.translations import Translations

WORDNET = "WordNet 3.0"
_IN_NAME = 2  # synonyms


@dataclass(frozen=True)
class WordNetInventory:
    """Its definitions are in English, whatever the lemma's language."""

    files: DictionaryFiles
    name: str = WORDNET
    key: str = WORDNET

    def senses_of(self, lemma: str, lang: str) -> list[ListedSense]:
        """List a lemma's senses. In English, each has the examples with this very lemma."""
        wordnet = open_wordnet(self.files)
        if has_wordnet(lang):
            senses = wordnet.senses(lemma.lower().replace(" ", "_"))
        else:
            senses = list(look_up(Mention(lemma, lang, lemma), wordnet).senses)
        return [as_listed(sense, lang, wordnet) for sense in senses]


@lru_cache(maxsize=20_000)
def as_listed(sense: WordNetSense, lang: str, wordnet: WordNet) -> ListedSense:
    """Describe a WordNet sense for a lemma of some language. Broader terms follow the synonyms."""
    synset = wordnet.synset(sense.synset)
    assert synset, "the index has every sense's synset"
    # An adjective's relatives are narrower than it, unless it is a satellite of one: key type 5.
    has_broader = sense.pos in ("noun", "verb") or "%5:" in sense.key
    numbers = (synset.id, *(synset.relatives[:1] if has_broader else ()))
    english = sense.lemma.replace("_", " ")
    examples = []
    if has_wordnet(lang):
        words = [word for each in filter(None, map(wordnet.synset, numbers)) for word in each.words]
        name = ", ".join([word for word in synset.words if word.lower() != english][:_IN_NAME])
        for passage in examples_of(synset, wordnet):
            if any(target.lemma == sense.lemma for target in passage.targets or ()):
                examples.append(ListedExample(passage.text, passage.spans[0]))
    else:
        words = [word for number in numbers for word in Translations(lang, wordnet).words(number)]
        if sense.pos == "noun" and capitalises_nouns(lang):
            words = [word[0].upper() + word[1:] for word in words]
        name = f"‘{english}’"
    return ListedSense(
        name=name,
        definition=synset.gloss,
        examples=tuple(examples),
        pos=sense.pos,
        named_by=WORDNET,
        defined_by=WORDNET,
        licence="Princeton's WordNet licence",
        defined_in="" if has_wordnet(lang) else ENGLISH,
        synonyms=tuple(words),
        supersense=sense.label,
        wordnet_key=sense.key,
        count=sense.count,
    )
