"""Name, detect and lemmatise languages."""

import contextlib
import threading
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import langcodes
import regex

from interp_core.foundations.errors import SenseAtlasError
from interp_core.text.resources import capitalises_nouns

# A few words are thin evidence, so likely languages get a head start (in log-likelihood).
_LIKELY = "de es fr it pt nl ru pl hu tr ar zh ja ko hi id sv fa uk"
_NAMES = dict(
    zip(
        f"en {_LIKELY}".split(),
        "English German Spanish French Italian Portuguese Dutch Russian Polish Hungarian Turkish "
        "Arabic Chinese Japanese Korean Hindi Indonesian Swedish Persian Ukrainian".split(),
        strict=True,
    )
)
_HEAD_START = {**dict.fromkeys(_LIKELY.split(), 5.0), "en": 8.0}
_CONTEXT_HEAD_START = 8.0
_BY_SCRIPT = [
    (regex.compile(r"[\p{Hiragana}\p{Katakana}]"), "ja"),
    (regex.compile(r"\p{Han}"), "zh"),
    (regex.compile(r"\p{Hangul}"), "ko"),
    (regex.compile(r"\p{Thai}"), "th"),
]
_LETTER = regex.compile(r"\p{L}")
_SIMPLEMMA_NAMES = {"hr": "hbs", "sr": "hbs", "bs": "hbs", "no": "nb"}
# The last kana of a Japanese stem, and the dictionary endings that it can stand for.
_JAPANESE_ENDINGS = {
    **dict(
        zip(
            "きかけこぎがげしさせちたてびばみまめりられろわえ",
            "くくくくぐぐぐすすすつつつぶぶむむむるるるるうう",
            strict=True,
        )
    ),
    "い": "くぐう",
    "っ": "うつるく",
    "ん": "むぶぬ",
    "く": "い",
    "な": "",
}
_SHORTEST_HEAD = 3  # letters; a shorter ending is a word only by chance
_LEAST_KNOWN = 0.5  # of a text's words, in a language's list. A neighbour's list has far fewer
_STRETCH = 20  # texts, which are read together since each may be short
_MOST_STRETCHES = 25
_lock = threading.Lock()


def parse_language(tag: str) -> str:
    """The short code of a tag such as `de`, `pt-BR` or `deu`."""
    try:
        language = langcodes.Language.get(tag.strip().replace("_", "-"))
    except ValueError:
        language = None
    if not language or not language.is_valid() or not language.language:
        raise SenseAtlasError(
            f"'{tag[:40]}' is not a language code. Use one such as en, de or ja, or leave it out."
        )
    return language.language


def stated_language(cell: str | None) -> str | None:
    """The language that a record's "lang" column gives, unless the column holds something else."""
    try:
        return parse_language(cell) if cell else None
    except SenseAtlasError:
        return None


def language_name(lang: str) -> str:
    """A language's English name, for the commonest; else words that tell a reader which it is."""
    return _NAMES.get(lang, f"the language whose ISO 639 code is '{lang}'")


def three_letter_code(lang: str) -> str:
    """The ISO 639-3 code of a language."""
    return langcodes.Language.get(lang).to_alpha3()


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    identifier = LanguageIdentifier.from_model_file(MODEL_FILE)
    identifier.set_languages([code for code in identifier.labels if len(code) == 2])
    return identifier


@lru_cache(maxsize=1024)
def _ranking(text: str) -> dict[str, float]:
    with _lock:
        return dict(_identifier().rank(text))


def detect_language(text: str, context: str | None = None) -> str:
    """Guess a text's language.

    `context` is the language of the surrounding text, which wins a close call.
    """
    text = text[:4000].encode(errors="replace").decode()
    letters = len(_LETTER.findall(text))
    if not letters:
        return context or "en"
    counts = {lang: len(script.findall(text)) for script, lang in _BY_SCRIPT}
    if counts["ja"] or context == "ja":
        counts["ja"] += counts.pop("zh")
    by_script = max(counts, key=counts.__getitem__)
    if counts[by_script] > letters / 4:
        return by_script
    scores = _ranking(text.lower() if text.isupper() else text)
    if len(set(scores.values())) == 1:  # too short to hold any known letter sequence
        return context or "en"
    return max(
        scores,
        key=lambda code: (
            scores[code] + _HEAD_START.get(code, 0) + _CONTEXT_HEAD_START * (code == context)
        ),
    )


def possible_lemmas(word: str, lang: str) -> list[str]:
    """The word itself and what it may be a form of, for a language other than English."""
    if lang == "ja":
        return [word, *_japanese_lemmas(word)]
    import simplemma

    with _lock, contextlib.suppress(ValueError):  # no dictionary for this language
        return [word, simplemma.lemmatize(word, _SIMPLEMMA_NAMES.get(lang, lang), low_memory=True)]
    return [word]


def _japanese_lemmas(word: str) -> list[str]:
    stem = regex.sub(r"(?<=.)(?:ます|ました|ない|ている|てい|[たてだ])$", "", word)
    lemmas = [stem + "る", stem + "する", regex.sub(r"(?<=.)(?:する|され|し|さ)$", "", stem)]
    if stem.endswith("し"):
        lemmas.append(stem[:-1] + "する")
    return lemmas + [stem[:-1] + ending for ending in _JAPANESE_ENDINGS.get(stem[-1:], "")]


@lru_cache(maxsize=2)
def lemma_table(lang: str) -> Mapping[str, str]:
    """Give the one lemma that simplemma has for each form. Empty if it lacks the language."""
    from simplemma.strategies import DefaultDictionaryFactory

    try:
        return DefaultDictionaryFactory(0).get_dictionary(_SIMPLEMMA_NAMES.get(lang, lang))
    except ValueError:
        return {}


@lru_cache(maxsize=2)
def _forms_of_lemma(lang: str) -> Mapping[str, list[str]]:
    forms: dict[str, list[str]] = {}
    for form, lemma in lemma_table(lang).items():
        forms.setdefault(lemma, []).append(form)
    return forms


def is_lemma(word: str, lang: str) -> bool:
    """Whether simplemma lists forms under a word, as it is typed or in small letters."""
    return not _forms_of_lemma(lang).keys().isdisjoint([word, word.lower()])


def known_forms(lemma: str, lang: str) -> set[str]:
    """The forms that simplemma lists under a lemma; none if it is no lemma."""
    spellings = {lemma, lemma.lower(), lemma.capitalize()}
    return {form for each in spellings for form in _forms_of_lemma(lang).get(each, ())}


def lemmas_like(ending: str, lang: str, count: int) -> list[str]:
    """List some lemmas with this ending that have several forms, from all over the alphabet."""
    listed = _forms_of_lemma(lang).items()
    alike = [lemma for lemma, forms in listed if lemma.endswith(ending) and len(forms) > 2]
    return alike[:: len(alike) // count + 1]


def forms_by_analogy(word: str, lang: str) -> set[str]:
    """Inflect an unlisted word as the longest listed word that it ends in: a compound's head."""
    for cut in range(1, len(word) - _SHORTEST_HEAD + 1):
        if forms := known_forms(word[cut:], lang):
            return {word[:cut] + form.lower() for form in forms}
    return set()


def lemmas_of_known(words: Iterable[str], lang: str) -> dict[str, str]:
    """The lemma of each word that the language has, in either case."""
    table = lemma_table(lang)
    found = ((w, table.get(w) or table.get(w.lower()) or table.get(w.title())) for w in words)
    return {
        word: lemma if capitalises_nouns(lang) else lemma.lower() for word, lemma in found if lemma
    }


def prevailing_language(texts: Sequence[str]) -> str:
    """Guess the language of most of some texts, from stretches all over them."""
    step = max(_STRETCH, len(texts) // _MOST_STRETCHES)
    votes = Counter[str]()
    for start in range(0, len(texts), step):
        stretch = " ".join(text[:300] for text in texts[start : start + _STRETCH])
        votes[detect_language(stretch)] += len(stretch)
    return max(votes, key=votes.__getitem__, default="en")


def is_confirmed(lang: str, texts: Sequence[str]) -> bool:
    """Say whether a guess is borne out, by the script or by a list of the language's words.

    The guesser knows a hundred languages, and takes any other for one of those.
    """
    sample = " ".join(text[:300] for text in texts[:: len(texts) // _STRETCH**2 + 1])
    if any(own == lang and script.search(sample) for script, own in _BY_SCRIPT):
        return True
    words = regex.findall(r"[\p{L}\p{M}]{3,}", sample)
    known = lemmas_of_known(words, lang)
    return sum(word in known for word in words) >= _LEAST_KNOWN * len(words)
