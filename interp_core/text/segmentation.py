"""Sentences and words in any script, by ICU, with offsets in code points."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

import regex
from icu4py.breakers import SentenceBreaker, WordBreaker

from interp_core.foundations.passages import Span
from interp_core.text.abbreviations import goes_on
from interp_core.text.addresses import masked
from interp_core.text.normalisation import GRAPHEME, tidy

UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""For a character class: the scripts that put no spaces between words."""

LONGEST_SENTENCE = 1000
_BEFORE = 24  # characters before a full stop that tell whether the sentence goes on
_AFTER = 12  # and after it

_WORDLIKE = regex.compile(r"[\p{L}\p{N}]")
_LETTERS = regex.compile(r"\p{L}[\p{L}\p{M}\u200c\u200d]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_SOFT_BREAK = regex.compile(r"(?<=[\p{L},;] ?)\r?\n(?= *\p{Ll})")
_MAY_END_SENTENCE = re.compile(r"[.!?\r\n]")  # all that can, in ASCII
_MAYBE_ABBREVIATION = regex.compile(r"\b(?:\p{Lu}\p{L}{0,5}|\p{L}{1,3})\. +$")
_ELISION = regex.compile(r"^(?:\p{L}|qu|dell|all|nell|dall|sull|un)'(?=\p{L})", regex.IGNORECASE)
_POSSESSIVE = regex.compile(r"(?<=\p{L})'s$", regex.IGNORECASE)
_KANJI = regex.compile(r"\p{Han}")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_PARTICLE = regex.compile("[はがをにのでともへやだ]|から|まで|より|など|たち|さん|ら$")
# ICU glues a Chinese word to the measure word before it, and to the aspect mark after it.
_CHINESE_JOINT = regex.compile("[一两三四五几这那每哪][个只条张本件把块支朵束种位座]|(?=[了着])")
_CHARACTERS_PER_UNSPACED_WORD = {"ja": 2, "zh": 2, "th": 4, "lo": 4, "km": 4, "my": 4}
_ELIDING_LANGUAGES = ("fr", "it", "ca")


def _spans(parts: Iterable[str]) -> Iterator[Span]:
    # ICU's own offsets count UTF-16 units, so count the parts' lengths instead.
    start = 0
    for part in parts:
        yield start, start + len(part)
        start += len(part)


@lru_cache(maxsize=50_000)
def _may_be_abbreviation(word: str, lang: str) -> bool:
    """A very short word may be a part of one, as in "z. B."."""
    return len(word) <= 3 or len(list(SentenceBreaker(f"A {word} A", f"{lang}@ss=standard"))) == 1


def _icu_sentences(text: str, lang: str) -> list[str]:
    if text.isascii() and not _MAY_END_SENTENCE.search(text, 0, len(text) - 1):
        return [text]
    # The breaker that knows abbreviations takes forty times as long to set up.
    parts = list(SentenceBreaker(text, lang))
    last_words = (
        part[-20:].split()[-1]
        for part, following in pairwise(parts)
        if _MAYBE_ABBREVIATION.search(part[-9:])
        and not goes_on(part[-_BEFORE:], following[:_AFTER], lang)
    )
    if any(_may_be_abbreviation(word.lstrip("([\"'"), lang) for word in last_words):
        return list(SentenceBreaker(text, f"{lang}@ss=standard"))
    return parts


def sentence_spans(text: str, lang: str | None = None) -> list[Span]:
    """Find the sentences, without the white space around them. A very long one is cut at spaces."""
    flowing = masked(text if text.isascii() else _SURROGATE.sub(" ", text))
    if "\n" in flowing:
        flowing = _SOFT_BREAK.sub(lambda match: " " * len(match[0]), flowing)
    spans: list[Span] = []
    start = 0
    for _, end in _spans(_icu_sentences(flowing, lang or "en")):
        if end < len(text) and goes_on(
            flowing[max(start, end - _BEFORE) : end], flowing[end : end + _AFTER], lang
        ):
            continue
        while start < end:
            cut = end if end - start <= LONGEST_SENTENCE else _cut(flowing, start)
            part = flowing[start:cut]
            if part.strip():
                spans.append((cut - len(part.lstrip()), start + len(part.rstrip())))
            start = cut
    return spans


def _cut(text: str, start: int) -> int:
    end = start + LONGEST_SENTENCE
    space = text.rfind(" ", start + LONGEST_SENTENCE // 2, end)
    if space > 0:
        return space + 1
    last_grapheme = start + max(match.start() for match in GRAPHEME.finditer(text[start:end]))
    return last_grapheme if last_grapheme > start else end


def word_boundaries(text: str) -> set[int]:
    """The offsets at which a word begins or ends."""
    edges = {edge for span in _spans(WordBreaker(text, "en")) for edge in span}
    return edges | {match.end() for match in _CHINESE_JOINT.finditer(text)}


def word_spans(text: str, lang: str | None = None) -> list[Span]:
    """Every word, punctuation mark and symbol. White space and invisible characters are not."""
    tidied = tidy(text)
    spans: list[Span] = []
    for start, end in _spans(WordBreaker(masked(tidied.text), lang or "en")):
        word = tidied.text[start:end]
        if not word.strip(" \u200c\u200d"):
            continue
        edges = [start, end]
        if lang == "en" and (match := _POSSESSIVE.search(word)):
            edges.insert(1, start + match.start())
        elif lang in _ELIDING_LANGUAGES and (match := _ELISION.search(word)):
            edges.insert(1, start + match.end())
        for left, right in pairwise(edges):
            span = tidied.original_span(left, right)
            last = spans[-1] if spans else (0, -1)
            # One character, such as ½, can become several words; they stay one.
            if span[0] < last[1] or (
                span[0] == last[1] and _is_verb_ending(text[slice(*last)], word)
            ):
                span = (spans.pop()[0], span[1])
            spans.append(span)
    return spans


def _is_verb_ending(stem: str, word: str) -> bool:
    """ICU knows few inflected Japanese verbs, and cuts 買って into 買 and って."""
    return bool(_KANJI.fullmatch(stem) and _HIRAGANA.fullmatch(word) and not _PARTICLE.match(word))


def is_word(text: str) -> bool:
    """Whether the text is all letters. `str.isalpha` would refuse their vowel signs and tones."""
    return bool(_LETTERS.fullmatch(text))


def is_wordlike(text: str) -> bool:
    """Whether the text has a letter or a digit."""
    return bool(_WORDLIKE.search(text))


def count_words(text: str, lang: str) -> int:
    """Count by spaces, or estimate from the length where a script has none."""
    if lang in _CHARACTERS_PER_UNSPACED_WORD:
        return len(text) // _CHARACTERS_PER_UNSPACED_WORD[lang] + 1
    return len(text.split())
