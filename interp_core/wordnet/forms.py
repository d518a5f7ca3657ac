"""All the forms of a word or phrase: from WordNet for English, else by its language's rules."""

from functools import lru_cache

from interp_core.text.clitics import WITH_CLITICS
from interp_core.text.languages import known_forms, possible_lemmas
from interp_core.text.spelling import usual_form
from interp_core.wordnet.dictionary import WordNet


def _inflect(word: str, lang: str, wordnet: WordNet | None, pos: str | None = None) -> set[str]:
    if lang in WITH_CLITICS:
        return {word} | WITH_CLITICS[lang](usual_form(word, lang) or word)
    if wordnet is None or lang != "en":
        return {word} | known_forms(word if lang == "ja" else possible_lemmas(word, lang)[-1], lang)
    word = word.lower()
    # "lay" is a lemma itself, so it is not also taken for a form of "lie".
    senses = wordnet.senses(word, pos) or wordnet.senses_of_form(word, pos)
    return {word}.union(*(wordnet.inflections(lemma, pos) for lemma in {s.lemma for s in senses}))


@lru_cache(maxsize=256)
def forms_of(phrase: str, lang: str, wordnet: WordNet | None) -> frozenset[str]:
    """Every form of a word or phrase.

    A phrase inflects its last word, or its first if it is a verb: "hot dogs", "took place".
    """
    *before, last = words = phrase.split()
    forms = {" ".join([*before, form]) for form in _inflect(last, lang, wordnet)}
    if before and wordnet and lang == "en" and wordnet.senses_of_form(phrase, "verb"):
        forms |= {" ".join([f, *words[1:]]) for f in _inflect(words[0], lang, wordnet, "verb")}
    return frozenset(forms)
