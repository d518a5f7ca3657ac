"""Choose the words that name a sense: whole, real words that mean it."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.labelling.candidates import Mention, look_up
from interp_core.senses.division import Sense
from interp_core.senses.evidence import Evidence
from interp_core.senses.glosses import WordNetFit
from interp_core.senses.inventory import ListedSense
from interp_core.text.resources import has_wordnet
from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.forms import lemma_of
from interp_core.wordnet.function_words import function_words
from interp_core.wordnet.opposites import opposites

_SHOWN = 6
_IN_TITLE = 2
_LONGEST_TITLE = 42  # characters
_NUMBERED = re.compile(r"Sense \d+(:|$)")
_LABEL = re.compile(r"^(?:\([^)]*\)\s*|[^:]{1,40}: )+")  # such as "(law)" or "Verslehre:"
_LONGEST_SUBSTITUTE = 2  # words. A longer one reads as a definition, and crowds the map
_WEIGHED = 40  # the likeliest substitutes, which are looked up in the dictionary
# `python -m experiments.rules` scores the next three, and the rule against opposites.
_FIT_WEIGHT = 6.0  # turns a cosine into a logit
_NEARLY_AS_FIT = 0.75  # of the word's own fit. Below it a word merely goes with this one
_TOO_GENERAL = frozenset("be do go come get make have move entity thing whole unit act".split())


def _share_a_stem(first: str, second: str) -> bool:
    """Bank and banking do, and so do colour and colours."""
    short, long = sorted((first.lower(), second.lower()), key=len)
    stem = short[: max(3, len(short) - 1)]
    return short == long or (len(short) > 2 and long.startswith(stem))


def _suggested(evidence: Evidence, rows: Array) -> dict[str, float]:
    """The model's substitutes that suit these uses best, with scores."""
    found = evidence.substitutes
    if found is None:
        return {}
    scores = found.weights[rows].mean(0) * np.sqrt(found.share_among_best(_WEIGHED, rows))
    best = np.argsort(-scores, kind="stable")[:_WEIGHED]
    return {found.words[column]: float(scores[column]) for column in best if scores[column] > 0}


@lru_cache(maxsize=5000)
def _senses_of(word: str, lang: str, wordnet: WordNet) -> Sequence[WordNetSense]:
    return look_up(Mention(word, lang), wordnet).senses


def _fit_of(word: str, lang: str, fit: WordNetFit, rows: Array, pos: str | None) -> float:
    """How near a word's likeliest meaning lies to the uses; 0 if the dictionary lacks it."""
    listed = _senses_of(word, lang, fit.wordnet)
    senses = [sense for sense in listed if pos in (None, sense.pos)]
    return float(fit.of(rows, senses).mean(0).max()) if senses else 0


@lru_cache(maxsize=32)
def _opposites_of(word: str, lang: str, wordnet: WordNet) -> frozenset[str]:
    """A model would put "cold" for "hot". A reader takes it so, whichever sense the card has."""
    senses = _senses_of(word, lang, wordnet)
    return frozenset(each for sense in senses for each in opposites(sense, wordnet))


def choose_substitutes(
    evidence: Evidence, rows: Array, gloss: ListedSense | None, pos: str | None
) -> tuple[str, ...]:
    """List the words that could stand in the place of these uses, the most telling first."""
    lang = evidence.lang
    wordnet = evidence.wordnet
    word = Counter(evidence.uses[row].word.lower() for row in rows).most_common(1)[0][0]
    forms = {lemma_of(word, lang, wordnet), *(use.word.lower() for use in evidence.uses)}
    useless = function_words(lang, wordnet) | _TOO_GENERAL
    if wordnet:
        useless |= _opposites_of(word, lang, wordnet)

    def is_useful(words: str) -> bool:
        parts = words.split()
        is_the_word = any(_share_a_stem(form, part) for form in forms for part in parts)
        lemmas = {sense.lemma for sense in _senses_of(words, lang, wordnet)} if wordnet else set()
        is_useless = not useless.isdisjoint({words.lower(), *(lemmas if has_wordnet(lang) else ())})
        return not (is_the_word or is_useless or len(parts) > _LONGEST_SUBSTITUTE)

    suggested = _suggested(evidence, rows)
    scores = {each: score for each, score in suggested.items() if is_useful(each)}
    if fit := evidence.wordnet_fit:
        # Keep the words that the dictionary knows in this meaning: no "account" for "bank".
        least = _NEARLY_AS_FIT * _fit_of(word, lang, fit, rows, pos)
        fits = {each: _fit_of(each, lang, fit, rows, pos) for each in scores}
        kept = (each for each in scores if fits[each] > least)
        scores = {each: scores[each] * np.exp(_FIT_WEIGHT * fits[each]) for each in kept}
    ranked = sorted(scores, key=lambda each: -scores[each])
    listed = list(filter(is_useful, gloss.synonyms)) if gloss else []
    likeliest = [each.lower() for each in ranked[:_SHOWN]]
    agreed = [each for word in likeliest for each in listed if each.lower() == word]
    # A broader term may be as vague as "artifact", unless the definition itself uses it.
    telling = [each for each in listed if gloss and each in f"{gloss.name} {gloss.definition}"]

    candidates = [*(agreed or telling)[:1], *ranked, *telling[:1]]
    if gloss and not has_wordnet(lang):  # a multilingual model has few whole words to suggest
        candidates = [*agreed, *listed]

    chosen: list[str] = []
    for candidate in candidates:
        parts = (part for each in chosen for part in each.split())
        if candidate not in chosen and not any(_share_a_stem(candidate, part) for part in parts):
            chosen.append(candidate)
    return tuple(chosen[:_SHOWN])


def is_untitled(label: str) -> bool:
    """Whether a card's label is only its number, with perhaps some collocates."""
    return bool(_NUMBERED.match(label))


def by_collocates(card: Sense) -> str:
    """Describe a card by the company that it keeps, which is true of it whatever it means."""
    return f"with {', '.join(card.collocates[:_IN_TITLE])}" if card.collocates else ""


def _start_of(definition: str) -> str:
    """A definition's first clause, cut to the length of a title."""
    unlabelled = _LABEL.sub("", definition)
    clause = re.split("[;(。]|\\. ", unlabelled)[0].strip(" .")
    return textwrap.shorten(clause, _LONGEST_TITLE, placeholder="…").lstrip("…")


def possible_titles(card: Sense, word: str) -> Iterator[str]:
    """Offer titles for a card, the best first. Only a dictionary can vouch for one."""
    if own_words := card.phrase or card.label:
        yield own_words
    if card.is_name:
        yield f"{word}, a name"
    if card.gloss:
        vouched = [each for each in card.substitutes if each in card.gloss.synonyms]
        if vouched:
            yield ", ".join(vouched[:_IN_TITLE])
        if card.gloss.defined_in and card.gloss.wordnet_key:
            yield card.gloss.name
        elif start := _start_of(card.gloss.definition):
            yield start
    collocates = ", ".join(card.collocates[:_IN_TITLE])
    yield f"Sense {card.id + 1}: {collocates}".rstrip(": ")
