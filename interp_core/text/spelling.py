"""The ways in which a language may write one word: case, optional marks and look-alikes."""

import re
import unicodedata

import regex

from interp_core.text.normalisation import plain
from interp_core.text.segmentation import UNSPACED

_STRESS = "\u0300\u0301"
_ARABIC_VOWELS = "\u064b-\u0652\u0670\u0640"  # with the tatweel, which only stretches a word
_HEBREW_POINTS = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_NUKTA = "\u093c"  # the dot that Hindi adds, or omits, for borrowed sounds
_SMALL_E = "\u0364"  # an umlaut, as old German print sets it
_OPTIONAL = [
    (regex.compile(r"\p{Devanagari}"), _NUKTA),
    (regex.compile(r"\p{Cyrillic}"), _STRESS),
    (regex.compile(r"\p{Arabic}"), _ARABIC_VOWELS + "\u200c"),
    (regex.compile(r"\p{Hebrew}"), _HEBREW_POINTS),
]
_POINTS = f"{_ARABIC_VOWELS}{_HEBREW_POINTS}{_NUKTA}"
_TYPED_MARKS = regex.compile(rf"(?<=\p{{Cyrillic}})[{_STRESS}]|[{_POINTS}]")
# Characters that keyboards and old encodings put for one another.
_LOOK_ALIKES = ("'ʼ′׳", '"״', "-‐־", "șş", "țţ", "یي", "کك", "ѐе", "ѝи")
_IN_LANGUAGE = {
    **dict.fromkeys(("ru", "be"), ("её",)),
    **dict.fromkeys(("fa", "ur"), ("یيى",)),
    "ar": ("اأ", "اإ", "اآ"),
}
DOTLESS_I_LANGUAGES = ("tr", "az")
_BARE_CAPITAL_LANGUAGES = ("fr", "ca", "es", "it")

_UNSPACED = regex.compile(f"([{UNSPACED}])")
_INDEX_MARKS = re.compile(f"[\u0300-\u036f\u0653-\u0655\u200c{_POINTS}]")
# SQLite takes any character that is newer than its own tables for a letter.
_SIGNS = regex.compile(r"[^\x00-\x7f\p{L}\p{N}\p{M}\p{Co}]")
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


def lower(text: str, lang: str | None) -> str:
    """Put text in small letters, by its language's rule for I."""
    dotless = text.replace("I", "ı") if lang in DOTLESS_I_LANGUAGES else text
    return dotless.replace("İ", "i").lower()


def _with_umlauts(word: str) -> str:
    return unicodedata.normalize("NFC", word.replace(_SMALL_E, "\u0308"))


def usual_form(word: str, lang: str | None) -> str:
    """One spelling for a word's variants, to count and list them by."""
    return lower(" ".join(_TYPED_MARKS.sub("", _with_umlauts(plain(word))).split()), lang)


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


def _variants(typed: str, lang: str | None) -> set[str]:
    letter = lower(typed, lang)
    groups = (*_LOOK_ALIKES, *_IN_LANGUAGE.get(lang or "", ()), "σς")
    letters = {letter, *(other for group in groups if letter in group for other in group)}
    if typed != letter and "GREEK" in unicodedata.name(typed, ""):  # capitals hide the accent
        letters.add(unicodedata.normalize("NFC", letter + "\u0301")[0])
    found = letters.union(*(_capitals(each, lang) for each in letters))
    if lang in _BARE_CAPITAL_LANGUAGES and letter != "ñ":
        found.add(_bare(letter).upper())
    if letter in ("ä", "ö", "ü"):
        found |= {_bare(letter) + _SMALL_E, _bare(letter).upper() + _SMALL_E}
    return found


def word_pattern(word: str, lang: str | None) -> str:
    """A regular expression for each spelling of one word, in text that `plain` has tidied."""
    parts: list[str] = []
    for typed in regex.findall(r"SS|.", _TYPED_MARKS.sub("", _with_umlauts(word))):
        if parts and _IDEOGRAPHIC.match(typed):
            parts.append(" ?")  # a segmenter may have cut the word in two
        if typed == "SS":
            parts.append("(?:[sS]{2}|[ßẞ])")
            continue
        variants = sorted(map(regex.escape, _variants(typed, lang)))
        marks = next((f"[{marks}]*" for script, marks in _OPTIONAL if script.match(typed)), "")
        # A joiner is optional too, and may be written as a space.
        parts.append(" ?" if typed == "\u200c" else f"(?:{'|'.join(variants)}){marks}")
    return "".join(parts)
