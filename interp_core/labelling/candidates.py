"""What the dictionary says that a word can mean, weighed against its context.

docs/method.md gives the formulas, and says how the constants were chosen.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.passages import Target
from interp_core.foundations.supersenses import (
    SUPERSENSE_NUMBER,
    SUPERSENSES,
    TOPS,
    pos_of,
)
from interp_core.mathematics.linear import softmax
from interp_core.text.normalisation import tidy
from interp_core.text.resources import has_wordnet
from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.translations import Translations

POS_OF_LABEL = np.array([pos_of(label) for label in SUPERSENSES])
_IS_NOUN = POS_OF_LABEL == "noun"
_IS_ADJECTIVE = POS_OF_LABEL == "adj"
_SAME_POS = POS_OF_LABEL[:, None] == POS_OF_LABEL
# These weights did best on held-out documents.
# The weight of a use that the dictionary does not list. Above zero, context can always win.
_ESCAPE_ENGLISH = 0.03  # WordNet lacks little
_ESCAPE_CURATED = 0.1  # another language's wordnet lacks more
_ESCAPE_WIKTIONARY = 0.3  # and one that was gathered by a program more still
_ESCAPE_NAME = 0.3  # a capitalised word may be anybody
_ESCAPE_NEW_VERB = 0.3  # English makes verbs of nouns freely: "text me"
_PRIOR_POWER = 0.15  # both sides count how common a label is overall, so some is taken out
COSINE_WEIGHT = 9.0  # turns a cosine into a logit
_SHARE_WEIGHT = 0.6  # under 1, since the centroids already favour common senses
_LABEL_WEIGHT = 0.2  # the axes read the same vectors, so they add little
# So did these three.
_CENTROID_SHARE = 0.5
_GLOSS_SHARE = 1.0
_TEMPERATURE = 1.35
_TINY = 1e-30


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
        """Describe a target of a text."""
        word = text[target.start : target.end]
        return cls(word, lang, target.lemma, target.pos, word[:1].isupper() and not target.lemma)


@dataclass(frozen=True)
class Candidates:
    """A word's possible senses, with each one's share and supersense number."""

    senses: tuple[WordNetSense, ...]
    shares: Array
    labels: Array
    escape: float

    def by_label(self, weights: Array) -> Array:
        """Sum a weight for each sense into one for each supersense."""
        return np.bincount(self.labels, weights, len(SUPERSENSES))


@lru_cache(maxsize=20_000)
def look_up(mention: Mention, wordnet: WordNet) -> Candidates:
    """Find the WordNet senses that a word may have."""
    word = " ".join(tidy(mention.word).text.split())
    if has_wordnet(mention.lang):
        lemma = (mention.lemma or "").lower().replace(" ", "_")
        senses = wordnet.senses(lemma, mention.pos) or wordnet.senses_of_form(word, mention.pos)
        weights = [sense.count + 1 / sense.number for sense in senses]
        escape = _ESCAPE_NAME if mention.may_be_name else _ESCAPE_ENGLISH
    else:
        translations = Translations(mention.lang, wordnet)
        synsets = translations.synsets(word, mention.lemma)
        groups = [group for group in map(wordnet.senses_of_synset, synsets) if group]
        groups = [group for group in groups if mention.pos in (None, group[0].pos)]
        senses = [group[0] for group in groups]
        # English counts say only roughly how common a meaning is in another language.
        weights = [(1 + sum(sense.count for sense in group)) ** 0.5 for group in groups]
        escape = _ESCAPE_CURATED if translations.is_curated else _ESCAPE_WIKTIONARY
    labels = np.array([SUPERSENSE_NUMBER[sense.supersense] for sense in senses], int)
    return Candidates(tuple(senses), np.array(weights) / (sum(weights) or 1), labels, escape)


def closeness(to_centroids: Array, to_glosses: Array) -> Array:
    """Combine a word's cosines to the senses' centroids and to their glosses."""
    return np.asarray(_CENTROID_SHARE * to_centroids + _GLOSS_SHARE * to_glosses)


def name_heads(scores: Array, candidates: Candidates, fit: Array) -> Array:
    """Gives the score of noun.Tops to the class that the word heads. Returns the senses' labels."""
    tops = SUPERSENSE_NUMBER[TOPS]
    if tops not in candidates.labels:
        return candidates.labels
    classes = np.array([SUPERSENSE_NUMBER[sense.label] for sense in candidates.senses])
    headed = classes[np.where(candidates.labels == tops, fit, -np.inf).argmax()]
    moved = scores[tops]
    scores[tops] = 0
    scores[headed] += moved
    return classes


def sense_logits(candidates: Candidates, cosines: Array | None) -> Array:
    """How well each sense fits, by its share and by the word's closeness to its centroid."""
    closeness = 0 if cosines is None else COSINE_WEIGHT * cosines
    return np.asarray(_SHARE_WEIGHT * np.log(candidates.shares) + closeness)


def _as_listed(context: Array, candidates: Candidates) -> Array:
    """A noun before a noun looks like an adjective: "a draft bill". It counts as a noun."""
    listed = {sense.pos for sense in candidates.senses}
    if "adj" in listed or "noun" not in listed:
        return context
    as_nouns = context * _IS_NOUN + _TINY * _IS_NOUN
    moved = context[_IS_ADJECTIVE].sum() * as_nouns / as_nouns.sum()
    return np.asarray(context * ~_IS_ADJECTIVE + moved)


def sense_probabilities(candidates: Candidates, cosines: Array, context: Array) -> Array:
    """The probability of each candidate sense.

    `context` gives each supersense's probability. It knows a noun from a verb better than counts
    do: "a long walk".
    """
    context = _as_listed(context, candidates)
    of_pos = _SAME_POS[candidates.labels] @ context
    agreement = np.log(of_pos * context[candidates.labels] ** _LABEL_WEIGHT + _TINY)
    return softmax((sense_logits(candidates, cosines) + agreement) / _TEMPERATURE)


def weigh(
    logits: Array, priors: Array, mention: Mention, candidates: Candidates, cosines: Array | None
) -> Array:
    """One word's probability of each supersense, given the dictionary and any part of speech."""
    if mention.pos:
        logits = np.where(mention.pos == POS_OF_LABEL, logits, -np.inf)
    context = softmax(logits.astype(np.float64))
    if not candidates.senses:
        return context
    by_context = _as_listed(context, candidates) if has_wordnet(mention.lang) else context
    by_counts = candidates.by_label(candidates.shares)
    listed = np.sqrt(by_context * by_counts) * (priors * len(priors)) ** -_PRIOR_POWER
    # Centroids come from English text, and other wordnets' examples translate that very text.
    if cosines is not None and has_wordnet(mention.lang):
        listed = listed.sum() * candidates.by_label(
            sense_probabilities(candidates, cosines, context)
        )
    escape = np.full(len(context), candidates.escape)
    if has_wordnet(mention.lang) and all(sense.pos != "verb" for sense in candidates.senses):
        escape[POS_OF_LABEL == "verb"] = _ESCAPE_NEW_VERB
    weights = listed + escape * context
    return np.asarray(weights / weights.sum())
