"""Write a sentence in one way, whatever its source did with spelling, case, spaces and quotes."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches

import numpy as np
import regex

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


def _levelled(use: Use, lang: str) -> Use:
    before = _level(use.text[: use.start], lang).lstrip()
    after = _level(use.text[use.end :], lang).rstrip()
    word = _level(use.word, lang).strip() or use.word
    return Use(before + word + after, len(before), len(before) + len(word))


def in_one_spelling(
    uses: Sequence[Use], spellings: Sequence[str], forms: Collection[str], lang: str
) -> list[Use]:
    """Put the first of some spellings, or the most similar of its forms, in the place of any other.

    A model takes "Thiere" for another word than "Tiere", and so finds a change that is none.
    """
    is_usual = Matcher(forms, lang).is_form
    is_spelling = Matcher(spellings, lang).is_form
    in_small_letters = sorted({lower(form, lang) for form in forms})
    respelled = []
    for use in uses:
        form = use.word
        if not is_usual(form):
            meant = lower(spellings[0] if is_spelling(form) else form, lang)
            (nearest,) = get_close_matches(meant, in_small_letters, n=1, cutoff=0)
            form = nearest.capitalize() if form[0].isupper() else nearest
        text = use.text[: use.start] + form + use.text[use.end :]
        respelled.append(Use(text, use.start, use.start + len(form)))
    return respelled


def in_one_style(uses: Sequence[Use], groups: Sequence[int], lang: str) -> Sequence[Use]:
    """Level the uses' capitals, spaces and quotes, if their groups differ in those."""
    habits = [[bool(habit.search(use.text)) for habit in _HABITS] for use in uses]
    by_group = [np.mean(habits, 0, where=np.equal(groups, each)[:, None]) for each in set(groups)]
    if np.ptp(by_group, 0).max() < _CLEAR_DIFFERENCE:
        return uses
    return [_levelled(use, lang) for use in uses]
