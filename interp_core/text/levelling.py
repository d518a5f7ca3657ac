"""Write a sentence in one way, whatever its source did with capitals, spaces and quotes."""

import regex

from interp_core.foundations.passages import Span
from interp_core.text.normalisation import plain
from interp_core.text.spelling import lower

_STEPS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in (
        (r"``|''|[\"“”„«»_*]", " "),
        (r"-l[rsc]b-", "("),
        (r"-r[rsc]b-", ")"),
        (r"\s*(?:--+|[–—])\s*", " - "),
        (r"\s*(n\s?'\s?t)\b", "n't"),
        (r"\s*'\s?(s|re|ve|ll|d|m)\b", r"'\1"),
        (r"\s*([.,;:!?)\]%])", r"\1"),
        (r"([,;:!?])(?=\p{Ll})", r"\1 "),
        (r"([(\[$£€])\s*", r"\1"),
        (r"\s*([-/])\s*", r"\1"),
        (r"\s+", " "),
    )
]


def _level(text: str, lang: str) -> str:
    text = lower(plain(text), lang)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    return text


def levelled(text: str, span: Span, word: str, lang: str) -> tuple[str, int, int]:
    """The sentence with `word` in place of `span`, and where that now stands."""
    before = _level(text[: span[0]], lang).lstrip()
    after = _level(text[span[1] :], lang).rstrip()
    word = _level(word, lang).strip() or word
    return before + word + after, len(before), len(before) + len(word)
