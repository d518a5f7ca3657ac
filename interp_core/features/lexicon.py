"""What the dictionary says that a word can mean, as evidence to set beside its context.

docs/method.md says how the constants were chosen.
"""

from dataclasses import dataclass, replace

import numpy as np

from interp_core.foundations.records import Array, Target
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER, SUPERSENSES, pos_of
from interp_core.outside.multilingual_wordnet import Translations
from interp_core.outside.normalisation import plain
from interp_core.outside.wordnet import Sense, WordNet

_POS_OF_LABEL = np.array([pos_of(label) for label in SUPERSENSES])
_RULED_OUT = -30.0


@dataclass(frozen=True)
class Trust:
    """How far a dictionary is believed."""

    context: float
    """The weight left to the basis's logits."""
    counts: float
    """The power to which the dictionary's shares are raised."""
    escape: float
    """The weight of a label that it does not list. Above zero, context can always win."""
    prior: float
    """How much of the label's overall frequency to take out, as both sides count it."""


ENGLISH = Trust(context=0.8, counts=0.6, escape=0.002, prior=0.4)
TRANSLATED = Trust(context=0.8, counts=0.6, escape=0.02, prior=0.4)
NAME = replace(ENGLISH, escape=0.05)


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

    def by_label(self) -> Array:
        labels = np.array([SUPERSENSE_NUMBER[sense.supersense] for sense in self.senses], int)
        return np.bincount(labels, self.shares, len(SUPERSENSES))


def look_up(mention: Mention, wordnet: WordNet) -> Entry:
    word = " ".join(plain(mention.word).split())
    if mention.lang == "en":
        lemma = (mention.lemma or "").lower().replace(" ", "_")
        senses = wordnet.senses(lemma, mention.pos) or wordnet.senses_of_form(word, mention.pos)
        weights = [sense.count + 1 / sense.number for sense in senses]
    else:
        synsets = Translations(mention.lang).synsets(word, mention.lemma)
        groups = [group for group in map(wordnet.senses_of_synset, synsets) if group]
        groups = [group for group in groups if mention.pos in (None, group[0].pos)]
        senses = [group[0] for group in groups]
        # English counts say only roughly how common a meaning is in another language.
        weights = [(1 + sum(sense.count for sense in group)) ** 0.5 for group in groups]
    return Entry(tuple(senses), np.array(weights) / (sum(weights) or 1))


def weigh(logits: Array, priors: Array, mention: Mention, entry: Entry) -> Array:
    """One word's logits, with the dictionary's evidence and any given part of speech added."""
    if entry.senses:
        trust = TRANSLATED if mention.lang != "en" else NAME if mention.may_be_name else ENGLISH
        listed = entry.by_label() ** trust.counts * (priors * len(priors)) ** -trust.prior
        logits = trust.context * logits + np.log(listed + trust.escape)
    if mention.pos:
        logits = np.where(mention.pos == _POS_OF_LABEL, logits, logits.min() + _RULED_OUT)
    return logits
