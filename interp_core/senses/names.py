"""Tell which uses are not the common word itself: a name, such as a Mr Crane, or a compound."""

from collections.abc import Sequence

import numpy as np
import regex

from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER
from interp_core.foundations.use import Use
from interp_core.senses.evidence import Evidence
from interp_core.senses.inventory import ListedSense
from interp_core.text.resources import capitalises_nouns

PERSON = "noun.person"
NAME_KINDS = (PERSON, "noun.group", "noun.location")
_MOST = 0.7  # of a sense's uses, or of a sentence's words
_HYPHEN_AND_LETTER = regex.compile(r"[-‐][\p{L}\p{M}]")
_OPENERS = ("", *"\"“'‘.:(")


def _is_capitalised(use: Use) -> bool | None:
    """None where the sentence cannot tell: its first word, a headline, or text without capitals."""
    words = [word for word in use.text.split() if word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in words)
    is_cased = 0 < capitalised < _MOST * len(words)
    follows_a_word = use.text[: use.start].rstrip()[-1:] not in _OPENERS
    return use.word[0].isupper() if is_cased and follows_a_word else None


def is_proper(sense: ListedSense, evidence: Evidence) -> bool:
    """Say whether WordNet writes the word with capitals in this sense."""
    wordnet = evidence.wordnet
    own = wordnet.sense(sense.wordnet_key or "") if wordnet else None
    return bool(wordnet and own and wordnet.is_proper(own))


def name_kind(evidence: Evidence, rows: Array) -> str | None:
    """Say what the uses are a name of, if both their capitals and their contexts say so."""
    if evidence.by_context is None or capitalises_nouns(evidence.lang):
        return None
    verdicts = (_is_capitalised(evidence.uses[row]) for row in rows)
    told = [verdict for verdict in verdicts if verdict is not None]
    if len(told) < 2 or np.mean(told) < _MOST:
        return None
    columns = [SUPERSENSE_NUMBER[kind] for kind in NAME_KINDS]
    shares = evidence.by_context[rows][:, columns].mean(0)
    return NAME_KINDS[shares.argmax()] if shares.sum() > 0.5 else None


def is_in_compound(use: Use) -> bool:
    """Whether a hyphen joins a use to another word."""
    before = use.text[max(0, use.start - 2) : use.start]
    after = use.text[use.end : use.end + 2]
    return bool(_HYPHEN_AND_LETTER.fullmatch(before[::-1]) or _HYPHEN_AND_LETTER.fullmatch(after))


def are_compounds(uses: Sequence[Use]) -> bool:
    """Whether most of some uses are only a part of a longer word."""
    return sum(map(is_in_compound, uses)) >= _MOST * len(uses)
