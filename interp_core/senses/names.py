"""Tell which uses are not the common word itself: a name, such as a Mr Crane, or a compound."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

from interp_core.foundations.arrays import Array
from interp_core.foundations.supersenses import SUPERSENSE_NUMBER
from interp_core.foundations.use import Use
from interp_core.senses.evidence import Evidence
from interp_core.senses.inventory import ListedSense
from interp_core.text.resources import capitalises_nouns, has_tagger
from interp_core.text.tagger import pos_at

PERSON = "noun.person"
NAME_KINDS = (PERSON, "noun.group", "noun.location")
_MOST = 0.7  # of a sense's uses, or of a sentence's words
_HYPHEN_AND_LETTER = regex.compile(r"[-‐][\p{L}\p{M}]")
_NEXT_WORD = regex.compile(r" (\p{L}+)")
_FEWEST_IN_COMPOUND = 3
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


def open_compound(uses: Sequence[Use], lang: str) -> str | None:
    """Find the compound that most uses of a noun begin: "table grapes" say nothing of tables."""
    if not has_tagger(lang):
        return None
    following = [(use, _NEXT_WORD.match(use.text, use.end)) for use in uses]
    nouns = [(use, found) for use, found in following if found]
    counts = Counter(found[1].lower().removesuffix("s") for _, found in nouns)
    commonest, count = max(counts.items(), key=lambda pair: pair[1], default=("", 0))
    if count < max(_MOST * len(uses), _FEWEST_IN_COMPOUND):
        return None
    own = [(use, found) for use, found in nouns if found[1].lower().startswith(commonest)]
    are_nouns = [pos_at(use.text, *found.span(1)) == "noun" for use, found in own]
    use, found = min(own, key=lambda pair: len(pair[1][1]))
    return f"{use.word} {found[1]}".lower() if np.mean(are_nouns) >= _MOST else None
