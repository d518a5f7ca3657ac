"""Choose a sense's examples as GDEX does (Kilgarriff et al., 2008): sure, typical and plain."""

from collections.abc import Sequence, Set

import numpy as np
import regex

from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use
from interp_core.senses.analysis import Analysis
from interp_core.senses.names import is_in_compound
from interp_core.text.resources import capitalises_nouns

_SHOWN = 3
_CANDIDATES = 60  # the surest uses, whose sentences are looked at
_COMFORTABLE_LENGTH = range(35, 110)  # characters
_LONG_WORD = 11  # letters; a word's length is the one sign of rarity that any language has
_NO_WORD = regex.compile(r"[^\p{L}\p{M}\s.,!?'’¿¡。、，！？؟،।-]|\.\.|--")
_POINTING_BACK = frozenset(
    "and but or so then thus however also yet this that these those such it".split()
)
# What each quality is worth, in standard deviations of typicality.
_WORTH = {
    "sure of the gloss": 3.0,
    "has a collocate": 0.5,
    "twice too long": -2.0,
    "fragment": -2.5,
    "headline": -2.5,
    "capital inside": -1.5,
    "in a compound": -2.5,
    "too short": -1.0,
    "points back": -0.5,
    "share of hard words": -4.0,
}


def _faults(use: Use, *, has_capitals: bool) -> dict[str, float]:
    text = use.text.strip(" \"“”'‘’")
    words = text.split() or [""]
    is_begun = (text[:1].isalpha() and not text[:1].islower()) or text[:1] in "¿¡«„「"
    is_ended = text[-1:] in ".!?。！？؟।" and text.count('"') % 2 == 0
    lettered = [word for word in words if len(word) > 3 and word[0].isalpha()]
    is_hard = [len(word) > _LONG_WORD or bool(_NO_WORD.search(word)) for word in words]
    return {
        "twice too long": max(0, len(text) / _COMFORTABLE_LENGTH.stop - 1),
        "fragment": not (is_begun and is_ended),
        "headline": len(lettered) > 1 and all(word[0].isupper() for word in lettered),
        "capital inside": use.word[0].isupper() and not (has_capitals or text.startswith(use.word)),
        "in a compound": is_in_compound(use),
        "too short": len(text.encode(errors="replace")) < _COMFORTABLE_LENGTH.start,
        "points back": words[0].lower().strip(",") in _POINTING_BACK,
        "share of hard words": float(np.mean(is_hard)),
    }


def readability(use: Use, lang: str) -> float:
    """Score a sentence as an example: 0 if it is whole, short, plain and stands alone."""
    faults = _faults(use, has_capitals=capitalises_nouns(lang))
    return sum(_WORTH[name] * amount for name, amount in faults.items())


def _typicality(analysis: Analysis, rows: Array) -> Array:
    likeness = analysis.rows[rows] @ analysis.rows[rows].mean(0)
    return np.asarray((likeness - likeness.mean()) / (likeness.std() + 1e-6))


def typical_rows(
    analysis: Analysis, rows: Array, gloss: int | None, collocates: Set[str]
) -> tuple[int, ...]:
    """Pick the best few of `rows`, each from another sentence. None speaks against the gloss."""
    uses: Sequence[Use] = analysis.uses
    sureness = _typicality(analysis, rows)
    glossary = analysis.evidence.glossary
    if glossary and gloss is not None:
        support = glossary.support(rows, gloss)
        bears_it_out = glossary.may_quote(rows, gloss)
        sureness = (sureness + _WORTH["sure of the gloss"] * support)[bears_it_out]
        rows = rows[bears_it_out]
    scores = {}
    for place in np.argsort(-sureness, kind="stable")[:_CANDIDATES]:
        row = int(rows[place])
        scores[row] = sureness[place] + readability(uses[row], analysis.evidence.lang)
        if not collocates.isdisjoint(analysis.evidence.collocates.of_use[row]):
            scores[row] += _WORTH["has a collocate"]
    best_of_sentence: dict[str, int] = {}
    for row in sorted(scores, key=lambda row: -scores[row]):
        best_of_sentence.setdefault(uses[row].text, row)
    return tuple(best_of_sentence.values())[:_SHOWN]
