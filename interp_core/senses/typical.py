"""Choose a sense's examples: typical of it, and easy to read."""

from collections.abc import Sequence

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.use import Use

_SHOWN = 3
_COMFORTABLE_LENGTH = range(35, 110)  # characters
# What each fault costs, in standard deviations of typicality.
_TWICE_TOO_LONG = 2.0
_FRAGMENT = 1.5
_TOO_SHORT = 1.0


def _awkwardness(sentence: str) -> float:
    """0 for a whole sentence of a comfortable length."""
    text = sentence.strip(" \"“”'‘’")
    is_begun = (text[:1].isalnum() and not text[:1].islower()) or text[:1] in "¿¡«„「"
    is_ended = text[-1:] in ".!?。！？؟" and text.count('"') % 2 == 0
    overlong = max(0, len(text) / _COMFORTABLE_LENGTH.stop - 1)
    is_short = len(text.encode(errors="replace")) < _COMFORTABLE_LENGTH.start
    is_fragment = not (is_begun and is_ended)
    return _TWICE_TOO_LONG * overlong + _FRAGMENT * is_fragment + _TOO_SHORT * is_short


def typical_rows(uses: Sequence[Use], directions: Array, rows: Array) -> tuple[int, ...]:
    """Pick the best few of `rows`, each from another sentence. `directions` is (uses, width)."""
    typicality = directions[rows] @ directions[rows].mean(0)
    awkwardness = np.array([_awkwardness(uses[row].text) for row in rows])
    costs = (typicality.std() + 1e-6) * awkwardness - typicality
    best_of_sentence: dict[str, int] = {}
    for row in rows[np.argsort(costs, kind="stable")].tolist():
        best_of_sentence.setdefault(uses[row].text, row)
    return tuple(best_of_sentence.values())[:_SHOWN]
