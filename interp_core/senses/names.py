"""Tell whether a sense's uses are a name, such as a Mr Crane, rather than the common word."""

import numpy as np

from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER
from interp_core.foundations.use import Use
from interp_core.senses.evidence import Evidence

NAME_KINDS = ("noun.person", "noun.group", "noun.location")
_MOST = 0.7  # of a sense's uses, or of a sentence's words
_CAPITALISING_NOUNS = ("de", "lb")
_OPENERS = ("", *"\"“'‘.:(")


def _is_capitalised(use: Use) -> bool | None:
    """None where the sentence cannot tell: its first word, a headline, or text without capitals."""
    words = [word for word in use.text.split() if word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in words)
    is_cased = 0 < capitalised < _MOST * len(words)
    follows_a_word = use.text[: use.start].rstrip()[-1:] not in _OPENERS
    return use.word[0].isupper() if is_cased and follows_a_word else None


def name_kind(evidence: Evidence, rows: Array) -> str | None:
    """Say what the uses are a name of, if both their capitals and their contexts say so."""
    if evidence.by_context is None or evidence.lang in _CAPITALISING_NOUNS:
        return None
    verdicts = (_is_capitalised(evidence.uses[row]) for row in rows)
    told = [verdict for verdict in verdicts if verdict is not None]
    if len(told) < 2 or np.mean(told) < _MOST:
        return None
    columns = [SUPERSENSE_NUMBER[kind] for kind in NAME_KINDS]
    shares = evidence.by_context[rows][:, columns].mean(0)
    return NAME_KINDS[shares.argmax()] if shares.sum() > 0.5 else None
