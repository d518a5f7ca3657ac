"""The ways in which a language may write one word: case, optional marks and look-alikes."""

import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product

import regex

from interp_core.text.normalisation import plain
from interp_core.text.segmentation import UNSPACED

_STRESS = "\u0300\u0301"
_ARABIC_VOWELS = "\u064b-\u0652\u0670\u0640"  # with the tatweel, which only stretches a word
_HEBREW_POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_NUKTA = "\u093c"  # the dot that Hindi adds, or omits, for borrowed sounds
_ANUSVARA = "\u0902"
_CANDRABINDU = "\u0901"
# Before a stop, a nasal is written as a dot or as half a letter: हिंदी and हिन्दी.
_HALF_NASAL = "[ङञणन]\u094d(?=[क-घच-झट-ढत-ध])|म\u094d(?=[प-भ])"
_HALF_NASALS = tuple(f"{letter}\u094d" for letter in "ङञणनम")
_VOWEL_LENGTHS = regex.compile("[\u0304\u0306]")
_OKINA = "ʻ"
_SMALL_E = "\u0364"  # an umlaut, as old German print sets it
_OPTIONAL = [
    (regex.compile(r"\p{Devanagari}"), _NUKTA),
    (regex.compile(r"\p{Cyrillic}"), _STRESS),
    (regex.compile(r"\p{Arabic}"), _ARABIC_VOWELS + "\u200c"),
    (regex.compile(r"\p{Hebrew}"), _HEBREW_POINTS),
]
_POINTS = f"{_ARABIC_VOWELS}{_HEBREW_POINTS}{_NUKTA}"
_TYPED_MARKS = regex.compile(rf"(?<=\p{{Cyrillic}})[{_STRESS}]|[{_POINTS}]")
# Before another word, a last acute is written as a grave.
_GREEK_GRAVE = regex.compile(r"(?<=\p{Greek}\p{M}*)\u0300")
# Until 1996, German wrote ß for an ss that no vowel follows. Only between vowels do the two differ.
_SHARP_S = r"(?:ss|ß)(?![aeiouäöü])"
_MOST_EXCHANGED = 3
# Characters that keyboards and old encodings put for one another.
_LOOK_ALIKES = (
    *(f"'ʼ′׳{_OKINA}ꞌ", '"״', "-‐־", "șş", "țţ", "یي", "کك", "ѐе", "ѝи"),
    _ANUSVARA + _CANDRABINDU,
)
_IN_LANGUAGE = {
    **dict.fromkeys(("ru", "be"), ("её",)),
    **dict.fromkeys(("fa", "ur"), ("یيى",)),
    "ar": ("اأ", "اإ", "اآ"),
}
DOTLESS_I_LANGUAGES = ("tr", "az")
_CLASSICAL_LANGUAGES = ("la", "grc")  # only their dictionaries and schoolbooks mark long vowels
_BARE_CAPITAL_LANGUAGES = ("fr", "ca", "es", "it")

_UNSPACED = regex.compile(f"([{UNSPACED}])")
_INDEX_MARKS = re.compile(f"[\u0300-\u036f\u0653-\u0655\u200c{_POINTS}]")
# SQLite takes any character that is newer than its own tables for a letter.
_SIGNS = regex.compile(r"[^\x00-\x7f\p{L}\p{N}\p{M}\p{Co}]")
_NO_LETTERS = regex.compile(rf"[^\p{{L}}\p{{N}}]|[{_OKINA}ꞌ]")
_IDEOGRAPHIC = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]")
_INDEX_LETTERS = {"ı": "i", "ʼ": "'", "ى": "ی", "ي": "ی", "ك": "ک"}


def index_form(text: str) -> str:
    """Spell a text as the full-text index holds it.

    It blurs all that any language blurs, so that the index misses nothing; `Matcher` then sifts.
    Scripts without spaces are indexed a character at a time, and searched as phrases.
    """
    if text.isascii():
        return text
    bare = _INDEX_MARKS.sub("", unicodedata.normalize("NFD", plain(text).casefold()))
    for letter, usual in _INDEX_LETTERS.items():  # many times as fast as `translate`
        bare = bare.replace(letter, usual)
    if bare.isascii():
        return bare
    return _UNSPACED.sub(r" \1 ", _SIGNS.sub(" ", unicodedata.normalize("NFC", bare)))


def index_key(word: str) -> str:
    """Give what all spellings of a word share, to file it under. `Matcher` then sifts."""
    return str(_NO_LETTERS.sub("", index_form(word).lower()))


def index_spellings(word: str) -> set[str]:
    """Spell a word in each way in which the index may hold it. It tells a few look-alikes apart."""
    spellings = {word, word.replace("\u200c", " "), *_with_half_nasals(word)}
    for group in (f"'{_OKINA}ꞌ", _ANUSVARA + _CANDRABINDU):
        spellings = {each for spelling in spellings for each in _exchanged(spelling, group)}
    return set(map(index_form, spellings))


def _with_dotted_nasals(word: str) -> str:
    return re.sub(_HALF_NASAL, _ANUSVARA, word)


def _with_half_nasals(word: str) -> set[str]:
    """Spell the first few nasals in each way that the letter after them allows."""
    dotted = _with_dotted_nasals(word)
    between = dotted.split(_ANUSVARA, _MOST_EXCHANGED)
    spellings = _interleaved(between, (_ANUSVARA, *_HALF_NASALS))
    return {each for each in spellings if _with_dotted_nasals(each) == dotted}


def _interleaved(parts: Sequence[str], fillings: Sequence[str]) -> Iterator[str]:
    """Join the parts in every way, with any of the fillings in each gap."""
    for chosen in product(fillings, repeat=len(parts) - 1):
        yield "".join(map(operator.add, parts, [*chosen, ""]))


def _exchanged(word: str, group: str) -> Iterator[str]:
    """Put each of a group's characters in the place of any, in the first few such places."""
    typed_as = f"{group}ʼ" if _OKINA in group else group
    between = re.split(f"[{typed_as}]", word, maxsplit=_MOST_EXCHANGED)
    return _interleaved(between, group)


def lower(text: str, lang: str | None) -> str:
    """Put text in small letters, by its language's rule for I."""
    dotless = text.replace("I", "ı") if lang in DOTLESS_I_LANGUAGES else text
    return dotless.replace("İ", "i").lower()


def _with_umlauts(word: str) -> str:
    return unicodedata.normalize("NFC", word.replace(_SMALL_E, "\u0308"))


def unmarked(word: str, lang: str | None) -> str:
    """Drop the marks that a dictionary sets and most text does not: stress, vowels and lengths."""
    letters = unicodedata.normalize("NFD", word)
    if lang in _CLASSICAL_LANGUAGES:
        letters = _VOWEL_LENGTHS.sub("", letters)
    letters = _GREEK_GRAVE.sub("\u0301", letters)
    return _with_dotted_nasals(_TYPED_MARKS.sub("", _with_umlauts(letters)))


@lru_cache(maxsize=10_000)  # every use of a word is counted by it
def usual_form(word: str, lang: str | None) -> str:
    """One spelling for a word's variants, to count and list them by."""
    return lower(" ".join(unmarked(plain(word), lang).split()), lang)


def _bare(letter: str) -> str:
    return unicodedata.normalize("NFD", letter)[0]


def _capitals(letter: str, lang: str | None) -> set[str]:
    if letter == "i":
        return {"İ"} if lang in DOTLESS_I_LANGUAGES else {"I", "İ"}
    capitals = {letter.upper()}
    if letter == "ß":
        capitals.add("ẞ")
    is_greek = "GREEK" in unicodedata.name(letter, "")
    return capitals | {_bare(letter).upper()} if is_greek else capitals


def _classical_variants(letter: str, lang: str | None) -> Iterator[str]:
    parts = unicodedata.normalize("NFD", letter)
    if "GREEK" in unicodedata.name(parts[0], ""):
        yield unicodedata.normalize("NFC", parts.replace("\u0301", "\u0300"))
    if lang in _CLASSICAL_LANGUAGES and letter in "aeiouyαιυ":
        yield from (unicodedata.normalize("NFC", letter + mark) for mark in "\u0304\u0306")


def _variants(typed: str, lang: str | None) -> set[str]:
    letter = lower(typed, lang)
    groups = (*_LOOK_ALIKES, *_IN_LANGUAGE.get(lang or "", ()), "σς")
    letters = {letter, *(other for group in groups if letter in group for other in group)}
    if typed != letter and "GREEK" in unicodedata.name(typed, ""):  # capitals hide the accent
        letters.add(unicodedata.normalize("NFC", letter + "\u0301")[0])
    letters |= {other for each in letters for other in _classical_variants(each, lang)}
    found = letters.union(*(_capitals(each, lang) for each in letters))
    if lang in _BARE_CAPITAL_LANGUAGES and letter != "ñ":
        found.add(_bare(letter).upper())
    if letter in ("ä", "ö", "ü"):
        found |= {_bare(letter) + _SMALL_E, _bare(letter).upper() + _SMALL_E}
    return found


def word_pattern(word: str, lang: str | None) -> str:
    """A regular expression for each spelling of one word, in text that `plain` has tidied."""
    parts: list[str] = []
    word = unmarked(word, lang)
    if lang == "de":
        word = regex.sub(_SHARP_S, "SS", word)
    for typed in regex.findall(r"SS|.", word):
        if parts and _IDEOGRAPHIC.match(typed):
            parts.append(" ?")  # a segmenter may have cut the word in two
        if typed == "SS":
            parts.append("(?:[sS]{2}|[ßẞ])")
            continue
        variants = sorted(map(regex.escape, _variants(typed, lang)))
        if typed == _ANUSVARA:
            variants.append(_HALF_NASAL)
        marks = next((f"[{marks}]*" for script, marks in _OPTIONAL if script.match(typed)), "")
        # A joiner is optional too, and may be written as a space.
        parts.append(" ?" if typed == "\u200c" else f"(?:{'|'.join(variants)}){marks}")
    return "".join(parts)
