"""Find the uses that belong to a fixed phrase with a meaning of its own: hot dog, break even."""

from collections.abc import Iterator, Sequence, Set
from functools import lru_cache

import regex

from interp_core.foundations.use import Use
from interp_core.labelling.multiwords import is_meant_together
from interp_core.wordnet.dictionary import WordNet, WordNetSense
from interp_core.wordnet.function_words import function_words

_WORDS_BEFORE = regex.compile(r"(?r)(?<!\p{L})(?:(\p{L}+)[ -]){1,2}$")
_WORDS_AFTER = regex.compile(r"(?:[ -](\p{L}+)){1,2}")
_WORD = regex.compile(r"\p{L}+")
_GENERATIONS = 3  # how far up to look for the word among a phrase's broader terms


def _runs_of_words(use: Use) -> Iterator[str]:
    """The runs of two or more words that hold the use, the longest first."""
    before = _WORDS_BEFORE.search(use.text, endpos=use.start)
    after = _WORDS_AFTER.match(use.text, use.end)
    starts = [use.start, *(before.starts(1) if before else ())]
    ends = [use.end, *(after.ends(1) if after else ())]
    spans = [(start, end) for start in starts for end in ends][1:]
    for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
        yield use.text[start:end].lower()


def _descends_from(phrase: WordNetSense, own: Sequence[WordNetSense], wordnet: WordNet) -> bool:
    """Whether the word whose senses are `own` is among the phrase's broader terms."""
    lemmas = {sense.lemma for sense in own}
    synsets = list(filter(None, [wordnet.synset(phrase.synset)]))
    for _ in range(_GENERATIONS):
        numbers = [number for synset in synsets for number in synset.relatives]
        synsets = list(filter(None, map(wordnet.synset, numbers)))
        if not lemmas.isdisjoint(word for synset in synsets for word in synset.words):
            return True
    return False


def _shares_a_supersense(phrase: WordNetSense, own: Sequence[WordNetSense]) -> bool:
    return any(sense.count and sense.supersense == phrase.supersense for sense in own)


def _is_a_kind_of(phrase: WordNetSense, own: Sequence[WordNetSense], wordnet: WordNet) -> bool:
    """A central bank is a bank, so it is a pattern of that sense. `own` are the word's senses."""
    if phrase.pos != "noun":
        return _descends_from(phrase, own, wordnet)
    is_head = phrase.lemma.rpartition("_")[2] in {sense.lemma for sense in own}
    return is_head and _shares_a_supersense(phrase, own)


@lru_cache(maxsize=1000)
def is_idiom(words: str, wordnet: WordNet | None) -> bool:
    """Say whether a compound is no kind of any of its words. A hot dog is no dog."""
    senses = wordnet.senses(words.replace(" ", "_")) if wordnet else []
    if not (wordnet and senses) or senses[0].pos != "noun":
        return False
    parts = [wordnet.senses_of_form(word) for word in words.split()]
    return not any(
        _shares_a_supersense(senses[0], own) or _descends_from(senses[0], own, wordnet)
        for own in parts
    )


def _is_told_by_its_parts(
    phrase: WordNetSense, own: Sequence[WordNetSense], wordnet: WordNet
) -> bool:
    """Its gloss needs the word itself: a bank robber is "a robber of banks"."""
    forms = {form for sense in own for form in wordnet.inflections(sense.lemma, sense.pos)}
    return not forms.isdisjoint(_WORD.findall(wordnet.gloss(phrase.key).lower()))


@lru_cache(maxsize=20_000)
def _may_begin_a_phrase(word: str, wordnet: WordNet) -> bool:
    return wordnet.starts_multiword(word)


def _may_be_meant(sense: WordNetSense, words: str, little_words: Set[str]) -> bool:
    """An adverbial such as "on board" needs no count: its uses must stand apart to get a card."""
    is_adverbial = sense.pos == "adv" and "_" in sense.lemma
    return is_adverbial or is_meant_together(sense, words, little_words)


@lru_cache(maxsize=20_000)
def _phrase_senses(words: str, form: str, wordnet: WordNet) -> tuple[WordNetSense, ...]:
    first = words.replace("-", " ").split()[0]
    listed = wordnet.senses_of_form(words) if _may_begin_a_phrase(first, wordnet) else []
    if not listed:
        return ()
    little_words = function_words("en", wordnet)
    own = wordnet.senses_of_form(form)
    senses = tuple(sense for sense in listed if _may_be_meant(sense, words, little_words))
    if not senses or _is_a_kind_of(senses[0], own, wordnet):
        return ()
    return () if all(_is_told_by_its_parts(each, own, wordnet) for each in senses) else senses


def find_phrases(uses: Sequence[Use], wordnet: WordNet, literal: Set[str]) -> list[str | None]:
    """Give each English use the fixed phrase that it is part of, as WordNet spells it; mostly none.

    `literal` lists the phrases whose words mostly just happen to stand together.
    """
    found = []
    for use in uses:
        listed = (_phrase_senses(run, use.word.lower(), wordnet) for run in _runs_of_words(use))
        lemmas = (senses[0].lemma for senses in listed if senses)
        found.append(next((each.replace("_", " ") for each in lemmas if each not in literal), None))
    return found
