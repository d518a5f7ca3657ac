"""All the forms of a word or phrase: from WordNet for English, else by its language's rules."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import prod

from interp_core.text.clitics import WITH_CLITICS, WITH_ENCLITICS
from interp_core.text.languages import (
    forms_by_analogy,
    is_lemma,
    known_forms,
    lemma_table,
    lemmas_of_known,
    possible_lemmas,
)
from interp_core.text.matching import GAP
from interp_core.text.normalisation import plain
from interp_core.text.paradigms import borrowed_forms, parted_forms
from interp_core.text.resources import capitalises_nouns, has_wordnet
from interp_core.text.spelling import lower, unmarked, usual_form
from interp_core.wordnet.dictionary import WordNet, regular_forms
from interp_core.wordnet.function_words import function_words

_PREPOSITIONS = frozenset("of in at on for to by with".split())
_PARTICLES = frozenset("up down out in on off over away back around through apart along".split())
_AFTER_VERBS = {*_PREPOSITIONS, *_PARTICLES, *"about across after against from into upon".split()}
_OBJECTS = "me you him her it us them this that himself herself themselves".split()
_FEW_FORMS = 4  # only an auxiliary has more among the function words
_MOST_PHRASE_FORMS = 1000  # more would make the search slow


def _as_headword(word: str, lang: str) -> str:
    """Give a noun the capital that was not typed: "haus" means no form of "hausen"."""
    may_lack_capital = capitalises_nouns(lang) and not is_lemma(word, lang)
    return word.capitalize() if may_lack_capital and is_lemma(word.capitalize(), lang) else word


def _listed_lemma(word: str, lang: str) -> str:
    """A word that is a lemma itself is not also taken for a form of another: porta, not porto."""
    word = unmarked(word, lang)
    return word if lang == "ja" or is_lemma(word, lang) else possible_lemmas(word, lang)[-1]


def _listed_forms(word: str, lang: str) -> set[str]:
    lemma = _listed_lemma(word, lang)
    forms = known_forms(lemma, lang) or (set() if lang == "ja" else forms_by_analogy(lemma, lang))
    forms |= {lemma, *borrowed_forms(lemma, forms, lang), *parted_forms(lemma, lang)}
    if lang in WITH_ENCLITICS:
        longer = WITH_ENCLITICS[lang](lemma, forms)
        owners = lemmas_of_known(longer, lang)  # "vela" is a candle, and no "ve" with "la"
        own = (lemma, f"{lemma}se", f"{lemma[:-1]}si")  # a reflexive verb may be listed apart
        forms |= {form for form in longer if owners.get(form, lemma) in own}
    return forms


def _inflect(word: str, lang: str, wordnet: WordNet | None, pos: str | None = None) -> set[str]:
    if word == GAP:
        return {word}
    if lang in WITH_CLITICS:
        return {word} | WITH_CLITICS[lang](usual_form(word, lang) or word)
    if wordnet is None or not has_wordnet(lang):
        return {word} | _listed_forms(word, lang)
    word = word.lower()
    # "lay" is a lemma itself, so it is not also taken for a form of "lie".
    senses = wordnet.senses(word, pos) or wordnet.senses_of_form(word, pos)
    if not senses and not pos:  # newer than the dictionary
        return {word} | {form for form in regular_forms(word) if not wordnet.senses_of_form(form)}
    return {word}.union(*(wordnet.inflections(lemma, pos) for lemma in {s.lemma for s in senses}))


def _english_phrase(words: list[str], wordnet: WordNet) -> set[str]:
    """Inflect the head: "hot dogs", "points of view", "took place", "picked it up"."""
    links = [place for place, word in enumerate(words[:-1]) if place and word in _PREPOSITIONS]
    forms = set()
    for head in {len(words) - 1, *(place - 1 for place in links[:1])}:
        for form in _inflect(words[head], "en", wordnet):
            forms.add(" ".join([*words[:head], form, *words[head + 1 :]]))
    # WordNet lacks many a verb with its preposition, such as "deal with".
    is_like_a_verb = words[1] == GAP or (words[-1] in _AFTER_VERBS and not links[1:])
    if is_like_a_verb or wordnet.senses_of_form(" ".join(words), "verb"):
        rest = " ".join(words[1:])
        endings = [rest, *(f"{each} {rest}" for each in _OBJECTS if rest in _PARTICLES)]
        forms |= set(map(" ".join, product(_inflect(words[0], "en", wordnet, "verb"), endings)))
    return forms


@lru_cache(maxsize=256)
def forms_of(phrase: str, lang: str, wordnet: WordNet | None) -> frozenset[str]:
    """Every form of a word or phrase. Outside English, a phrase's words may all agree."""
    words = plain(phrase).split()
    if len(words) > 1 and wordnet and has_wordnet(lang):
        return frozenset(_english_phrase(words, wordnet))
    choices = [{word} for word in words]
    # The words before the last stay as typed: in "rote Karte", "rote" is no noun.
    choices[-1] = _inflect(_as_headword(words[-1], lang), lang, wordnet)
    for place in reversed(range(len(words) - 1)):
        forms = _inflect(words[place], lang, wordnet)
        if len(forms) * prod(map(len, choices)) <= _MOST_PHRASE_FORMS:
            choices[place] = forms
    return frozenset(map(" ".join, product(*choices)))


def little_forms(word: str, lang: str, wordnet: WordNet | None) -> frozenset[str]:
    """List the function words that are seldom a form of this word: "como" is seldom "I eat"."""
    if has_wordnet(lang) or " " in word:
        return frozenset()
    little_words = function_words(lang, wordnet)
    listed = known_forms(_listed_lemma(_as_headword(word, lang), lang), lang)
    is_auxiliary = len(little_words & listed) > _FEW_FORMS
    own = listed if is_auxiliary else {word.lower()}
    return frozenset(little_words - own)


@lru_cache(maxsize=256)
def shared_forms(word: str, lang: str, variants: tuple[str, ...] = ()) -> frozenset[str]:
    """List, in small letters, those forms of a word outside English that another word has too."""
    lemma = _listed_lemma(_as_headword(word, lang), lang)
    table = lemma_table(lang)

    def is_shared(form: str) -> bool:
        owners = {table.get(form), table.get(form.capitalize())} - {None, lemma}
        return bool(owners) or is_lemma(form, lang)

    forms = {form.lower() for form in (*forms_of(word, lang, None), *variants)} - {lemma.lower()}
    shared = set(filter(is_shared, forms))
    # The other word inflects too: "formas" is more than one "forma".
    return frozenset(shared | {form for form in forms if form[:-1] in shared})


def needs_capital(word: str, lang: str) -> bool:
    """Whether a word is a noun that would be another word in small letters."""
    if not (capitalises_nouns(lang) and word.istitle()):
        return False
    table = lemma_table(lang)
    return table.get(word.lower()) not in (None, table.get(word))


@lru_cache(maxsize=256)
def homographs(word: str, wordnet: WordNet) -> frozenset[tuple[str, str]]:
    """Pair each form of an English word with the parts of speech in which it is another word.

    "Leaves" as a verb is no leaf, and "saw" as a noun is no seeing.
    """
    lemma = word.lower()
    if not wordnet.senses(lemma):
        return frozenset()
    found = set()
    for form in forms_of(lemma, "en", wordnet) - {lemma}:
        if form.endswith(("ing", "ed", "en")):  # a participle shades into a noun or an adjective
            continue
        senses = wordnet.senses_of_form(form)
        own = {sense.pos for sense in senses if sense.lemma == lemma}
        found |= {(form, sense.pos) for sense in senses if sense.count and sense.pos not in own}
    return frozenset(found)


@lru_cache(maxsize=100_000)
def lemma_of(form: str, lang: str, wordnet: WordNet | None, pos: str | None = None) -> str:
    """Give the likeliest lemma of a form, or else the form itself."""
    if lang == "ja":
        return form
    if not has_wordnet(lang) or wordnet is None:
        return possible_lemmas(form if capitalises_nouns(lang) else lower(form, lang), lang)[-1]
    counts = Counter[str]()
    for sense in wordnet.senses_of_form(form.lower(), pos):
        counts[sense.lemma] += sense.count + 1
    return max(counts, key=counts.__getitem__, default=form.lower())
