"""Say what one annotated word means, in the words of an inventory."""

from interp_core.foundations.use import Use
from interp_core.labelling.annotation import Word
from interp_core.labelling.labeller import open_dictionary
from interp_core.senses.dictionaries.built_in import WordNetInventory, as_listed
from interp_core.senses.inventory import ListedSense
from interp_core.senses.model import SenseModel
from interp_core.text.resources import ENGLISH


def sense_of_word(word: Word, text: str, model: SenseModel) -> ListedSense | None:
    """Find the sense of the reference dictionary that a word of a text has, if one fits."""
    lang = word.lang or ENGLISH
    wordnet = open_dictionary(model.labels)
    if wordnet and isinstance(model.reference, WordNetInventory):  # its label came with one
        sense = wordnet.sense(word.sense or "")
        return as_listed(sense, lang, wordnet) if sense else None
    encoded = model.reader.encode_again([Use(text, word.start, word.end)])
    (division,) = model.induce(model.analyse(encoded, lang))
    return division.senses[0].gloss
