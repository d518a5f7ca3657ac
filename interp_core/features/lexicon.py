"""What the dictionary says that a word can mean, as evidence to set beside its context.

docs/method.md says how the constants were chosen.
"""

from dataclasses import dataclass

import numpy as np

from interp_core.foundations.records import Array, Target
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER, SUPERSENSES, pos_of
from interp_core.mathematics.linear import softmax
from interp_core.outside.multilingual_wordnet import Translations
from interp_core.outside.normalisation import plain
from interp_core.outside.wordnet import Sense, WordNet

_POS_OF_LABEL = np.array([pos_of(label) for label in SUPERSENSES])
_RULED_OUT = -30.0


# The weight of a label that the dictionary does not list. Above zero, context can always win.
_ESCAPE_ENGLISH, _ESCAPE_CURATED, _ESCAPE_WIKTIONARY, _ESCAPE_NAME = 0.03, 0.1, 0.3, 0.3
_CONTEXT_POWER = 0.5
_COUNTS_POWER = 0.5
_PRIOR_POWER = 0.15  # both sides count how common a label is overall, so some is taken out


@dataclass(frozen=True, slots=True)
class Mention:
    """A word as the dictionary needs to know it."""

    word: str
    lang: str
    lemma: str | None = None
    pos: str | None = None
    may_be_name: bool = False

    @classmethod
    def of(cls, text: str, target: Target, lang: str) -> "Mention":
        word = text[target.start : target.end]
        return cls(word, lang, target.lemma, target.pos, word[:1].isupper() and not target.lemma)


@dataclass(frozen=True)
class Entry:
    """A word's possible senses and their shares."""

    senses: tuple[Sense, ...]
    shares: Array
    escape: float

    def by_label(self) -> Array:
        labels = np.array([SUPERSENSE_NUMBER[sense.supersense] for sense in self.senses], int)
        return np.bincount(labels, self.shares, len(SUPERSENSES))


def look_up(mention: Mention, wordnet: WordNet) -> Entry:
    word = " ".join(plain(mention.word).split())
    if mention.lang == "en":
        lemma = (mention.lemma or "").lower().replace(" ", "_")
        senses = wordnet.senses(lemma, mention.pos) or wordnet.senses_of_form(word, mention.pos)
        weights = [sense.count + 1 / sense.number for sense in senses]
        escape = _ESCAPE_NAME if mention.may_be_name else _ESCAPE_ENGLISH
    else:
        translations = Translations(mention.lang)
        escape = _ESCAPE_CURATED if translations.is_curated else _ESCAPE_WIKTIONARY
        synsets = translations.synsets(word, mention.lemma)
        groups = [group for group in map(wordnet.senses_of_synset, synsets) if group]
        groups = [group for group in groups if mention.pos in (None, group[0].pos)]
        senses = [group[0] for group in groups]
        # English counts say only roughly how common a meaning is in another language.
        weights = [(1 + sum(sense.count for sense in group)) ** 0.5 for group in groups]
    return Entry(tuple(senses), np.array(weights) / (sum(weights) or 1), escape)


def weigh(logits: Array, priors: Array, mention: Mention, entry: Entry) -> Array:
    """One word's logits, with the dictionary's evidence and any given part of speech added."""
    if mention.pos:
        logits = np.where(mention.pos == _POS_OF_LABEL, logits, logits.min() + _RULED_OUT)
    if not entry.senses:
        return logits
    context = softmax(logits.astype(np.float64))
    listed = entry.by_label() ** _COUNTS_POWER * (priors * len(priors)) ** -_PRIOR_POWER
    return np.asarray(np.log(context**_CONTEXT_POWER * listed + entry.escape * context + 1e-300))
