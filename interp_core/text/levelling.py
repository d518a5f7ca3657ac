"""Write a sentence in one way, whatever its source did with capitals, spaces and quotes."""

from collections.abc import Sequence

import numpy as np
import regex

from interp_core.foundations.passages import Span
from interp_core.foundations.use import Use
from interp_core.text.matching import Matcher
from interp_core.text.normalisation import plain
from interp_core.text.spelling import lower

_CLEAR_DIFFERENCE = 0.25  # between two groups, in the share of their uses that have a habit
_HABITS = [
    regex.compile(pattern)
    for pattern in (r"^\P{Lu}*$", r"^\P{Ll}*$", r" [.,;:!?](?: |$)", r"``|''", r"[“”„«»]")
]
"""No capitals, only capitals, tokenised text, and two kinds of quotation marks."""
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


def _levelled(text: str, span: Span, word: str, lang: str) -> tuple[str, int, int]:
    """The sentence with `word` in place of `span`, and where that now stands."""
    before = _level(text[: span[0]], lang).lstrip()
    after = _level(text[span[1] :], lang).rstrip()
    word = _level(word, lang).strip() or word
    return before + word + after, len(before), len(before) + len(word)


def written_alike(
    uses: Sequence[Use], groups: Sequence[int], spellings: Sequence[str], lang: str
) -> Sequence[Use]:
    """Give the uses in one style and in the first of `spellings`, if their groups differ so."""
    is_spelling = Matcher(spellings, lang).is_form
    habits = []
    for use in uses:
        is_respelled = is_spelling(use.word) and lower(use.word, lang) != lower(spellings[0], lang)
        habits.append([is_respelled, *(bool(habit.search(use.text)) for habit in _HABITS)])
    by_group = [np.mean(habits, 0, where=np.equal(groups, each)[:, None]) for each in set(groups)]
    if np.ptp(by_group, 0).max() < _CLEAR_DIFFERENCE:
        return uses
    forms = (spellings[0] if is_spelling(use.word) else use.word for use in uses)
    return [
        Use(*_levelled(use.text, (use.start, use.end), form, lang))
        for use, form in zip(uses, forms, strict=True)
    ]
