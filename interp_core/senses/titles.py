"""Choose the words that name a sense: whole, real words that mean it, and no other sense."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.labelling.candidates import Mention, look_up
from interp_core.senses.division import Sense
from interp_core.senses.evidence import Evidence
from interp_core.senses.glosses import Glossary
from interp_core.text.languages import lemmas_of_known
from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.opposites import opposites
from interp_core.wordnet.translations import Translations

_SHOWN = 6
_IN_TITLE = 2
_LONGEST_SUBSTITUTE = 2  # words. A longer one reads as a definition
_WEIGHED = 40  # the likeliest substitutes, which are looked up in the dictionary
_AGAINST_RIVALS = 0.7  # a substitute that suits another sense nearly as well tells nothing
_FIT_WEIGHT = 6.0  # turns a cosine into a logit
_NEARLY_AS_FIT = 0.6  # of the word's own fit. Below it a word merely goes with this one
_NEARLY_AS_FIT_AS_GLOSS = 0.75  # a card with a gloss can afford to be stricter
_LEAST_OWN_FIT = 0.3  # stands for the word's own where the dictionary lacks its sense
_COMMONER_SENSES = 6  # nobody reads a title in a word's rare sense
_TOO_GENERAL = frozenset("be do go come get make have move entity thing whole unit act".split())


def _share_a_stem(first: str, second: str) -> bool:
    """Bank and banking do, and so do colour and colours."""
    short, long = sorted((first.lower(), second.lower()), key=len)
    stem = short[: max(3, len(short) - 1)]
    return short == long or (len(short) > 2 and long.startswith(stem))


def _suggested(evidence: Evidence, rows: Array, rivals: Sequence[Array]) -> dict[str, float]:
    """The model's substitutes that suit these uses better than any rival's, with scores."""
    found = evidence.substitutes
    if found is None:
        return {}
    inside = found.weights[rows].mean(0)
    outside = np.max([np.zeros_like(inside), *(found.weights[each].mean(0) for each in rivals)], 0)
    scores = (inside - _AGAINST_RIVALS * outside) * np.sqrt(found.share_among_best(_WEIGHED, rows))
    best = np.argsort(-scores, kind="stable")[:_WEIGHED]
    return {found.words[column]: float(scores[column]) for column in best if scores[column] > 0}


@lru_cache(maxsize=5000)
def _commoner_senses(word: str, lang: str, wordnet: WordNet) -> list[WordNetSense]:
    senses = look_up(Mention(word, lang), wordnet).senses
    return [sense for sense in senses if sense.number <= _COMMONER_SENSES]


def _fit_of(word: str, glossary: Glossary, rows: Array, pos: str | None) -> float:
    """How near a word's likeliest meaning lies to the uses; 0 if the dictionary lacks it."""
    listed = _commoner_senses(word, glossary.lang, glossary.wordnet)
    senses = [sense for sense in listed if pos in (None, sense.pos)]
    return float(glossary.fit(rows, senses).mean(0).max()) if senses else 0


def _borne_out(
    scores: dict[str, float], least: float, glossary: Glossary, rows: Array, pos: str | None
) -> dict[str, float]:
    """Keep the words that the dictionary knows in this meaning: no "account" for "bank"."""
    fits = {each: _fit_of(each, glossary, rows, pos) for each in scores}
    kept = (each for each in scores if fits[each] >= least)
    return {each: scores[each] * np.exp(_FIT_WEIGHT * fits[each]) for each in kept}


def _from_dictionary(glossary: Glossary, sense: WordNetSense) -> list[str]:
    """A sense's synonyms and broader terms. A model's vocabulary has no phrases or rare words."""
    synset = glossary.wordnet.synset(sense.synset)
    if synset is None:
        return []
    # An adjective's relatives are narrower than it, unless it is a satellite of one: key type 5.
    has_broader = sense.pos in ("noun", "verb") or "%5:" in sense.key
    numbers = (synset.id, *(synset.relatives[:1] if has_broader else ()))
    if glossary.lang != "en":
        translations = Translations(glossary.lang, glossary.wordnet)
        return [word for number in numbers for word in translations.words(number)]
    synsets = filter(None, map(glossary.wordnet.synset, numbers))
    return [word for each in synsets for word in each.words]


@lru_cache(maxsize=32)
def _opposites_of(senses: tuple[WordNetSense, ...], wordnet: WordNet) -> frozenset[str]:
    """A model would put "cold" for "hot". A reader takes it so, whichever sense the card has."""
    return frozenset(word for sense in senses for word in opposites(sense, wordnet))


def _is_an_opposite(word: str, glossary: Glossary) -> bool:
    """Its lemmas are looked at, so that "cooler" goes with "cool"."""
    lemmas = {sense.lemma for sense in _commoner_senses(word, glossary.lang, glossary.wordnet)}
    return not _opposites_of(glossary.senses, glossary.wordnet).isdisjoint({word, *lemmas})


def choose_substitutes(
    evidence: Evidence,
    rows: Array,
    rivals: Sequence[Array],
    sense: WordNetSense | None,
    pos: str | None,
) -> tuple[str, ...]:
    """List the words that could stand in the place of these uses, the most telling first."""
    glossary = evidence.glossary
    word = evidence.uses[rows[0]].word
    forms = {use.word.lower() for use in evidence.uses} | ({sense.lemma} if sense else set())
    useless = evidence.function_words | _TOO_GENERAL

    def is_useful(words: str) -> bool:
        parts = words.split()
        is_the_word = any(_share_a_stem(form, part) for form in forms for part in parts)
        if is_the_word or len(parts) > _LONGEST_SUBSTITUTE or words.lower() in useless:
            return False
        return not (glossary and _is_an_opposite(words, glossary))

    suggested = _suggested(evidence, rows, rivals)
    scores = {each: score for each, score in suggested.items() if is_useful(each)}
    if glossary:
        own_fit = max(_fit_of(word, glossary, rows, pos), _LEAST_OWN_FIT)
        share = _NEARLY_AS_FIT_AS_GLOSS if sense else _NEARLY_AS_FIT
        scores = _borne_out(scores, share * own_fit, glossary, rows, pos)
    ranked = sorted(scores, key=lambda each: -scores[each])
    listed = (
        list(filter(is_useful, _from_dictionary(glossary, sense))) if glossary and sense else []
    )
    agreed = [each for each in ranked[:_SHOWN] if each in listed]

    candidates = [*(agreed or listed)[:1], *ranked, *listed[:1]]
    if evidence.lang != "en" and sense:  # a multilingual model has few whole words to suggest
        candidates = [*agreed, *listed]

    chosen: list[str] = []
    for candidate in candidates:
        parts = (part for each in chosen for part in each.split())
        if candidate not in chosen and not any(_share_a_stem(candidate, part) for part in parts):
            chosen.append(candidate)
    return tuple(chosen[:_SHOWN])


def _distinct_phrases(collocates: Sequence[str], lang: str) -> list[str]:
    """Keep the collocates of several words, and of "wooden beam" and "wooden beams" only one."""
    by_lemmas: dict[tuple[str, ...], str] = {}
    for collocate in collocates:
        words = collocate.split()
        if len(words) > 1:
            lemma_of = lemmas_of_known(words, lang)
            by_lemmas.setdefault(tuple(lemma_of.get(word, word) for word in words), collocate)
    return list(by_lemmas.values())


def _ever_longer(words: Sequence[str]) -> Iterator[str]:
    for count in range(min(_IN_TITLE, len(words)) or 1, len(words) + 1):
        yield ", ".join(words[:count])


def possible_titles(card: Sense, word: str, lang: str) -> Iterator[str]:
    """Offer titles for a card, the best first. Later ones tell it from a card with the same."""
    if card.is_name:
        yield f"{word}, a name"
        yield from (f"{word}, a name: {collocate}" for collocate in card.collocates)
    # Outside English, only a gloss can vouch for substitutes. The word's phrases are true.
    if lang != "en" and card.gloss is None:
        yield from _ever_longer(_distinct_phrases(card.collocates, lang))
    yield from _ever_longer(card.substitutes)
    if lang != "en" and card.wordnet_key:
        in_english = card.wordnet_key.partition("%")[0].replace("_", " ")
        yield f"‘{in_english}’"
    yield from (f"with {listed}" for listed in _ever_longer(card.collocates))
